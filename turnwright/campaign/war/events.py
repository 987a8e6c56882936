"""What powers sight of each other, and the link from a campaign to a battle."""

from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure
from turnwright.common.wording import listed
from turnwright.events.base import GmEvent, PowerEvent, Value


class Presence(Value):
    """What others can see of a force."""

    power: str
    force: str
    place: str | None  # none while it is between places
    batches: dict[str, int]  # by unit type

    @property
    def strength(self) -> str:
        return listed(f"{figure(count)} × {kind}" for kind, count in self.batches.items())


class Sighted(PowerEvent, tag="sighted"):
    seen: Presence
    turn: Turn

    def tell(self) -> str:
        seen = self.seen
        return f"Sighted {seen.force} ({seen.power}) at {seen.place}: {seen.strength}."


class Fighter(Value):
    """A batch as it went into a battle."""

    id: str
    design: str
    units: int
    damage: int = 0  # the percentage of one of those that was already gone


class Party(Value):
    """A force in a battle, with the batch that each of its units there stands for."""

    power: str
    force: str
    batches: dict[str, Fighter]  # by unit


class BattleJoined(GmEvent, tag="battle_joined"):
    """A battle is a game of its own. `head` is the hash of its log as it was joined."""

    is_input = True
    battle: str
    head: str
    sides: dict[str, str]  # by power
    place: str = ""
    parties: tuple[Party, ...] = ()

    def tell(self) -> str:
        return f"The battle {self.battle} was joined at {self.place}, by {listed(self.sides)}."


class Ending(Value):
    winner: str | None = None  # a side
    is_broken_off: bool = False


class BattleSettled(GmEvent, tag="battle_settled"):
    """A battle's result as the GM let it stand, in GM's orders. With none, the battle was called off."""

    is_input = True
    battle: str
    head: str
    text: str = ""
    lenient: bool = False  # it was replayed, and the lines that no longer apply are passed over
    ending: Ending | None = None  # for the news. A result that 0.1.0 recorded has none.

    def tell(self) -> str:
        return f"The battle {self.battle} was " + (f"settled:\n{self.text}" if self.text else "called off.")


class BattlesCalled(GmEvent, tag="battles_called"):
    """Enemies who are at these places after a turn's movement fight then, with no more work for the GM."""

    is_input = True

    turn: Turn
    places: tuple[str, ...]

    def tell(self) -> str:
        return f"The GM had the enemies at {listed(self.places)} fight in {self.turn}."
