"""The orders of a campaign with forces and what may fill their blanks, for a game system to add to."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from turnwright.common import names
from turnwright.common.wording import label
from turnwright.events.war import STANCES
from turnwright.orders.counts import COUNT, TIMES, read_count
from turnwright.orders.grammar import Slot
from turnwright.processors import engagements, relations
from turnwright.processors.forces import consignments, formations, journeys, rulings, yards
from turnwright.processors.forces.formations import ArmedTable
from turnwright.processors.slots import GM_SLOTS, PLAYER_SLOTS, Found, new_name, one_of, owner
from turnwright.projections.forces import RESERVE

_PLACE = new_name("place")


def _or_design(slot: Slot[Any]) -> Slot[Any]:
    """A slot for a stock, in orders whose twins take a design: a misspelling may be of either."""

    def read(text: str, table: ArmedTable, found: Found) -> object:
        try:
            return slot.read(text, table, found)
        except names.UnknownName as unknown:
            raise _no_stock(text, unknown, table.rules.stocks, list(owner(table, found).designs)) from None

    return replace(slot, read=read)


def _no_stock(
    text: str, no_stock: names.UnknownName, stocks: Iterable[str], designs: list[str]
) -> names.UnknownName:
    neither = names.unknown(text, [*map(label, stocks), *designs], "stock or design")

    def likelier() -> names.UnknownName:
        _, close = neither.correction or ("", "")
        return neither if close in designs and not names.find(text, [close]) else no_stock

    return names.LazyUnknownName(no_stock.choices, lambda: str(likelier()), lambda: likelier().correction)


def _place(text: str, table: ArmedTable, found: Found) -> str:
    place = str(_PLACE.read(text, table, found))
    own = owner(table, found).places() if "power" in found else []
    home = own[0] if own and names.key(text) == "home" else None
    known = [*table.world.places(), *own]
    return (
        names.same(place, known) or names.same(names.key(text).removeprefix("the "), known) or home or place
    )


def _with_reserve(forces: Collection[str]) -> Iterable[str]:
    return forces if RESERVE in forces else [RESERVE, *forces]


_FORM_FIRST = "`form NAME` makes one"
_BOTH: dict[str, Slot[Any]] = {
    **relations.SLOTS,
    "name": new_name("design, force or other thing"),
    "number": GM_SLOTS["number"],
    "project": PLAYER_SLOTS["project"],
    "count": Slot(lambda text, *_: read_count(text), COUNT),
    "design": one_of("design", lambda power, _: power.designs),
    "force": one_of("force", lambda power, _: power.forces),
    "destination": one_of("force", lambda power, _: _with_reserve(power.forces), _FORM_FIRST),
    "place": Slot(_place, _PLACE.shape, open=True),
}

FORCE_ORDERS = (formations.ORDERS, yards.ORDERS, consignments.ORDERS, journeys.ORDERS, relations.ORDERS)
FORCE_ORDER_SLOTS: dict[str, Slot[Any]] = {
    **PLAYER_SLOTS,
    **_BOTH,
    "stock": _or_design(PLAYER_SLOTS["stock"]),
    "home": Slot(_place, "home"),
    "times": Slot(lambda text, *_: read_count(text), TIMES),
    "stance": Slot(lambda text, *_: names.choose(text, STANCES, "stance"), r"[^\W\d][\w-]*"),
}

FORCE_RULINGS = (rulings.RULINGS, relations.RULINGS, engagements.RULINGS)
FORCE_RULING_SLOTS: dict[str, Slot[Any]] = {
    **GM_SLOTS,
    **_BOTH,
    **engagements.SLOTS,
    "batch": Slot(lambda text, *_: text, r"\S+/\d+"),
    "holding": _or_design(GM_SLOTS["holding"]),
}
