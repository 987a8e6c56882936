"""All that a GM's own game adds to the standard mechanics."""

from turnwright.campaign.display import Display
from turnwright.campaign.economy.modifiers import Lift, Modify
from turnwright.campaign.economy.rulings import Adjust
from turnwright.campaign.forces.formations import Scrap
from turnwright.campaign.forces.production import Cancel
from turnwright.campaign.forces.rulings import Complete, Damage, Heal, Lose
from turnwright.campaign.forces.unit_transfers import SendBatches
from turnwright.campaign.map.policy import LandPolicy
from turnwright.campaign.mechanic import Mechanic
from turnwright.campaign.projects.orders import Prioritize
from turnwright.events import moving_in
from turnwright.events.base import events_in
from turnwright.systems.homebrew import events, projections
from turnwright.systems.homebrew.processors import arguments, building, rulings, secrets
from turnwright.systems.homebrew.reports import sections
from turnwright.systems.homebrew.state import HomeView, Realm

HOMEBREW = Mechanic[Realm, HomeView](
    events=events_in(events, moving_in),
    folds=[projections.FOLDS],
    inputs=[secrets.INPUTS],
    orders=[building.ORDERS],
    rulings=[rulings.RULINGS, secrets.RULINGS],
    # Projects share no budget, so they have no queue. No item is ever damaged, and `LoseItems` takes one.
    withdrawn=[Prioritize, Heal, Damage, Lose],
    arguments=arguments.ARGUMENTS,
    gm_arguments=arguments.GM_ARGUMENTS,
    replaces=[
        *(Cancel, Scrap, SendBatches),
        *(Adjust, Complete, Modify, Lift),
        *("count", "design", "place", "rating", "modifier", "figure"),
        LandPolicy.collect,  # what places yield comes in with the rest of a nation's income
    ],
    displays=[
        Display(
            power_fields=sections.realm_details,
            power_sections=sections.realm_sections,
            world_fields=sections.country_details,
            world_sections=sections.country_sections,
            hints=sections.hints,
        )
    ],
)
