"""How the arguments of `rename`, `split` and `merge` are read."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from turnwright.campaign.forces.state import forces_of, military_of
from turnwright.campaign.map.state import holdings_of
from turnwright.common import names
from turnwright.common.numbers import figure, read_number
from turnwright.common.problems import Refusal
from turnwright.orders.arguments import ArgumentType, choice_of
from turnwright.processors.arguments import (
    EVERYONE,
    Found,
    all_powers,
    new_name,
    read_power,
    several_of,
)
from turnwright.processors.context import AnyContext
from turnwright.projections.state import Power


def _one_power(text: str, context: AnyContext, found: Found) -> str:
    if names.key(text) == EVERYONE and not names.same(text, context.world.roster):
        raise Refusal("this order is for one power, and not for everyone")
    return read_power(text, context, found)


def _percentage(text: str, *_: object) -> Decimal:
    if not 0 <= (number := read_number(text.rstrip("% "))) <= 100:
        raise Refusal(f"a share is from 0% to 100%, not {text}")
    return number


def _places(power: Power, context: AnyContext) -> Iterable[str]:
    return dict.fromkeys([*holdings_of(context.world, power.name), *military_of(power).bases(power)])


ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "one_power": ArgumentType(_one_power, first=True, choices=all_powers),
    "heir": ArgumentType(_one_power, choices=all_powers),
    "new_power": new_name("power"),
    "percentage": ArgumentType(
        _percentage,
        r"\d[\d.]* ?%",
        show=lambda number: f"{figure(number)}%",
        from_field=lambda text: f"{text.rstrip('% ')}%",
    ),
    "own_places": several_of("place", _places),
    "own_forces": several_of("force", lambda power, _: forces_of(power)),
    "own_ratings": several_of("rating", lambda power, _: power.group("ratings")),
    "footing": choice_of("relation", lambda *_: ("war", "peace"), r"\w+"),
}
