"""War in a campaign: relations between powers, what they sight of each other, and the link to a battle."""

from typing import Literal

from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure
from turnwright.common.wording import listed
from turnwright.events.base import GmEvent, PowerEvent, PublicEvent, Value

Relation = Literal["war", "peace", "alliance"]
RELATIONS: tuple[Relation, ...] = ("war", "peace", "alliance")  # from the worst to the best
Stance = Literal["attack", "hold", "withdraw"]
STANCES: tuple[Stance, ...] = ("attack", "hold", "withdraw")


class RelationChanged(PublicEvent, tag="relation_changed"):
    powers: tuple[str, str]
    relation: Relation
    one_sided: bool = False  # it is the doing of the first alone

    def tell(self) -> str:
        one, other = self.powers
        if self.one_sided:
            return (
                f"{one} {'declared war on' if self.relation == 'war' else 'ended its alliance with'} {other}."
            )
        return (
            f"{one} and {other} are now {'allies' if self.relation == 'alliance' else f'at {self.relation}'}."
        )


class RelationSought(PowerEvent, tag="relation_sought"):
    other: str
    relation: Relation | None = None

    def tell(self) -> str:
        if self.relation is None:
            return f"The offer to {self.other} was withdrawn."
        return f"Sought {self.relation} with {self.other}."


class OfferHeard(PowerEvent, tag="offer_heard"):
    other: str
    relation: Relation | None = None

    def tell(self) -> str:
        if self.relation is None:
            return f"{self.other} withdrew its offer."
        return (
            f"{self.other} offers {self.relation}. To agree, write `offer {self.relation} to {self.other}`."
        )


class TalksEnded(PowerEvent, tag="talks_ended"):
    routine = True
    other: str

    def tell(self) -> str:
        return f"No offer now stands to or from {self.other}."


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
        return f"Sighted {seen.force} ({seen.power}) at {seen.place}, in batches: {seen.strength}."


class ForceHeld(PowerEvent, tag="force_held"):
    force: str
    battle: str

    def tell(self) -> str:
        return f"{self.force} is held in battle."


class ForceReleased(PowerEvent, tag="force_released"):
    force: str
    battle: str

    def tell(self) -> str:
        return f"{self.force} is out of the battle, and takes orders again."


class Fighter(Value):
    """A batch as it went into a battle."""

    id: str
    design: str
    units: int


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


class BattleSettled(GmEvent, tag="battle_settled"):
    """A battle's result as the GM let it stand, in GM's orders. With none, the battle was called off."""

    is_input = True
    battle: str
    head: str
    text: str = ""
    lenient: bool = False  # it was replayed, and the lines that no longer apply are passed over

    def tell(self) -> str:
        return f"The battle {self.battle} was " + (f"settled:\n{self.text}" if self.text else "called off.")
