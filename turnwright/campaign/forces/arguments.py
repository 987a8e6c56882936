"""The argument types of the orders about forces."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from turnwright.campaign.forces.state import RESERVE, forces_of, military_of, places_of
from turnwright.campaign.phases import C_contra
from turnwright.common import names
from turnwright.common.stances import STANCES
from turnwright.common.wording import label
from turnwright.orders.arguments import ArgumentType, Lookup, choice_of, literal
from turnwright.orders.counts import COUNT, TIMES, read_count
from turnwright.processors.arguments import (
    PLAYER_ARGUMENTS,
    RULING_ARGUMENTS,
    Found,
    Stocks,
    find_stock,
    new_name,
    one_of,
    owner,
    stocks_in,
)
from turnwright.processors.context import AnyContext

_PLACE = new_name("place")


class _Goods(NamedTuple):
    stocks: Stocks
    designs: tuple[str, ...]


def _goods(context: AnyContext, power: str | None) -> _Goods:
    return _Goods(stocks_in(context), tuple(military_of(context[power]).designs) if power else ())


def _stock(text: str, goods: _Goods) -> str:
    try:
        return find_stock(text, goods.stocks)
    except names.UnknownName as unknown:
        raise _no_stock(text, unknown, goods) from None


def _holding(text: str, context: AnyContext, found: Found) -> object:
    try:
        return RULING_ARGUMENTS["holding"].read(text, context, found)
    except names.UnknownName as unknown:
        raise _no_stock(text, unknown, _goods(context, found.get("power"))) from None


def _no_stock(text: str, no_stock: names.UnknownName, goods: _Goods) -> names.UnknownName:
    """The refusal of a misspelt stock, which may suggest a design instead."""
    neither = names.unknown(
        text, [*(label(stock) for stock, _ in goods.stocks), *goods.designs], "stock or design"
    )

    def likelier() -> names.UnknownName:
        _, close = neither.correction or ("", "")
        return neither if close in goods.designs and not names.find(text, [close]) else no_stock

    return names.LazyUnknownName(lambda: str(likelier()), lambda: likelier().correction)


def place_among(known: Callable[[C_contra], Iterable[str]]) -> ArgumentType[C_contra]:
    """Any name is a place. One that is known, or is the power's own, is given its usual spelling."""

    def read(text: str, context: C_contra, found: Found) -> str:
        place = str(_PLACE.read(text, context, found))
        own = places_of(owner(context, found)) if "power" in found else []
        home = own[0] if own and names.key(text) == "home" else None
        places = [*known(context), *own]
        usual = names.same(place, places) or names.same(names.key(text).removeprefix("the "), places)
        return usual or home or place

    return ArgumentType(read, _PLACE.shape, open=True)


def _with_reserve(forces: Collection[str]) -> Iterable[str]:
    return forces if RESERVE in forces else [RESERVE, *forces]


_FORM_FIRST = "`form NAME` makes one"

FORCE_ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "name": new_name("design, force or other thing"),
    "number": RULING_ARGUMENTS["number"],
    "count": ArgumentType(literal(read_count), COUNT),
    "times": ArgumentType(literal(read_count), TIMES),
    "design": one_of("design", lambda power, _: military_of(power).designs),
    "force": one_of("force", lambda power, _: forces_of(power)),
    "destination": one_of("force", lambda power, _: _with_reserve(forces_of(power)), _FORM_FIRST),
    "place": place_among(lambda _: ()),
    "home": ArgumentType(place_among(lambda _: ()).read, "home"),
    "stance": choice_of("stance", lambda *_: STANCES, r"[^\W\d][\w-]*"),
    "stock": replace(PLAYER_ARGUMENTS["stock"], read=Lookup(_goods, _stock)),
}

GM_FORCE_ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "batch": ArgumentType(lambda text, *_: text, r"\S+/\d+"),
    "holding": replace(RULING_ARGUMENTS["holding"], read=_holding),
}
