"""What a mend records beside the history that it plays again."""

from msgspec import field

from turnwright.common.calendar import Turn
from turnwright.events.base import PowerEvent, Value
from turnwright.events.orders import Action


class Slip(Value):
    """An input that was wrong: a power's orders for a turn or, with no turn, its sheet."""

    power: str
    turn: Turn | None = None
    ally: str | None = None  # on a battle's side that allies share, the one whose orders they were

    def __str__(self) -> str:
        return f"{self.ally or self.power}'s " + (f"orders for {self.turn}" if self.turn else "sheet")


class Change(Value):
    """A field of `show` that a mend changed, with its values in words."""

    field: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.field}: {self.before} → {self.after}"


class Numbering(Value):
    """The id numbers to give a power's next new things this turn. Past a list's end, counting goes on."""

    numbers: tuple[int, ...] = ()
    deals: dict[str, tuple[int, ...]] = field(default_factory=dict)  # by partner
    after: int = 0  # in the state: how many ids the power had used before these


class IdsKept(PowerEvent, tag="ids_kept"):
    """Comes before an input that is played again, so that what it makes has the ids that it had before."""

    is_input = True
    routine = True
    numbering: Numbering
    actions: tuple[Action, ...] = ()

    def tell(self) -> str:
        return "What the correction left in place keeps its id."


class Issued(Value):
    """An id, and what it was given to."""

    power: str
    turn: Turn
    number: int
    likeness: tuple[str, ...]  # what the thing is, and then ever finer ways to tell it from others like it
    partner: str = ""  # a deal is numbered among those with one partner


class MendShown(PowerEvent, tag="mend_shown"):
    """What an adopted mend changed for one power. Only the power that was mended is told the `slip`."""

    is_input = True
    changes: tuple[Change, ...]
    slip: Slip | None = None

    def tell(self) -> str:
        what = f"The correction of {self.slip}" if self.slip else "The correction"
        return listing(f"{what} changed", self.changes, f"{what} changed nothing that you have.")


def listing(heading: str, changes: tuple[Change, ...], otherwise: str) -> str:
    return "\n".join([f"{heading}:", *map(str, changes)]) if changes else otherwise
