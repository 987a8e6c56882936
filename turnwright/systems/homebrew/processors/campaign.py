"""The turn, phase by phase, and the orders that players and the GM may give."""

from collections.abc import Generator, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from turnwright.common import names
from turnwright.common.numbers import figure
from turnwright.common.registry import Registry
from turnwright.common.wording import label
from turnwright.events.base import Event
from turnwright.orders.forces import Heal
from turnwright.orders.grammar import Slot
from turnwright.orders.player import Prioritize
from turnwright.processors import engagements, meetings
from turnwright.processors.forces import books
from turnwright.processors.forces.muster import presences
from turnwright.processors.forces.phases import dealings
from turnwright.processors.orders import carry_out_orders
from turnwright.processors.shared import SHARED_ORDERS, SHARED_RULINGS
from turnwright.processors.slots import Found
from turnwright.processors.table import Chapter, Engine, OrderBook, Phase, SheetForm
from turnwright.processors.turn import close_books, end_modifiers, own_phases, run_phases
from turnwright.projections.forces import Consignment
from turnwright.systems.homebrew.events import Design
from turnwright.systems.homebrew.processors import (
    amendments,
    building,
    chance,
    figures,
    founding,
    income,
    land,
    rulings,
    secrets,
)
from turnwright.systems.homebrew.projections import PROJECTION
from turnwright.systems.homebrew.rulebook import Rules, named
from turnwright.systems.homebrew.sheet import Sheet
from turnwright.systems.homebrew.state import HomeTable, Realm


def _adopt(consignment: Consignment[Design], realm: Realm, table: HomeTable) -> Generator[Event, None, str]:
    yield from building.known(realm, consignment.name)
    return consignment.name


TURN = (
    Phase("income", income.collect),
    Phase("upkeep", income.pay_upkeep),
    Phase("upkeep", figures.restate),
    Phase("orders", carry_out_orders),
    *dealings(_adopt),
    Phase("arrivals", building.deliver_items, crosses=True),
    Phase("claims", land.settle_titles, crosses=True),
    Phase("building", building.advance),
    Phase("movement", land.travel),
    Phase("meetings", partial(meetings.meet, presences), crosses=True),
    Phase("conquest", land.defend, crosses=True),
    Phase("events", chance.roll_events, crosses=True),
    Phase("year's end", income.end_year),
    Phase("turn's end", end_modifiers),
    Phase("turn's end", secrets.end_modifiers),
    Phase("turn's end", figures.hold_stocks),
    Phase("turn's end", figures.restate_for_next_turn),
    Phase("turn's end", close_books),
)


def _from_rulebook(table: str, what: str) -> Slot[Any]:
    return Slot(lambda text, board, _: founding.chosen(text, getattr(board.rules, table), what))


def _place(text: str, table: HomeTable, found: Found) -> object:
    known = [*table.rules.places, *table.world.roster]
    return names.find(text, known) or books.FORCE_ORDER_SLOTS["place"].read(text, table, found)


def _figure(text: str, table: HomeTable, found: Found) -> object:
    secrets = {word: path for path in table.rules.group("secret") for word in (label(path), path)}
    if word := named(text, secrets):
        return secrets[word]
    return books.FORCE_RULING_SLOTS["figure"].read(text, table, found)


_SLOTS: dict[str, Slot[Any]] = {
    "count": replace(books.FORCE_ORDER_SLOTS["count"], show=lambda count: figure(count.number)),
    "buildable": _from_rulebook("items", "item"),
    "design": _from_rulebook("items", "item"),
    "land": _from_rulebook("places", "place"),
    "place": replace(books.FORCE_ORDER_SLOTS["place"], read=_place),
}


def _book(registries: list[Registry], slots: dict[str, Slot[Any]]) -> OrderBook:
    """Projects share no budget, so they have no queue, and an item is never damaged."""
    kept = Chapter(OrderBook(registries, slots).all_slots)
    kept += (entry for registry in registries for entry in registry if entry[0] not in (Prioritize, Heal))
    return OrderBook([kept], _SLOTS)


def _sheet_keys(rules: Rules) -> dict[str, Iterable[str]]:
    kept = [name for name, item in rules.items.items() if item.kept]
    return {"stock": rules.stock_names, "ratings": rules.ratings, "items": kept}


CAMPAIGN = Engine(
    rulebook=Rules,
    projection=PROJECTION,
    turn=partial(run_phases, TURN),
    rehearsal=partial(own_phases, TURN),
    orders=_book(
        [*SHARED_ORDERS, *books.FORCE_ORDERS, building.ORDERS, land.ORDERS], books.FORCE_ORDER_SLOTS
    ),
    rulings=_book(
        [*SHARED_RULINGS, *books.FORCE_RULINGS, rulings.RULINGS, secrets.RULINGS],
        books.FORCE_RULING_SLOTS
        | secrets.SLOTS
        | {"trait": _from_rulebook("traits", "trait"), "figure": Slot(_figure)},
    ),
    found=founding.found,
    restate=figures.restate,
    sheet=SheetForm(Sheet, _sheet_keys, partial(founding.found, moved_in=True), secrets.secret_at),
    inputs=[*engagements.inputs(presences), *secrets.INPUTS],
    check_rules=amendments.check_rules,
    follow_rules=amendments.follow_rules,
)
