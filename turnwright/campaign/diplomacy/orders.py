"""What a power seeks, and what the GM decrees."""

from collections.abc import Sequence
from typing import Any

from turnwright.campaign.diplomacy.events import RELATIONS, Relation, RelationChanged, RelationSought
from turnwright.campaign.diplomacy.phases import change_relation, rank
from turnwright.campaign.diplomacy.state import Talks, relation_between
from turnwright.common.problems import Refusal
from turnwright.orders.arguments import ArgumentType, choice_of
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.orders.player import PowerOrder
from turnwright.processors.arguments import other_power
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt

ORDERS = Orders()
RULINGS = Orders()

_STATE = {"war": "at war", "peace": "at peace", "alliance": "allied"}
_DECLARED = "made public once every power has acted, before any force moves"
_OFFERED = "told to them alone, and in force once both have offered it"


ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "other": other_power("relation"),
    "relation": choice_of("relation", lambda *_: RELATIONS, r"\w+"),
}


class Diplomacy(PowerOrder):
    other: str


class DeclareWar(Diplomacy):
    forms = ("declare war on|against {other}",)
    also = ("declare war upon|with|: {other}", "go to war with|against {other}")


@ORDERS.on
def declare_war(order: DeclareWar, context: AnyContext) -> Outcome:
    return _seek(order, "war", ("peace", "alliance"), _DECLARED, context)


class EndAlliance(Diplomacy):
    forms = ("end [the] alliance with {other}",)
    also = ("end|break|leave [the|my|our] alliance with {other}",)


@ORDERS.on
def end_alliance(order: EndAlliance, context: AnyContext) -> Outcome:
    return _seek(order, "peace", ("alliance",), _DECLARED, context)


class OfferPeace(Diplomacy):
    forms = ("offer|accept peace to|with|from {other}",)
    also = ("make|propose peace to|with {other}", "offer {other} peace", "sue for peace with {other}")


@ORDERS.on
def offer_peace(order: OfferPeace, context: AnyContext) -> Outcome:
    return _seek(order, "peace", ("war",), _OFFERED, context)


class OfferAlliance(Diplomacy):
    forms = ("offer|accept [an] alliance to|with|from {other}",)
    also = (
        "propose [an] alliance to|with {other}",
        "offer {other} [an] alliance",
        "ally with {other}",
        "form an alliance with {other}",
        "accept the alliance with|from {other}",
    )


@ORDERS.on
def offer_alliance(order: OfferAlliance, context: AnyContext) -> Outcome:
    return _seek(order, "alliance", ("peace",), _OFFERED, context)


class WithdrawOffer(Diplomacy):
    forms = ("withdraw [the] offer to {other}",)


@ORDERS.on
def withdraw_offer(order: WithdrawOffer, context: AnyContext) -> Outcome:
    now = relation_between(context.world, order.power, order.other)
    if rank(Talks.of(context[order.power]).wishes.get(order.other, now)) <= rank(now):
        raise Refusal(f"you have made no offer to {order.other}")
    yield RelationSought(order.power, order.other)
    return Receipt()


class SetRelation(PowerRuling):
    forms = ("relation {power} to|with {other} is {relation}" + REASON,)
    other: str
    relation: Relation

    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        return [self.power, self.other]


@RULINGS.on
def set_relation(order: SetRelation, context: AnyContext) -> Outcome:
    if relation_between(context.world, order.power, order.other) == order.relation:
        raise Refusal(f"{order.power} and {order.other} are already {_STATE[order.relation]}")
    yield from change_relation(RelationChanged((order.power, order.other), order.relation), context)
    return Receipt("in force at once, and public")


def _seek(
    order: Diplomacy, relation: Relation, only_from: tuple[Relation, ...], effect: str, context: AnyContext
) -> Outcome:
    if (now := relation_between(context.world, order.power, order.other)) not in only_from:
        raise Refusal(f"you are {_STATE[now]} with {order.other} as this turn begins")
    yield RelationSought(order.power, order.other, relation)
    return Receipt(effect, pending=True)
