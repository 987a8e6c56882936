"""The orders of war and peace, for players and the GM."""

from turnwright.events.war import Relation
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.orders.player import PowerOrder


class Diplomacy(PowerOrder):
    other: str


class DeclareWar(Diplomacy):
    forms = ("declare war on|against {other}",)
    also = ("declare war upon|with|: {other}", "go to war with|against {other}")


class OfferPeace(Diplomacy):
    forms = ("offer|accept peace to|with|from {other}",)
    also = ("make|propose peace to|with {other}", "offer {other} peace", "sue for peace with {other}")


class OfferAlliance(Diplomacy):
    forms = ("offer|accept [an] alliance to|with|from {other}",)
    also = (
        "propose [an] alliance to|with {other}",
        "offer {other} [an] alliance",
        "ally with {other}",
        "form an alliance with {other}",
        "accept the alliance with|from {other}",
    )


class WithdrawOffer(Diplomacy):
    forms = ("withdraw [the] offer to {other}",)


class EndAlliance(Diplomacy):
    forms = ("end [the] alliance with {other}",)
    also = ("end|break|leave [the|my|our] alliance with {other}",)


class SetRelation(PowerRuling):
    forms = ("relation {power} to|with {other} is {relation}" + REASON,)
    other: str
    relation: Relation


class Release(PowerRuling):
    forms = ("release {power} {force:held}" + REASON,)
    force: str
