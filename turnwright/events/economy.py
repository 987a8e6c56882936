"""Figures, modifiers, projects and transfers: what all campaigns have."""

from decimal import Decimal

import msgspec

from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure, signed
from turnwright.common.wording import counted, goods, label
from turnwright.events.base import GmEvent, PowerEvent, Value


class Changed(PowerEvent, tag="changed"):
    """A figure moved. `field` is its path in `show`, and `memo` its line in the accounts."""

    routine = True
    field: str
    by: Decimal
    memo: str

    def tell(self) -> str:
        what = f"{label(self.field)} rating" if self.field.startswith("ratings.") else label(self.field)
        said_by_cause = self.cause is not None and self.memo == f"GM: {self.cause.reason}"
        return f"{signed(self.by)} {what}" + ("." if said_by_cause else f": {self.memo}.")


class SecretChanged(GmEvent, tag="secret_changed"):
    """A figure of a power moved, which only the GM knows."""

    name: str
    field: str
    by: Decimal
    to: Decimal
    memo: str

    def tell(self) -> str:
        return f"{self.name}: {signed(self.by)} {label(self.field)}, making {figure(self.to)}: {self.memo}."


class Modifier(Value):
    """A passing change to a rating. `until` is the last turn in which it holds."""

    name: str
    rating: str
    by: Decimal
    percent: bool
    until: Turn | None = None

    def __str__(self) -> str:
        return f"{label(self.rating)} {signed(self.by)}{'%' if self.percent else ''} ({self.name})"

    @property
    def term(self) -> str:
        return f"to the end of {self.until}" if self.until else "until lifted"

    def tell(self) -> str:
        return f"Modifier: {self}, {self.term}."


class ModifierAdded(PowerEvent, tag="modifier_added"):
    modifier: Modifier

    def tell(self) -> str:
        return self.modifier.tell()


class ModifierEnded(PowerEvent, tag="modifier_ended"):
    modifier: Modifier

    def tell(self) -> str:
        return f"A modifier ended: {self.modifier}."


class Plan(Value):
    """What a project makes, for how much and over how many turns."""

    kind: str
    design: str
    cost: int
    turns: int
    price: dict[str, Decimal] = msgspec.field(
        default_factory=dict
    )  # paid at the outset, with no cost in steps

    def __str__(self) -> str:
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


class Shipment(Value):
    to: str
    stock: str
    amount: Decimal


class Sent(PowerEvent, tag="sent"):
    shipment: Shipment

    def tell(self) -> str:
        return f"Sent {goods({self.shipment.stock: self.shipment.amount})} to {self.shipment.to}."


class BooksClosed(PowerEvent, tag="books_closed"):
    """The power's turn is over: its orders are spent, and what it sent has gone."""

    routine = True

    def tell(self) -> str:
        return "The turn's books were closed."
