"""The quarter, phase by phase."""

from collections.abc import Sequence

from turnwright.campaign.economy.modifiers import end_modifiers
from turnwright.campaign.orders_phase import carry_out_orders
from turnwright.campaign.phases import JointPhase, Phase, close_books
from turnwright.campaign.standard import dealings
from turnwright.campaign.war.mechanic import MEETINGS_PHASE
from turnwright.systems.after_ether.processors import (
    building,
    derived,
    designs,
    enchanting,
    income,
    upkeep,
    year,
)
from turnwright.systems.after_ether.processors.movement import MOVEMENT
from turnwright.systems.after_ether.state import EtherContext, Nation

QUARTER: Sequence[Phase[Nation, EtherContext] | JointPhase[EtherContext]] = (
    Phase("new year", year.begin_year),
    Phase("new quarter", enchanting.lapse_enchantments),
    Phase("income", income.collect_income),
    Phase("orders", carry_out_orders),
    *dealings(designs.adopt),
    Phase("industry", building.spend_industry),
    Phase("movement", MOVEMENT.travel),
    MEETINGS_PHASE,
    Phase("upkeep", upkeep.pay_ether),
    Phase("year's end", year.end_year),
    Phase("quarter's end", end_modifiers),
    Phase("quarter's end", derived.recompute_derived),
    Phase("quarter's end", upkeep.review),
    Phase("quarter's end", close_books),
)
