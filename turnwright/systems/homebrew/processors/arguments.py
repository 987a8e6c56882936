"""The argument types of the orders in a GM's own game."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from turnwright.campaign.forces.arguments import FORCE_ARGUMENTS
from turnwright.campaign.map.arguments import read_place
from turnwright.campaign.map.chart import chart_of
from turnwright.common import names
from turnwright.common.numbers import figure
from turnwright.common.wording import label
from turnwright.orders.arguments import ArgumentType, Lookup
from turnwright.processors.arguments import RULING_ARGUMENTS, Found
from turnwright.systems.homebrew.processors import (
    founding,
    secrets,
)
from turnwright.systems.homebrew.rulebook import Rules, named
from turnwright.systems.homebrew.state import HomeContext


def _from_rulebook(what: str, listed: Callable[[Rules], Iterable[str]]) -> ArgumentType[HomeContext]:
    lookup = Lookup[HomeContext, tuple[str, ...]](
        lambda context, _: tuple(listed(context.rules)),
        lambda text, known: founding.chosen(text, known, what),
    )
    return ArgumentType(lookup, choices=lambda context, _: listed(context.rules))


def _place(text: str, context: HomeContext, found: Found) -> object:
    """With no borders to say where it is, a nation's name is a place."""
    chart = chart_of(context)
    nation = None if chart.has_borders or chart.match(text) else names.find(text, context.world.roster)
    return nation or read_place(text, context, found)


def _figure(text: str, context: HomeContext, found: Found) -> object:
    text = context.rules.called_now(text)
    hidden = {word: path for path in context.rules.group("secret") for word in (label(path), path)}
    if word := named(text, hidden):
        return hidden[word]
    return RULING_ARGUMENTS["figure"].read(text, context, found)


def _rating(text: str, context: HomeContext, found: Found) -> object:
    return secrets.ARGUMENTS["rating"].read(context.rules.called_now(text), context, found)


ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "count": replace(FORCE_ARGUMENTS["count"], show=lambda count: figure(count.number)),
    "buildable": _from_rulebook("item", lambda rules: rules.items),
    "design": _from_rulebook("item", lambda rules: rules.items),
    "place": replace(FORCE_ARGUMENTS["place"], read=_place),
}


GM_ARGUMENTS: dict[str, ArgumentType[Any]] = {
    **secrets.ARGUMENTS,
    "rating": replace(secrets.ARGUMENTS["rating"], read=_rating),
    "trait": _from_rulebook("trait", lambda rules: rules.traits),
    "figure": replace(RULING_ARGUMENTS["figure"], read=_figure),
}
