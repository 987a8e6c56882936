"""Squads and 'Mechs, as events carry them."""

from typing import Self

from msgspec.structs import replace

from turnwright.battles.events import Unit
from turnwright.events.base import Value
from turnwright.systems.battle_armor.anatomy import ARM_OF, LEGS, REAR, Location, Plate


class Squad(Unit, kw_only=True, tag="squad"):
    weapon: str
    gunnery: int
    suit: int  # what a fresh trooper can take
    suits: tuple[int, ...]  # what each trooper can still take
    salvos: int
    damage: int = 0
    swarming: str | None = None
    anti_mech: int | None = None  # its skill, if it is not left to the rulebook

    @property
    def host(self) -> str | None:
        """The 'Mech that it is swarming, while it is in the battle."""
        return None if self.out else self.swarming

    @property
    def living(self) -> list[int]:
        """The troopers' numbers, from 1."""
        return [number for number, left in enumerate(self.suits, 1) if left]

    @property
    def troopers(self) -> int:
        return len(self.living)

    def with_suit(self, number: int, left: int) -> Self:
        return replace(self, suits=(*self.suits[: number - 1], left, *self.suits[number:]))


class Part(Value):
    """A weapon or a component, and where it is."""

    name: str
    location: Location

    def __str__(self) -> str:
        return f"{self.name} ({self.location})"


class Mech(Unit, kw_only=True, tag="mech"):
    tons: int
    gunnery: int
    piloting: int
    walk: int
    jump: int = 0
    armor: dict[Plate, int]
    structure: dict[Location, int]
    weapons: tuple[Part, ...] = ()  # those that still work
    criticals: tuple[Part, ...] = ()  # what critical hits have wrecked
    facing: str | None = None
    prone: bool = False
    damage: int = 0

    def has(self, location: Location) -> bool:
        return self.structure[location] > 0

    @property
    def legs(self) -> list[Location]:
        return [leg for leg in LEGS if self.has(leg)]

    def losing(self, location: Location) -> Self:
        """Without a location and all that is on it, which for a side torso includes its arm."""
        bare = replace(
            self,
            armor=self.armor | {location: 0, REAR.get(location, location): 0},
            structure=self.structure | {location: 0},
            weapons=tuple(weapon for weapon in self.weapons if weapon.location != location),
        )
        return bare.losing(ARM_OF[location]) if location in ARM_OF else bare


Fighter = Squad | Mech
