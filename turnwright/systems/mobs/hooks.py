"""The few places at which traits, tactics and conditions bend the rules. Each registers under its name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from msgspec import Struct

from turnwright.battles.events import Point
from turnwright.common.frozen import Frozen
from turnwright.processors.context import Events
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.rulebook import Quality, Target

F = TypeVar("F")


class Weapon(Struct, frozen=True):
    """What an attack is made with."""

    name: str
    dice: str
    penetration: int
    shock: int
    range: int
    least_range: int = 0
    blast: int = 0
    bonus: int = 0  # damage that a tactic adds
    qualities: tuple[Quality, ...] = ()
    against: tuple[Target, ...] = ()  # the only kinds that it can strike, if it is limited
    skill: int = 100


@dataclass
class Blow:
    """One attack on one target, which hooks add to before it is worked out."""

    attacker: Mob
    target: Mob
    weapon: Weapon
    point_blank: bool
    damage: dict[str, int] = field(default_factory=dict)
    armor: dict[str, int] = field(default_factory=dict)
    skill: dict[str, int] = field(default_factory=dict)
    deflection: dict[str, int] = field(default_factory=dict)
    rolled_twice: bool = False
    halved: bool = False
    pierced: str = ""  # what makes it ignore half the armour
    used_up: list[Condition] = field(default_factory=list)  # the target's conditions that it ends


class Reaction(Frozen):
    """Something that a move sets off, at one square of its path."""

    step: int
    happen: Callable[[], Events]
    evadable: bool = True


class Hook(Generic[F]):
    def __init__(self) -> None:
        self._pieces: dict[str, F] = {}

    def of(self, name: str) -> Callable[[F], F]:
        def register(piece: F) -> F:
            self._pieces[name] = piece
            return piece

        return register

    def at(self, fight: Fight, mob: Mob) -> list[F]:
        has = fight.pieces(mob)
        return [piece for name, piece in self._pieces.items() if name in has]

    def among(self, fight: Fight, mobs: Iterable[Mob]) -> list[tuple[Mob, F]]:
        pieces = self._pieces.items()
        return [(mob, piece) for mob in mobs for name, piece in pieces if name in fight.pieces(mob)]


ARMING = Hook[Callable[[Fight, Mob, Weapon], Weapon]]()  # every attack that a mob makes
DEFENDING = Hook[Callable[[Fight, Blow], None]]()  # the target's pieces
ATTACKING = Hook[Callable[[Fight, Blow], None]]()  # the attacker's, after those
ASSISTING = Hook[Callable[[Fight, Mob, Blow], None]]()  # those of each ally of the attacker
SHIELDING = Hook[Callable[[Fight, Mob, Mob, int], int]]()  # how much damage an ally takes in a mob's place
WATCHING = Hook[Callable[[Fight, Mob, Mob, list[Point]], Reaction | None]]()  # an enemy's move
TURN_BEGINS = Hook[Callable[[Fight, Mob], Events]]()
ROUND_ENDS = Hook[Callable[[Fight, Mob], Events]]()
