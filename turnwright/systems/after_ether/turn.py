"""The quarter, phase by phase."""

from collections.abc import Sequence

from turnwright.campaign.economy.modifiers import end_modifiers
from turnwright.campaign.orders_phase import carry_out_orders
from turnwright.campaign.phases import JointPhase, Phase, close_books
from turnwright.campaign.standard import dealings
from turnwright.systems.after_ether.processors import (
    building,
    derived,
    designs,
    enchanting,
    income,
    upkeep,
    year,
)
from turnwright.systems.after_ether.processors.aftermath import WARFARE
from turnwright.systems.after_ether.processors.systems import MAP
from turnwright.systems.after_ether.state import EtherContext, Nation
from turnwright.systems.doctrine import battles_phase

QUARTER: Sequence[Phase[Nation, EtherContext] | JointPhase[EtherContext]] = (
    Phase("new year", year.begin_year),
    Phase("new quarter", enchanting.lapse_enchantments),
    Phase("income", income.collect_income),
    MAP.yields_phase,
    Phase("orders", carry_out_orders),
    *dealings(designs.adopt, MAP),
    MAP.claims_phase,
    Phase("industry", building.spend_industry),
    *MAP.movement_phases,
    battles_phase(WARFARE),
    *MAP.conquest_phases,
    Phase("upkeep", upkeep.pay_ether),
    Phase("year's end", year.end_year),
    MAP.settling_phase,
    Phase("quarter's end", end_modifiers),
    Phase("quarter's end", derived.recompute_derived),
    Phase("quarter's end", upkeep.review),
    Phase("quarter's end", close_books),
)
