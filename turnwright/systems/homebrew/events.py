"""The events of a GM's own game."""

from decimal import Decimal

from turnwright.campaign.forces.events import BatchDesign
from turnwright.common.numbers import figure
from turnwright.events.base import GmEvent, PowerEvent, PublicEvent
from turnwright.events.figures import Modifier
from turnwright.events.rolls import Throw, throws_in_words


class Design(BatchDesign):
    """An item. It comes one at a time, and others know it by its own name."""

    name: str

    @property
    def kind(self) -> str:
        return self.name


def so_many(count: int | Decimal, item: str) -> str:
    return item if count == 1 else f"{figure(count)} × {item}"


class DiceThrown(PowerEvent, tag="homebrew.dice_thrown"):
    routine = True
    rolls: tuple[Throw, ...]

    def tell(self) -> str:
        return f"{throws_in_words(self.rolls)}."


class DiceThrownInSecret(GmEvent, tag="homebrew.dice_thrown_in_secret"):
    routine = True
    rolls: tuple[Throw, ...]

    def tell(self) -> str:
        return f"{throws_in_words(self.rolls)}."


class SecretModifierAdded(GmEvent, tag="homebrew.secret_modifier_added"):
    name: str
    modifier: Modifier

    def tell(self) -> str:
        return f"{self.name}: {self.modifier.tell()}"


class SecretModifierEnded(GmEvent, tag="homebrew.secret_modifier_ended"):
    name: str
    modifier: Modifier

    def tell(self) -> str:
        return f"{self.name}: a modifier ended: {self.modifier}."


class ItemsWonOrLost(PowerEvent, tag="homebrew.items_won_or_lost"):
    """It only tells of them: other events change the books."""

    item: str
    by: int
    memo: str

    def tell(self) -> str:
        return f"{'Gained' if self.by > 0 else 'Lost'} {so_many(abs(self.by), self.item)} ({self.memo})."


class ItemKnown(PowerEvent, tag="homebrew.item_known"):
    routine = True
    item: str

    def tell(self) -> str:
        return f"{self.item} was entered in the books."


class Delivered(PowerEvent, tag="homebrew.delivered"):
    item: str
    count: int
    sender: str | None = None

    def tell(self) -> str:
        return f"{f'From {self.sender}' if self.sender else 'Finished'}: {so_many(self.count, self.item)}."


class ItemsSent(PowerEvent, tag="homebrew.items_sent"):
    item: str
    count: int
    to: str

    def tell(self) -> str:
        return f"Sent {so_many(self.count, self.item)} to {self.to}."


class TraitGained(PowerEvent, tag="homebrew.trait_gained"):
    trait: str

    def tell(self) -> str:
        return f"Gained the trait {self.trait}."


class TraitLost(PowerEvent, tag="homebrew.trait_lost"):
    trait: str

    def tell(self) -> str:
        return f"Lost the trait {self.trait}."


class BuildingsChanged(PowerEvent, tag="homebrew.buildings_changed"):
    place: str
    item: str
    by: int

    def tell(self) -> str:
        return f"{self.place} {'gained' if self.by > 0 else 'lost'} {so_many(abs(self.by), self.item)}."


class Befell(PowerEvent, tag="homebrew.befell"):
    """What an event table brought."""

    table: str
    result: str
    text: str = ""
    effects: str = ""

    def tell(self) -> str:
        return " ".join(filter(None, [f"{self.table}: {self.result}.", self.text, self.effects]))


class BefellInPublic(PublicEvent, tag="homebrew.befell_in_public"):
    name: str
    table: str
    result: str

    def tell(self) -> str:
        return f"{self.table} in {self.name}: {self.result}."
