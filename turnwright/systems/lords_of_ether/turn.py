"""The month, phase by phase."""

from collections.abc import Sequence

from turnwright.campaign.economy.modifiers import end_modifiers
from turnwright.campaign.orders_phase import carry_out_orders
from turnwright.campaign.phases import JointPhase, Phase, close_books
from turnwright.campaign.standard import dealings
from turnwright.systems.doctrine import battles_phase
from turnwright.systems.lords_of_ether.processors import (
    civil_order,
    construction,
    derived,
    designs,
    hosts,
    nomads,
    production,
    units,
)
from turnwright.systems.lords_of_ether.processors.land import MAP
from turnwright.systems.lords_of_ether.processors.war import WARFARE
from turnwright.systems.lords_of_ether.state import LordsContext, Realm

MONTH: Sequence[Phase[Realm, LordsContext] | JointPhase[LordsContext]] = (
    Phase("production", production.collect_income),
    MAP.yields_phase,
    Phase("orders", carry_out_orders),
    *dealings(designs.adopt, MAP),
    MAP.claims_phase,
    Phase("industry", units.spend_industry),
    Phase("construction", construction.finish_works),
    *MAP.movement_phases,
    battles_phase(WARFARE),
    *MAP.conquest_phases,
    Phase("garrisons", civil_order.patrol),
    Phase("year's end", derived.end_year),
    Phase("hosts", hosts.count_associates, crosses=True),
    Phase("hosts", hosts.expose_shadows, crosses=True),
    JointPhase("hosts", hosts.see_guests, crosses=True),
    Phase("mercenaries", units.roll_for_mercenaries, crosses=True),
    Phase("month's end", nomads.remind),
    Phase("month's end", production.lapse_allowances),
    MAP.settling_phase,
    Phase("month's end", end_modifiers),
    Phase("month's end", derived.recompute_derived),
    Phase("month's end", close_books),
)
