"""The orders of war and peace, for players and the GM."""

from turnwright.events.war import Relation
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.orders.player import PowerOrder


class Diplomacy(PowerOrder):
    other: str


class DeclareWar(Diplomacy):
    forms = ("declare war on|against {other}",)


class OfferPeace(Diplomacy):
    forms = ("offer|accept peace to|with|from {other}",)


class OfferAlliance(Diplomacy):
    forms = ("offer|accept [an] alliance to|with|from {other}",)


class WithdrawOffer(Diplomacy):
    forms = ("withdraw [the] offer to {other}",)


class EndAlliance(Diplomacy):
    forms = ("end [the] alliance with {other}",)


class SetRelation(PowerRuling):
    forms = ("relation {power} to|with {other} is {relation}" + REASON,)
    other: str
    relation: Relation


class Release(PowerRuling):
    forms = ("release {power} {force:held}" + REASON,)
    force: str
