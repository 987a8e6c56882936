"""A mob, as events carry it."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from turnwright.battles.events import Point, Unit
from turnwright.events.base import Value

E_SCALE = "E-Scale"


class Condition(Value):
    """A lasting effect. It names no unit that caused it, which its bearer's side may not have seen."""

    name: str
    until: int | None = None  # the round with which it ends
    turn: int | None = None  # the turn of that round at which it ends sooner
    amount: int = 0
    side: str | None = None  # whose benefit it is
    point: Point | None = None
    about: str | None = None  # an enemy that its bearer has attacked
    hidden: bool = False  # enemies cannot tell

    def __str__(self) -> str:
        return self.name


class EScaleAttack(Value):
    damage: str
    range: int
    penetration: int = 0
    blast: int = 0
    skill: int = 100


class StatBlock(Value):
    ap: int
    toughness: int
    ats: int
    deflection: int
    speed: int
    vision: int
    strength: int
    intelligence: int
    attacks: dict[str, EScaleAttack]


class Mob(Unit, kw_only=True):
    """An E-Scale unit is one too, with a stat block, and its wounds for its power."""

    type: str
    power: int
    full: int
    morale: int
    shock: int = 0
    officer: str | None = None
    leadership: int = 0
    rank: int = 0  # its officer's place in the order of the round
    rolls_initiative: bool = False  # that place is still to be rolled for
    loadout: str | None = None
    carrier: str | None = None
    damage_bonus: int = 0
    armor_bonus: int = 0
    speed: int | None = None  # in place of its type's. At 0 it is immobile.
    range: int | None = None
    targets: dict[str, int] | None = None  # the only kinds that it can hit, each with a percentage of damage
    ordnance: int | None = None  # its attacks left against mobs outside its own element
    umbral: bool = False
    size: int = 0  # of one of its units, only to tell larger from smaller
    firepower: int = 0  # a percentage, which makes it a massed mob
    terms: int = 0  # the percentage that its side rolled for massed mobs, or 0 before that roll
    wear: int = 0  # hundredths of a point of power that it has lost
    block: StatBlock | None = None
    origin: str = ""  # what it stands for in a campaign
    spent: int = 0  # power that comes back after the battle
    uses: dict[str, int] = field(default_factory=dict)
    conditions: tuple[Condition, ...] = ()

    @property
    def is_massed(self) -> bool:
        return self.firepower > 0

    @property
    def is_immobile(self) -> bool:
        return self.speed == 0

    @property
    def hundredths(self) -> int:
        """Its power, exactly."""
        return max(self.power * 100 - self.wear, 0)

    def as_seen(self) -> Self:
        return replace(
            self,
            full=self.power,
            officer=None,
            leadership=0,
            rank=0,
            rolls_initiative=False,
            loadout=None,
            carrier=None,
            origin="",
            spent=0,
            uses={},
            conditions=tuple(each for each in self.conditions if not each.hidden),
        )

    def under(self, name: str) -> list[Condition]:
        return [each for each in self.conditions if each.name == name]

    def plus(self, condition: Condition, stacks: bool = False) -> Self:
        kept = (
            each
            for each in self.conditions
            if stacks or (each.name, each.side) != (condition.name, condition.side)
        )
        return replace(self, conditions=(*kept, condition))

    def minus(self, *names: str) -> Self:
        return replace(self, conditions=tuple(each for each in self.conditions if each.name not in names))

    def without(self, *ended: Condition) -> Self:
        kept = tuple(each for each in self.conditions if each not in ended)
        return replace(self, conditions=kept)

    def losing(self, power: int) -> Self:
        left = max(self.power - power, 0)
        return replace(self, power=left, out=self.out if left else "destroyed")

    def using(self, name: str) -> Self:
        return replace(self, uses=self.uses | {name: self.uses.get(name, 0) + 1})
