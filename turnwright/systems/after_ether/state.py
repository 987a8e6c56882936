"""The state of an After Ether game."""

from decimal import Decimal
from typing import Any, Self

from msgspec import Struct, field

from turnwright.campaign.forces import state as forces
from turnwright.campaign.forces.batches import free_name
from turnwright.campaign.map.state import MapWorld
from turnwright.common.numbers import ZERO
from turnwright.events.succession import Renaming
from turnwright.processors.context import GameContext
from turnwright.projections.estate import Estate, move
from turnwright.projections.state import Power, only
from turnwright.projections.view import GameView
from turnwright.systems.after_ether.events import Design, Enchantment, Npc, Purchase
from turnwright.systems.after_ether.rulebook import IDLE, MARKS, Rules


class Galaxy(MapWorld):
    npcs: dict[str, Npc] = field(default_factory=dict)

    def public_names(self) -> list[str]:
        return [*super().public_names(), *self.npcs]

    def unplayed_names(self) -> list[str]:
        return [*super().unplayed_names(), *self.npcs]


class Batch(forces.Batch):
    public = (*forces.Batch.public, "enchantments")

    enchantments: tuple[Enchantment, ...] = ()


class Force(forces.Force[Batch]):
    public = (*forces.Force.public, "tempo", "rate")

    tempo: str = IDLE
    rate: int = 0


class Expansion(Struct):
    purchases: list[Purchase] = field(default_factory=list)
    paid: int = 0

    @property
    def points(self) -> int:
        return sum(purchase.points for purchase in self.purchases)

    @property
    def flat(self) -> bool:
        return any(purchase.flat for purchase in self.purchases)


class Military(forces.Military[Batch, Force, Design]):
    batch_type, force_type, builds_with = Batch, Force, "ip"

    def bases(self, power: Power) -> list[str]:
        return [place for place, points in power.group("bases").items() if points]

    def likenesses(self) -> dict[str, object]:
        return {name: design.blueprint for name, design in self.designs.items()}


class Nation(Power):
    sparse = ("bases.",)

    military: Military = field(default_factory=Military)
    traits: list[str] = field(default_factory=list)
    casters: dict[str, int] = field(default_factory=dict)

    year: int | None = None  # the one that it has begun and not ended
    year_start: dict[str, Decimal] = field(default_factory=dict)
    token_used: bool = False
    expansion: dict[str, Expansion] = field(default_factory=dict)
    meta_actions: dict[str, str] = field(default_factory=dict)  # this year's targets, by action

    cast: dict[str, int] = field(default_factory=dict)  # this quarter's enchantments, by caster

    def public_fields(self) -> dict[str, Any]:
        """Open books show the points that were bought, and not where a base is to be."""
        expansion = {
            area: Expansion(
                [only(each, "points", "list_price", "flat", "mark") for each in bought.purchases], bought.paid
            )
            for area, bought in self.expansion.items()
        }
        return super().public_fields() | {
            "traits": self.traits,
            "casters": self.casters,
            "year": self.year,
            "year_start": self.year_start,
            "token_used": self.token_used,
            "expansion": expansion,
        }

    def own_names(self) -> list[str]:
        return [*super().own_names(), *self.casters]

    def rename(self, renaming: Renaming) -> None:
        super().rename(renaming)
        self.meta_actions = {action: renaming(target) for action, target in self.meta_actions.items()}

    def portion(self, path: str, estate: Estate) -> Decimal | None:
        group, _, place = path.partition(".")
        if group == "bases":
            return self[path] if estate.has(place) else ZERO
        if group in ("ratings", "ip_owed", *MARKS):
            return estate.part_of(self[path])
        return super().portion(path, estate)

    def bequeath(self, heir: Self, estate: Estate) -> None:
        super().bequeath(heir, estate)
        for area, rating in self.year_start.items():
            move(area, estate.part_of(rating), self.year_start, heir.year_start)
        if not estate.is_whole:
            heir.traits, heir.year, heir.token_used = list(self.traits), self.year, self.token_used
            return
        for area, bought in self.expansion.items():
            expansion = heir.expansion.setdefault(area, Expansion())
            expansion.purchases += bought.purchases
            expansion.paid += bought.paid
        for caster, level in self.casters.items():
            heir.casters[free_name(caster, heir.casters)] = level
        self.expansion, self.casters = {}, {}


EtherView = GameView[Galaxy, Nation, Rules]
EtherContext = GameContext[Galaxy, Nation, Rules]
