"""The mechanics that the bundled campaigns share, and the phases in which powers deal with each other."""

from collections.abc import Callable, Mapping
from functools import partial

from turnwright.campaign.actions.mechanic import ACTIONS, ANSWERS_PHASE
from turnwright.campaign.chronicle.mechanic import CHRONICLE, STORIES_PHASE
from turnwright.campaign.control.mechanic import CONTROL
from turnwright.campaign.custom_orders.figures import PLAIN, Figures
from turnwright.campaign.custom_orders.mechanic import custom_orders, custom_orders_phase
from turnwright.campaign.deals.mechanic import DEALS, DEALS_IN_DIPLOMACY, deals_phase
from turnwright.campaign.deals.treaties import Conveyance
from turnwright.campaign.diplomacy.mechanic import DIPLOMACY, DIPLOMACY_PHASES
from turnwright.campaign.display import V_contra
from turnwright.campaign.economy.mechanic import ECONOMY
from turnwright.campaign.economy.transfers import deliver_shipments
from turnwright.campaign.ending.mechanic import ENDING
from turnwright.campaign.forces.mechanic import forces
from turnwright.campaign.forces.unit_transfers import Adopt, D_contra, deliver_batches
from turnwright.campaign.intelligence.mechanic import DISPATCHES_PHASE, intelligence
from turnwright.campaign.letters.mechanic import LETTERS
from turnwright.campaign.map.mechanic import MapMechanic
from turnwright.campaign.mechanic import Mechanic
from turnwright.campaign.phases import C_contra, JointPhase, P_contra, Phase
from turnwright.campaign.projects.mechanic import projects
from turnwright.campaign.roster.mechanic import ROSTER
from turnwright.campaign.settlement.mechanic import SETTLEMENT
from turnwright.campaign.standing_orders.mechanic import STANDING_ORDERS
from turnwright.campaign.succession.mechanic import SUCCESSION
from turnwright.campaign.war.mechanic import WAR
from turnwright.common.calendar import Turn


def standard_mechanics(
    forecast: Callable[[P_contra, V_contra], Mapping[str, Turn]],
    game_map: MapMechanic,
    figures: Figures = PLAIN,
) -> list[Mechanic[P_contra, V_contra]]:
    return [
        ECONOMY,
        ROSTER,
        SUCCESSION,
        CONTROL,
        ENDING,
        DEALS,
        ACTIONS,
        projects(forecast),
        STANDING_ORDERS,
        forces(game_map.movement),
        DIPLOMACY,
        DEALS_IN_DIPLOMACY,
        WAR,
        game_map,
        custom_orders(figures),
        intelligence(figures.value),
        LETTERS,
        CHRONICLE,
        SETTLEMENT,
    ]


def dealings(
    adopt: Adopt[D_contra, P_contra, C_contra], game_map: MapMechanic, figures: Figures = PLAIN
) -> list[Phase[P_contra, C_contra] | JointPhase[C_contra]]:
    """The phases after orders, in which what each power ordered reaches the GM and the others."""
    return [
        STORIES_PHASE,
        ANSWERS_PHASE,
        *DIPLOMACY_PHASES,
        Phase("arrivals", deliver_shipments, crosses=True),
        Phase("arrivals", partial(deliver_batches, adopt), crosses=True),
        DISPATCHES_PHASE,
        deals_phase(Conveyance(game_map.ownership, adopt)),
        custom_orders_phase(figures, game_map.ownership),
    ]
