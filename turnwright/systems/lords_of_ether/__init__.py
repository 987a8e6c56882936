"""Lords of Ether: nations and transtellars, a month at a time."""

from importlib.resources import files

from turnwright.events.base import events_in
from turnwright.processors.forces.muster import presences
from turnwright.processors.warfare import Warfare
from turnwright.reports.campaign import CampaignPresenter
from turnwright.reports.extras import Extras
from turnwright.systems import System
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.processors.campaign import CAMPAIGN
from turnwright.systems.lords_of_ether.processors.units import forecast
from turnwright.systems.lords_of_ether.processors.war import aftermath, muster
from turnwright.systems.lords_of_ether.reports import builder, sections, sheet

SYSTEM = System(
    name="lords-of-ether",
    rulebook_file=files(__name__) / "rulebook.toml",
    editions={},
    first_year=1000,
    events=events_in(events),
    engine=CAMPAIGN,
    presenter=CampaignPresenter(
        Extras(
            details=sections.details,
            sections=sections.sections,
            world_details=sections.world_details,
            world_sections=sections.world_sections,
            forecast=forecast,
            hints=sections.hints,
        )
    ),
    builder=builder.form,
    appraise=sheet.appraise,
    warfare=Warfare(presences, muster, aftermath),
)
