"""The state of an After Ether game."""

from decimal import Decimal
from typing import Any

from msgspec import Struct, field

from turnwright.campaign.forces import state as forces
from turnwright.campaign.map.state import MapWorld
from turnwright.processors.context import GameContext
from turnwright.projections.state import Power, only
from turnwright.projections.view import GameView
from turnwright.systems.after_ether.events import Design, Enchantment, Npc, Purchase
from turnwright.systems.after_ether.rulebook import IDLE, Rules


class Galaxy(MapWorld):
    npcs: dict[str, Npc] = field(default_factory=dict)

    def public_names(self) -> list[str]:
        return [*super().public_names(), *self.npcs]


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


class Nation(Power):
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


EtherView = GameView[Galaxy, Nation, Rules]
EtherContext = GameContext[Galaxy, Nation, Rules]
