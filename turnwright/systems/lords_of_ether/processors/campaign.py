"""The month, phase by phase, and the orders that players and the GM may give."""

from functools import partial

from turnwright.processors import engagements, meetings
from turnwright.processors.forces.books import FORCE_ORDERS, FORCE_RULINGS
from turnwright.processors.forces.muster import presences
from turnwright.processors.forces.phases import dealings
from turnwright.processors.orders import carry_out_orders
from turnwright.processors.shared import SHARED_ORDERS, SHARED_RULINGS
from turnwright.processors.table import Engine, OrderBook, Phase, SheetForm
from turnwright.processors.turn import close_books, end_modifiers, own_phases, run_phases
from turnwright.systems.lords_of_ether.processors import (
    areas,
    civil_order,
    construction,
    designs,
    diplomacy,
    features,
    founding,
    growth,
    hosts,
    nomads,
    production,
    research,
    restating,
    slots,
    units,
    war,
)
from turnwright.systems.lords_of_ether.projections import PROJECTION
from turnwright.systems.lords_of_ether.rulebook import CATEGORIES, Rules
from turnwright.systems.lords_of_ether.sheet import Sheet

MONTH = (
    Phase("production", production.collect_income),
    Phase("orders", carry_out_orders),
    *dealings(designs.adopt),
    Phase("industry", units.spend_industry),
    Phase("construction", construction.finish_works),
    Phase("movement", war.travel),
    Phase("meetings", partial(meetings.meet, presences), crosses=True),
    Phase("garrisons", civil_order.patrol),
    Phase("year's end", restating.end_year),
    Phase("hosts", hosts.count_associates, crosses=True),
    Phase("hosts", hosts.expose_shadows, crosses=True),
    Phase("hosts", hosts.see_guests, crosses=True, together=True),
    Phase("mercenaries", units.roll_for_mercenaries, crosses=True),
    Phase("month's end", nomads.remind),
    Phase("month's end", production.lapse_allowances),
    Phase("month's end", end_modifiers),
    Phase("month's end", restating.restate),
    Phase("month's end", close_books),
)

_ORDERS = (research, construction, growth, civil_order, areas, nomads, designs, units, war)
_RULINGS = (features, research, areas, hosts, designs, units)

CAMPAIGN = Engine(
    rulebook=Rules,
    projection=PROJECTION,
    turn=partial(run_phases, MONTH),
    rehearsal=partial(own_phases, MONTH),
    orders=OrderBook([*SHARED_ORDERS, *FORCE_ORDERS, *(part.ORDERS for part in _ORDERS)], slots.ORDER_SLOTS),
    rulings=OrderBook(
        [*SHARED_RULINGS, *FORCE_RULINGS, *(part.RULINGS for part in _RULINGS)], slots.RULING_SLOTS
    ),
    found=founding.found,
    restate=restating.restate,
    inputs=engagements.inputs(presences),
    sheet=SheetForm(Sheet, lambda _: {"advancement": CATEGORIES}, partial(founding.found, moved_in=True)),
    surcharge=diplomacy.surcharge,
)
