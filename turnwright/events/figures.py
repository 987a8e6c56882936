"""A power's figures, and the modifiers on its ratings."""

from decimal import Decimal

from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure, signed
from turnwright.common.wording import heading, label
from turnwright.events.base import GmEvent, PowerEvent, PublicEvent, Value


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
    """A temporary change to a rating. `until` is the last turn in which it holds."""

    name: str
    rating: str
    by: Decimal
    percent: bool
    until: Turn | None = None
    source: str = ""  # the power whose order put it on this one
    against: str | None = (
        None  # if this power's own order brought it: its target, where it had one in the open
    )

    def __str__(self) -> str:
        return f"{label(self.rating)} {signed(self.by)}{'%' if self.percent else ''} ({self.title})"

    @property
    def title(self) -> str:
        if self.source:
            return f"{self.name} by {self.source}"
        return f"{self.name} against {self.against}" if self.against else self.name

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


class FiguresRenamed(PublicEvent, tag="figures_renamed"):
    routine = True
    paths: dict[str, str]  # each old path, with the new one

    def tell(self) -> str:
        return " ".join(f"{heading(old)} is now called {label(new)}." for old, new in self.paths.items())
