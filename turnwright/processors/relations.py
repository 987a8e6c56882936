"""War, peace and alliance. Either power can worsen a relation, and it takes both to better it.

An order only records what its power seeks. Relations change once every power has acted, so that none gains
from its place in the queue.
"""

from typing import Any

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.events.war import RELATIONS, OfferHeard, Relation, RelationChanged, RelationSought, TalksEnded
from turnwright.orders import war
from turnwright.orders.grammar import Slot
from turnwright.processors.slots import other_power
from turnwright.processors.table import Events, Outcome, Receipt
from turnwright.processors.warfare import WarTable
from turnwright.projections.war import Belligerent

ORDERS = Registry("order")
RULINGS = Registry("order")

_STATE = {"war": "at war", "peace": "at peace", "alliance": "allied"}
_DECLARED = "made public once every power has acted, before any force moves"
_OFFERED = "told to them alone, and in force once both have offered it"


SLOTS: dict[str, Slot[Any]] = {
    "other": other_power("relation"),
    "relation": Slot(lambda text, *_: names.choose(text, RELATIONS, "relation"), r"\w+"),
}


@ORDERS.on
def declare_war(order: war.DeclareWar, table: WarTable) -> Outcome:
    return _seek(order, "war", ("peace", "alliance"), _DECLARED, table)


@ORDERS.on
def end_alliance(order: war.EndAlliance, table: WarTable) -> Outcome:
    return _seek(order, "peace", ("alliance",), _DECLARED, table)


@ORDERS.on
def offer_peace(order: war.OfferPeace, table: WarTable) -> Outcome:
    return _seek(order, "peace", ("war",), _OFFERED, table)


@ORDERS.on
def offer_alliance(order: war.OfferAlliance, table: WarTable) -> Outcome:
    return _seek(order, "alliance", ("peace",), _OFFERED, table)


@ORDERS.on
def withdraw_offer(order: war.WithdrawOffer, table: WarTable) -> Outcome:
    now = table.world.relation(order.power, order.other)
    if _rank(table[order.power].wishes.get(order.other, now)) <= _rank(now):
        if any(
            stake.until and stake.deal.partner == order.other for stake in table[order.power].deals.values()
        ):
            raise Refusal(f"an offer of a deal is taken back with `withdraw deal with {order.other}`")
        raise Refusal(f"you have made no offer to {order.other}")
    yield RelationSought(order.power, order.other)
    return Receipt()


@RULINGS.on
def set_relation(order: war.SetRelation, table: WarTable) -> Outcome:
    if table.world.relation(order.power, order.other) == order.relation:
        raise Refusal(f"{order.power} and {order.other} are already {_STATE[order.relation]}")
    yield from _change(RelationChanged((order.power, order.other), order.relation), table)
    return Receipt("in force at once, and public")


def change_relations(power: Belligerent, table: WarTable) -> Events:
    for other in sorted(power.wishes, key=names.key):
        now = table.world.relation(power.name, other)
        wishes = {power.name: power.wishes[other], other: table[other].wishes.get(power.name, now)}
        if (lesser := min(wishes.values(), key=_rank)) != now:
            first, second = sorted(wishes, key=lambda name: (wishes[name] != lesser, names.key(name)))
            one_sided = wishes[second] != lesser
            yield from _change(RelationChanged((first, second), lesser, one_sided), table)


def carry_offers(power: Belligerent, table: WarTable) -> Events:
    """Tell others of the offers that a power has newly made, and the power of those withdrawn from it."""
    for other, relation in power.wishes.items():
        if table[other].offers.get(power.name) != relation:
            yield OfferHeard(other, power.name, relation)
    for other in [other for other in power.offers if power.name not in table[other].wishes]:
        yield OfferHeard(power.name, other)


def _seek(
    order: war.Diplomacy, relation: Relation, only_from: tuple[Relation, ...], effect: str, table: WarTable
) -> Outcome:
    if (now := table.world.relation(order.power, order.other)) not in only_from:
        raise Refusal(f"you are {_STATE[now]} with {order.other} as this turn begins")
    yield RelationSought(order.power, order.other, relation)
    return Receipt(effect, pending=True)


def _change(change: RelationChanged, table: WarTable) -> Events:
    yield change
    for name, other in (change.powers, reversed(change.powers)):
        if other in table[name].wishes or other in table[name].offers:
            yield TalksEnded(name, other)


def _rank(relation: Relation) -> int:
    return RELATIONS.index(relation)
