"""Lines of working, each with its rule and whether that is the source's, a ruling or a house rule."""

from collections.abc import Iterable
from decimal import Decimal

from msgspec import Struct

from turnwright.events.base import Step
from turnwright.projections.view import AnyView
from turnwright.reports.model import Table


class StepView(Struct, frozen=True):
    text: str
    rule: str
    origin: str
    changed: list[str]  # the settings that make it a house rule
    uses: dict[str, Decimal]

    @property
    def authority(self) -> str:
        return f"{self.rule}, {self.origin}" + (f": {', '.join(self.changed)}" if self.changed else "")


def step_view(step: Step, view: AnyView) -> StepView:
    return StepView(step.text, step.rule, view.origin(step.rule), view.altered(step.rule), step.uses)


def working_table(steps: Iterable[StepView]) -> Table:
    return Table(["Step", "Rule"], [[step.text, step.authority] for step in steps])
