"""War in a campaign: relations between powers, what they sight of each other, and the link to a battle."""

from turnwright.common.numbers import listed
from turnwright.events.base import GmEvent, Value


class Party(Value):
    """A force in a battle, with the batch that each of its units there stands for."""

    power: str
    force: str
    batches: dict[str, str]  # by unit


class BattleJoined(GmEvent, tag="battle_joined"):
    """A battle is a game of its own. `head` is the hash of its log as it was opened."""

    is_input = True
    battle: str
    head: str
    sides: dict[str, str]  # by power
    place: str = ""
    parties: tuple[Party, ...] = ()

    def tell(self) -> str:
        return f"The battle {self.battle} was joined at {self.place}, by {listed(self.sides)}."


class BattleSettled(GmEvent, tag="battle_settled"):
    """A battle's result as the GM let it stand, in GM's orders. With none, the battle was called off."""

    is_input = True
    battle: str
    head: str
    text: str = ""

    def tell(self) -> str:
        return f"The battle {self.battle} was " + (f"settled:\n{self.text}" if self.text else "called off.")
