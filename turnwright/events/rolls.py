"""Rolls of the turn's committed dice, the GM's own for story events, and the keys to each power's dice."""

from collections.abc import Iterable

from turnwright.common.calendar import Turn
from turnwright.common.dice_pools import DiceSum, Pool, Term, read_sum
from turnwright.common.wording import listed
from turnwright.events.base import PUBLIC, GmEvent, PowerEvent, PublicEvent, Value


class Throw(Value):
    """One throw of committed dice by a processor, or of real dice whose faces were then entered."""

    purpose: str
    sides: int
    faces: tuple[int, ...]
    entered_for: str | None = None
    dice_of: str = PUBLIC  # the audience whose dice they are
    notation: str = ""  # such as `4d6kh3`, unless the faces are simply added up

    @property
    def pool(self) -> Pool:
        return read_sum(self.notation).terms[0].pool if self.notation else Pool(len(self.faces), self.sides)


def throws_in_words(throws: Iterable[Throw]) -> str:
    return listed(f"{each.pool} for {each.purpose} shows {each.pool.shown(each.faces)}" for each in throws)


class Roll(Value):
    """A story roll, on the dice of whoever is shown it. Their seed or key gives `faces` from `purpose`."""

    purpose: str
    sides: int
    faces: tuple[int, ...]  # of its first pool
    bonus: int
    label: str
    notation: str = ""  # such as `2d6+1d4-1`, unless it is one plain pool and the bonus
    later: tuple[Throw, ...] = ()  # its other pools

    @property
    def dice(self) -> DiceSum:
        if self.notation:
            return read_sum(self.notation)
        return DiceSum((Term(1, Pool(len(self.faces), self.sides)),), self.bonus)

    @property
    def throws(self) -> "tuple[Roll | Throw, ...]":
        return (self, *self.later)

    @property
    def total(self) -> int:
        thrown = zip(self.dice.terms, self.throws, strict=True)
        return sum(factor * pool.total(each.faces) for (factor, pool), each in thrown) + self.bonus

    def __str__(self) -> str:
        thrown = zip(self.dice.terms, self.throws, strict=True)
        shown = " and ".join(term.pool.shown(each.faces) for term, each in thrown)
        title = self.purpose[0].upper() + self.purpose[1:]
        return f"{title}, {self.label}: {self.dice} shows {shown}, making {self.total}."


def purpose_of_pool(purpose: str, number: int) -> str:
    """Each pool of a story roll has a purpose of its own. They count from 1."""
    return purpose if number == 1 else f"{purpose}, pool {number}"


class RollCalled(GmEvent, tag="roll_called"):
    is_input = True
    dice: int
    sides: int
    bonus: int
    label: str
    secret: bool = False
    witness: str | None = None  # the one power that sees a secret roll
    notation: str = ""  # the whole roll, unless `dice`, `sides` and `bonus` say it all

    @classmethod
    def of(cls, dice: DiceSum, label: str, secret: bool, witness: str | None) -> "RollCalled":
        first, notation = dice.terms[0].pool, "" if dice.is_plain else str(dice)
        return cls(first.number, first.sides, dice.bonus, label, secret, witness, notation)

    @property
    def pools(self) -> list[Pool]:
        if self.notation:
            return [term.pool for term in read_sum(self.notation).terms]
        return [Pool(self.dice, self.sides)]

    def tell(self) -> str:
        return f"The GM called for {self.notation or self.pools[0]}: {self.label}"


class Rolled(PublicEvent, tag="rolled"):
    roll: Roll

    def tell(self) -> str:
        return str(self.roll)


class RollHidden(PublicEvent, tag="roll_hidden"):
    """Tells everyone that a secret roll was made. Rolls are keyed by number, so none may go uncounted."""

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
