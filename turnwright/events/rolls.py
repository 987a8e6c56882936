"""Rolls of the turn's committed dice, and the GM's own for story events."""

from turnwright.events.base import GmEvent, PowerEvent, PublicEvent, Value


class Roll(Value):
    """Anyone who has the turn's seed can work out `faces` from `purpose`, their number and `sides`."""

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
    """Dice that a processor rolled on the turn's seed, unless they were rolled at a table and entered."""

    purpose: str
    sides: int
    faces: tuple[int, ...]
    entered_for: str | None = None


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


AnyRolled = Rolled | RolledInSecret | RolledFor
