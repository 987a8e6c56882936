"""All that After Ether adds to the standard mechanics."""

from turnwright.campaign.display import Display, Position
from turnwright.campaign.mechanic import Mechanic
from turnwright.events.base import events_in
from turnwright.systems.after_ether import events, projections
from turnwright.systems.after_ether.processors import (
    arguments,
    building,
    designs,
    enchanting,
    expansion,
    influence,
    refits,
    rulings,
    upkeep,
)
from turnwright.systems.after_ether.reports import sections, views
from turnwright.systems.after_ether.state import EtherView, Nation

AFTER_ETHER = Mechanic[Nation, EtherView](
    events=events_in(events),
    folds=[projections.FOLDS],
    orders=[each.ORDERS for each in (expansion, influence, designs, building, refits, enchanting, upkeep)],
    rulings=[rulings.RULINGS],
    arguments=arguments.ARGUMENTS,
    gm_arguments=arguments.GM_ARGUMENTS,
    replaces=["stance"],
    displays=[
        Display(
            power_fields=views.nation_details, power_sections=sections.nation_sections, hints=sections.hints
        ),
        Display(
            position=Position.REFERENCE,
            power_sections=sections.reference_sections,
            world_fields=views.galaxy_details,
            world_sections=sections.galaxy_sections,
            bulletin_sections=lambda before, after: sections.galaxy_sections(after, before),
        ),
    ],
)
