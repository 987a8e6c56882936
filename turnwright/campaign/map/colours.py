"""The colour in which each power is shown."""

from collections.abc import Mapping
from functools import lru_cache

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import ColourChosen, ColoursMovedIn
from turnwright.campaign.map.state import Territory, owners_of
from turnwright.events.base import Cause, because
from turnwright.maps import colours
from turnwright.maps.layout import Layout
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.orders.player import PowerOrder
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import World

ORDERS = Orders()
RULINGS = Orders()


def colours_of(world: World) -> dict[str, str]:
    """Those that were chosen, and a default for each other power, which no later joiner changes."""
    territory = Territory.of(world)
    holders = (*world.roster, *(name for name, held in territory.holdings.items() if held))
    return dict(_assigned(holders, tuple(territory.colours.items())))


@lru_cache(maxsize=8)
def _assigned(holders: tuple[str, ...], chosen: tuple[tuple[str, str], ...]) -> Mapping[str, str]:
    given = colours.assign(holders, dict(chosen))
    return {name: given[name] for name in holders}


def neighbouring_holders(owners: Mapping[str, str], layout: Layout) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for border in layout.borders:
        one, other = owners.get(border.one), owners.get(border.other)
        if one and other and one != other:
            found.setdefault(one, set()).add(other)
            found.setdefault(other, set()).add(one)
    return found


def granted(wishes: Mapping[str, str], world: World) -> ColoursMovedIn:
    """Each newcomer gets the colour that it asks for, or else the nearest that can be told from the rest."""
    given = colours_of(world)
    for name in wishes:
        given.pop(name, None)
    for name, wish in wishes.items():
        given[name] = colours.choose(given.values(), wish=wish)
    return ColoursMovedIn(given)


def move_in(given: ColoursMovedIn, context: AnyContext) -> Events:
    yield given


class ChooseColour(PowerOrder):
    forms = ("colour {colour}",)
    also = ("colour|color [to|is] {colour}", "set [my|our] colour|color to {colour}")
    colour: str


class SetColour(PowerRuling):
    forms = ("colour {power} {colour}" + REASON,)
    also = ("color {power} {colour}" + REASON,)
    colour: str


@ORDERS.on
def choose(order: ChooseColour, context: AnyContext) -> Outcome:
    """The line is private, and may hang on a condition, so the public event does not quote it."""
    return because(Cause("phase", "orders"), _recolour(order.power, order.colour, context))


@RULINGS.on
def set_colour(order: SetColour, context: AnyContext) -> Outcome:
    return _recolour(order.power, order.colour, context)


def _recolour(power: str, text: str, context: AnyContext) -> Outcome:
    others = {name: colour for name, colour in colours_of(context.world).items() if name != power}
    beside = neighbouring_holders(owners_of(context.world), chart_of(context).layout).get(power, set())
    colour, recorded = colours.checked(text, others, beside), Territory.of(context.world).colours
    yield ColourChosen(power, colour, {name: each for name, each in others.items() if name not in recorded})
    return Receipt(f"shown as {colour} on every map from now on")
