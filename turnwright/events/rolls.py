"""Rolls of the turn's committed dice, the GM's own for story events, and the keys to each power's dice."""

from turnwright.common.calendar import Turn
from turnwright.events.base import PUBLIC, GmEvent, PowerEvent, PublicEvent, Value


class Roll(Value):
    """A story roll, on the dice of whoever is shown it. Their seed or key gives `faces` from `purpose`."""

    purpose: str
    sides: int
    faces: tuple[int, ...]
    bonus: int
    label: str

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        dice = f"{len(self.faces)}d{self.sides}{bonus} shows {', '.join(map(str, self.faces))}"
        return f"{self.purpose[0].upper()}{self.purpose[1:]}, {self.label}: {dice}, making {self.total}."


class Throw(Value):
    """Committed dice that a processor rolled, unless they were rolled at a table and entered."""

    purpose: str
    sides: int
    faces: tuple[int, ...]
    entered_for: str | None = None
    dice_of: str = PUBLIC  # the audience whose dice they are


class RollCalled(GmEvent, tag="roll_called"):
    is_input = True
    dice: int
    sides: int
    bonus: int
    label: str
    secret: bool = False
    witness: str | None = None  # the one power that sees a secret roll

    def tell(self) -> str:
        return f"The GM called for {self.dice}d{self.sides}: {self.label}"


class Rolled(PublicEvent, tag="rolled"):
    roll: Roll

    def tell(self) -> str:
        return str(self.roll)


class RollHidden(PublicEvent, tag="roll_hidden"):
    """All are told that a secret roll was made, so that none can be made to shift the count unseen."""

    purpose: str

    def tell(self) -> str:
        return f"The GM made {self.purpose} in secret."


class RolledInSecret(GmEvent, tag="rolled_in_secret"):
    roll: Roll

    def tell(self) -> str:
        return str(self.roll)


class RolledFor(PowerEvent, tag="rolled_for"):
    roll: Roll

    def tell(self) -> str:
        return str(self.roll)


class KeyCommitted(PublicEvent, tag="key_committed"):
    """For a power that joins after its turn has opened."""

    routine = True
    name: str
    commitment: str

    def tell(self) -> str:
        return f"The hash of the key to {self.name}'s dice is {self.commitment}."


class KeyShown(PowerEvent, tag="key_shown"):
    routine = True
    turn: Turn
    key: str

    def tell(self) -> str:
        return f"The key to its own dice in {self.turn} was {self.key}."


class KeysPublished(PublicEvent, tag="keys_published"):
    """Once a battle has ended, each side can check the rolls that were made against it."""

    routine = True
    is_input = True
    keys: tuple[str, ...]

    def tell(self) -> str:
        return "The battle is over, so the keys to every side's dice were published."


AnyRolled = Rolled | RolledInSecret | RolledFor
