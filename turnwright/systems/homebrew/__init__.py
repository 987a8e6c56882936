"""A GM's own nation game, run from a rulebook of figures and formulas."""

from importlib.resources import files

from turnwright.events import moving_in
from turnwright.events.base import events_in
from turnwright.processors.forces.muster import presences
from turnwright.processors.warfare import Warfare
from turnwright.systems import Sample, System, Workshop
from turnwright.systems.homebrew import events
from turnwright.systems.homebrew.processors.campaign import CAMPAIGN
from turnwright.systems.homebrew.processors.war import aftermath, muster
from turnwright.systems.homebrew.reports.builder import form
from turnwright.systems.homebrew.reports.manual import GUIDE, manual
from turnwright.systems.homebrew.reports.presenter import PRESENTER

SYSTEM = System(
    name="homebrew",
    rulebook_file=files(__name__) / "rulebook.toml",
    editions={},
    first_year=1,
    events=events_in(events, moving_in),
    engine=CAMPAIGN,
    presenter=PRESENTER,
    builder=form,
    warfare=Warfare(presences, muster, aftermath),
    workshop=Workshop(
        manual=manual,
        guide=GUIDE,
        sample=lambda board: Sample(board.rules.sample.sheet, board.rules.sample.orders),
        first_year=lambda rules: rules.first_year,
    ),
)
