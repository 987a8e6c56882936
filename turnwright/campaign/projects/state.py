"""A power's queue of projects."""

from decimal import Decimal
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from turnwright.campaign.projects.events import (
    Plan,
    ProjectsAdvanced,
    ProjectsEnded,
    ProjectsPrioritized,
    ProjectsStarted,
)
from turnwright.common.numbers import exact
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.fold import Folds
from turnwright.projections.parts import PowerPart
from turnwright.projections.state import Power, only


class Project(Struct):
    id: str
    plan: Plan
    into: str | None
    subject: str | None
    paid: Decimal
    steps: int


class Projects(PowerPart):
    key = "projects"

    queue: dict[str, Project] = field(default_factory=dict)  # by id, in the order that they are paid

    def published(self) -> Self:
        """The queue, without the force that each project is to join."""
        shown = ("id", "plan", "subject", "paid", "steps")
        return type(self)({id: only(project, *shown, into=None) for id, project in self.queue.items()})

    def rename(self, renaming: Renaming) -> None:
        """It names no power."""

    def bequeath(self, heir: Self, estate: Estate) -> None:
        for id in estate.projects:
            project = self.queue.pop(id)
            heir.queue[estate.id_for(id)] = replace(
                project,
                id=estate.id_for(id),
                plan=replace(
                    project.plan, design=estate.designs.get(project.plan.design, project.plan.design)
                ),
                into=estate.forces.get(project.into or ""),
                subject=project.subject and estate.id_for(project.subject),
            )


def projects_of(power: Power) -> dict[str, Project]:
    return Projects.of(power).queue


FOLDS = Folds()


@FOLDS.on
def projects_started(power: Power, event: ProjectsStarted) -> None:
    subjects = event.subjects or (None,) * len(event.ids)
    for id, subject in zip(event.ids, subjects, strict=True):
        projects_of(power)[id] = Project(id, event.plan, event.into, subject, event.paid, event.steps)
    power.ids_used += len(event.ids)


@FOLDS.on
def projects_advanced(power: Power, event: ProjectsAdvanced) -> None:
    for id in event.ids:
        project = projects_of(power)[id]
        project.paid = exact(project.paid + event.paid)
        project.steps += event.stepped


@FOLDS.on
def projects_ended(power: Power, event: ProjectsEnded) -> None:
    for id in event.ids:
        del projects_of(power)[id]


@FOLDS.on
def projects_prioritized(power: Power, event: ProjectsPrioritized) -> None:
    projects = Projects.of(power)
    projects.queue = {id: projects.queue[id] for id in event.ids} | projects.queue
