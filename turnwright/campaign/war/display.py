"""Sightings, as a field of `show` and as a section of reports."""

from collections.abc import Iterator

from turnwright.campaign.display import AnyDisplay, Position, ShowFields
from turnwright.campaign.forces.state import military_of
from turnwright.campaign.war.events import Sighted
from turnwright.campaign.war.state import Sightings
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Section, Table


def _fields(power: Power, view: AnyView) -> ShowFields:
    sightings = {
        other: {
            force: {"turn": each.turn, "place": each.seen.place, "batches": each.seen.batches}
            for force, each in forces.items()
        }
        for other, forces in Sightings.of(power).last.items()
    }
    return {"sightings": sightings}


def _sections(power: Power, view: AnyView) -> Iterator[Section]:
    rows = [_row(each) for forces in Sightings.of(power).last.values() for each in forces.values()]
    strength = "Items" if military_of(power).singly else "Batches"
    yield Section("Last sighted", [Table(["Force", "Where", "When", strength], rows)])


def _row(sighted: Sighted) -> list[str]:
    seen = sighted.seen
    return [f"{seen.force} ({seen.power})", seen.place or "", sighted.turn, seen.strength]


DISPLAY = AnyDisplay(position=Position.RELATIONS, power_fields=_fields, power_sections=_sections)
