"""The turn, phase by phase."""

from collections.abc import Sequence

from turnwright.campaign.economy.modifiers import end_modifiers
from turnwright.campaign.orders_phase import carry_out_orders
from turnwright.campaign.phases import JointPhase, Phase, close_books
from turnwright.campaign.standard import dealings
from turnwright.systems.doctrine import battles_phase
from turnwright.systems.homebrew.processors import building, census, chance, figures, income, secrets, victory
from turnwright.systems.homebrew.processors.custom_orders import FIGURES
from turnwright.systems.homebrew.processors.land import MAP
from turnwright.systems.homebrew.processors.war import WARFARE
from turnwright.systems.homebrew.state import HomeContext, Realm

TURN: Sequence[Phase[Realm, HomeContext] | JointPhase[HomeContext]] = (
    Phase("income", income.collect),
    Phase("upkeep", income.pay_upkeep),
    Phase("upkeep", figures.recompute_derived, restates=True),
    Phase("orders", carry_out_orders),
    *dealings(building.adopt, MAP, FIGURES),
    Phase("arrivals", building.deliver_items, crosses=True),
    MAP.claims_phase,
    MAP.settling_phase,
    Phase("building", building.advance),
    *MAP.movement_phases,
    battles_phase(WARFARE),
    *MAP.conquest_phases,
    Phase("events", chance.roll_events, crosses=True),
    Phase("year's end", income.end_year),
    Phase("turn's end", end_modifiers),
    Phase("turn's end", secrets.end_modifiers),
    Phase("turn's end", figures.hold_stocks),
    Phase("turn's end", figures.recompute_for_next_turn, restates=True),
    JointPhase("turn's end", census.take_for_next_turn, crosses=True),
    Phase("turn's end", close_books),
    JointPhase("victory", victory.judge, crosses=True),
)
