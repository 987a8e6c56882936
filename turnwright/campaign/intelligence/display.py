"""Intelligence, in `show`, in a power's report and on the pages of its rivals."""

from collections.abc import Iterator

from msgspec.structs import asdict

from turnwright.campaign.display import AnyDisplay, Position, ShowFields
from turnwright.campaign.intelligence.events import Findings
from turnwright.campaign.intelligence.state import Intelligence
from turnwright.common import names
from turnwright.common.numbers import figure
from turnwright.common.wording import heading
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Section, Table

_COLUMNS = ["Figure", "Was", "In", "From"]


def _fields(findings: Findings) -> ShowFields:
    return {name: asdict(finding) for name, finding in findings.items()}


def _rows(findings: Findings) -> list[list[str]]:
    return [[heading(name), figure(each.value), each.turn, each.source] for name, each in findings.items()]


def _power_fields(power: Power, view: AnyView) -> ShowFields:
    return {"intelligence": {rival: _fields(each) for rival, each in Intelligence.of(power).known.items()}}


def _power_sections(power: Power, view: AnyView) -> Iterator[Section]:
    known = Intelligence.of(power).known
    rows = [[rival, *row] for rival in sorted(known, key=names.key) for row in _rows(known[rival])]
    yield Section("Intelligence", [Table(["Power", *_COLUMNS], rows, numeric=(2,))])


def _rival_fields(viewer: Power, rival: str) -> ShowFields:
    findings = Intelligence.of(viewer).known.get(rival)
    return {"known": _fields(findings)} if findings else {}


def _rival_sections(viewer: Power, rival: str) -> Iterator[Section]:
    if findings := Intelligence.of(viewer).known.get(rival):
        yield Section("What you have found out", [Table(_COLUMNS, _rows(findings), numeric=(1,))])


DISPLAY = AnyDisplay(
    position=Position.RELATIONS,
    power_fields=_power_fields,
    power_sections=_power_sections,
    rival_fields=_rival_fields,
    rival_sections=_rival_sections,
)
