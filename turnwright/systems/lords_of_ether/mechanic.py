"""All that Lords of Ether adds to the standard mechanics."""

from turnwright.campaign.display import Display, Position
from turnwright.campaign.forces.rulings import SetHome
from turnwright.campaign.forces.unit_transfers import SendBatches
from turnwright.campaign.mechanic import Mechanic
from turnwright.events.base import events_in
from turnwright.systems.lords_of_ether import events, projections
from turnwright.systems.lords_of_ether.processors import (
    areas,
    arguments,
    civil_order,
    construction,
    designs,
    features,
    growth,
    hosts,
    nomads,
    research,
    units,
)
from turnwright.systems.lords_of_ether.reports import sections
from turnwright.systems.lords_of_ether.state import LordsView, Realm

LORDS_OF_ETHER = Mechanic[Realm, LordsView](
    events=events_in(events),
    folds=[projections.FOLDS],
    orders=[
        each.ORDERS for each in (research, construction, growth, civil_order, areas, nomads, designs, units)
    ],
    rulings=[each.RULINGS for each in (features, research, areas, hosts, designs, units)],
    arguments=arguments.ARGUMENTS,
    gm_arguments=arguments.GM_ARGUMENTS,
    replaces=[SendBatches, SetHome],
    displays=[
        Display(power_fields=sections.details, power_sections=sections.sections, hints=sections.hints),
        Display(
            position=Position.REFERENCE,
            power_sections=sections.reference_sections,
            world_fields=sections.world_details,
            world_sections=sections.world_sections,
        ),
    ],
)
