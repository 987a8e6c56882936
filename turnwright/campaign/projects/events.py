"""The events of projects."""

from decimal import Decimal

import msgspec

from turnwright.common.numbers import figure
from turnwright.common.wording import counted, goods
from turnwright.events.base import PowerEvent, Value


class Plan(Value):
    """What a project makes, for how much and over how many turns."""

    kind: str
    design: str
    cost: int
    turns: int
    # Paid at the outset, with no cost in steps.
    price: dict[str, Decimal] = msgspec.field(default_factory=dict)
    place: str | None = None  # where it will stand, if it is a building

    def __str__(self) -> str:
        if self.place:
            return f"{self.design} at {self.place}"
        return self.design if self.kind == "build" else f"{self.design} ({self.kind})"


class ProjectsStarted(PowerEvent, tag="projects_started"):
    ids: tuple[str, ...]
    plan: Plan
    into: str | None = None
    subjects: tuple[str, ...] = ()  # what each project works on, if it makes nothing new
    paid: Decimal = Decimal(0)
    steps: int = 0

    def new_things(self) -> dict[str, tuple[str, str]]:
        places = self.subjects or (self.into or "",) * len(self.ids)
        return {id: (str(self.plan), place) for id, place in zip(self.ids, places, strict=True)}

    def tell(self) -> str:
        each = f"{goods(self.plan.price) or figure(self.plan.cost)} over {counted(self.plan.turns, 'turn')}"
        return f"Started {counted(len(self.ids), 'project')} of {self.plan}, each {each}."


class ProjectsAdvanced(PowerEvent, tag="projects_advanced"):
    routine = True
    ids: tuple[str, ...]
    plan: Plan
    paid: Decimal  # into each, this turn
    stepped: bool

    def tell(self) -> str:
        projects = f"{counted(len(self.ids), 'project')} of {self.plan}"
        step = "took a step" if self.stepped else "fell short of a step"
        return f"{projects} {step}" + (
            f", with {figure(self.paid)} paid into each." if self.plan.cost else "."
        )


class ProjectsEnded(PowerEvent, tag="projects_ended"):
    routine = True
    ids: tuple[str, ...]
    plan: Plan
    finished: bool

    def tell(self) -> str:
        verb = "Finished" if self.finished else "Cancelled"
        return f"{verb} {counted(len(self.ids), 'project')} of {self.plan}."


class ProjectsPrioritized(PowerEvent, tag="projects_prioritized"):
    ids: tuple[str, ...]

    def tell(self) -> str:
        return f"{counted(len(self.ids), 'project')} went to the front of the queue."
