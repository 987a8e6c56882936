"""After Ether: nations, their infrastructure and their fleets, a quarter at a time."""

from importlib.resources import files

from turnwright.events.base import events_in
from turnwright.processors.forces.muster import presences
from turnwright.processors.warfare import Warfare
from turnwright.reports.campaign import CampaignPresenter
from turnwright.reports.extras import Extras
from turnwright.systems import System
from turnwright.systems.after_ether import events
from turnwright.systems.after_ether.processors.aftermath import aftermath
from turnwright.systems.after_ether.processors.building import forecast
from turnwright.systems.after_ether.processors.campaign import CAMPAIGN
from turnwright.systems.after_ether.processors.muster import muster
from turnwright.systems.after_ether.reports import builder, designer, quote, sections, views

SYSTEM = System(
    name="after-ether",
    rulebook_file=files(__name__) / "rulebook.toml",
    editions={"after-ether-2016-11-05": {"production.per_level": "[2, 2, 2]"}},
    first_year=1001,
    events=events_in(events),
    engine=CAMPAIGN,
    presenter=CampaignPresenter(
        Extras(
            details=views.nation_details,
            sections=sections.nation_sections,
            world_details=views.galaxy_details,
            world_sections=sections.galaxy_sections,
            forecast=forecast,
            hints=sections.hints,
        )
    ),
    quote=quote.quote,
    builder=builder.form,
    designer=designer.DESIGNER,
    warfare=Warfare(presences, muster, aftermath),
)
