"""The quarter, phase by phase, and the orders that players and the GM may give."""

from functools import partial

from turnwright.processors import engagements, meetings
from turnwright.processors.forces.books import FORCE_ORDERS, FORCE_RULINGS
from turnwright.processors.forces.muster import presences
from turnwright.processors.forces.phases import dealings
from turnwright.processors.orders import carry_out_orders
from turnwright.processors.shared import SHARED_ORDERS, SHARED_RULINGS
from turnwright.processors.table import Engine, OrderBook, Phase, SheetForm
from turnwright.processors.turn import close_books, end_modifiers, own_phases, run_phases
from turnwright.systems.after_ether.processors import (
    building,
    designs,
    enchanting,
    expansion,
    founding,
    income,
    influence,
    movement,
    refits,
    restating,
    rulings,
    slots,
    upkeep,
    year,
)
from turnwright.systems.after_ether.projections import PROJECTION
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.sheet import Sheet

QUARTER = (
    Phase("new year", year.begin_year),
    Phase("new quarter", enchanting.lapse_enchantments),
    Phase("income", income.collect_income),
    Phase("orders", carry_out_orders),
    *dealings(designs.adopt),
    Phase("industry", building.spend_industry),
    Phase("movement", movement.travel),
    Phase("meetings", partial(meetings.meet, presences), crosses=True),
    Phase("upkeep", upkeep.pay_ether),
    Phase("year's end", year.end_year),
    Phase("quarter's end", end_modifiers),
    Phase("quarter's end", restating.restate),
    Phase("quarter's end", upkeep.review),
    Phase("quarter's end", close_books),
)

_CHAPTERS = (
    expansion,
    influence,
    designs,
    building,
    refits,
    enchanting,
    upkeep,
    movement,
)

CAMPAIGN = Engine(
    rulebook=Rules,
    projection=PROJECTION,
    turn=partial(run_phases, QUARTER),
    rehearsal=partial(own_phases, QUARTER),
    orders=OrderBook(
        [*SHARED_ORDERS, *FORCE_ORDERS, *(chapter.ORDERS for chapter in _CHAPTERS)], slots.ORDER_SLOTS
    ),
    rulings=OrderBook([*SHARED_RULINGS, *FORCE_RULINGS, rulings.RULINGS], slots.RULING_SLOTS),
    found=founding.found,
    restate=restating.restate,
    sheet=SheetForm(
        Sheet,
        lambda rules: {"aptitudes": [*rules.aptitudes, "production"]},
        partial(founding.found, moved_in=True),
    ),
    inputs=engagements.inputs(presences),
)
