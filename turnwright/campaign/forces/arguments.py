"""The argument types of the orders about forces."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any

from turnwright.campaign.forces.state import RESERVE, forces_of, military_of, places_of
from turnwright.campaign.phases import C_contra
from turnwright.common import names
from turnwright.common.stances import STANCES
from turnwright.common.wording import label
from turnwright.orders.counts import COUNT, TIMES, read_count
from turnwright.orders.grammar import ArgumentType, choice_of
from turnwright.processors.arguments import PLAYER_ARGUMENTS, RULING_ARGUMENTS, Found, new_name, one_of, owner
from turnwright.processors.context import AnyContext

_PLACE = new_name("place")


def _or_design(argument_type: ArgumentType[Any]) -> ArgumentType[Any]:
    """Wrap a stock's argument type, so that the refusal of a misspelling may suggest a design too."""

    def read(text: str, context: AnyContext, found: Found) -> object:
        try:
            return argument_type.read(text, context, found)
        except names.UnknownName as unknown:
            raise _no_stock(
                text, unknown, context.rules.stocks, list(military_of(owner(context, found)).designs)
            ) from None

    return replace(argument_type, read=read)


def _no_stock(
    text: str, no_stock: names.UnknownName, stocks: Iterable[str], designs: list[str]
) -> names.UnknownName:
    neither = names.unknown(text, [*map(label, stocks), *designs], "stock or design")

    def likelier() -> names.UnknownName:
        _, close = neither.correction or ("", "")
        return neither if close in designs and not names.find(text, [close]) else no_stock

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
    "count": ArgumentType(lambda text, *_: read_count(text), COUNT),
    "times": ArgumentType(lambda text, *_: read_count(text), TIMES),
    "design": one_of("design", lambda power, _: military_of(power).designs),
    "force": one_of("force", lambda power, _: forces_of(power)),
    "destination": one_of("force", lambda power, _: _with_reserve(forces_of(power)), _FORM_FIRST),
    "place": place_among(lambda _: ()),
    "home": ArgumentType(place_among(lambda _: ()).read, "home"),
    "stance": choice_of("stance", lambda *_: STANCES, r"[^\W\d][\w-]*"),
    "stock": _or_design(PLAYER_ARGUMENTS["stock"]),
}

GM_FORCE_ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "batch": ArgumentType(lambda text, *_: text, r"\S+/\d+"),
    "holding": _or_design(RULING_ARGUMENTS["holding"]),
}
