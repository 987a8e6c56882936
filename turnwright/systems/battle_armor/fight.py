"""A round of battle armor: what each unit has done so far, and how things stood as the phase began."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from turnwright.battles.combat import Combat, Round, shows
from turnwright.battles.events import Point
from turnwright.battles.geometry import straight_line
from turnwright.battles.state import BattleContext
from turnwright.common.numbers import divide_up
from turnwright.systems.battle_armor.anatomy import Location
from turnwright.systems.battle_armor.fitness import Gait
from turnwright.systems.battle_armor.rulebook import Rules
from turnwright.systems.battle_armor.units import Fighter, Mech, Squad


@dataclass
class Deeds:
    """One unit's round so far."""

    gait: Gait | None = None
    hexes: int = 0  # between where it began and where it is
    spent: int = 0  # of its speed, which standing up and dropping use too
    move: str = ""  # the move that it has made, in the past tense, as are the next two
    climb: str = ""
    blow: str = ""
    first_target: str = ""
    tried_to_stand: bool = False
    leg_attacked: bool = False
    unbalanced: str = ""  # why it must roll to keep its feet when the phase ends


class Rolled(NamedTuple):
    total: int
    words: str


class Fight(Round[Fighter]):
    rules: Rules

    def __init__(self, combat: Combat[Fighter], context: BattleContext, blind: bool) -> None:
        super().__init__(combat, context, blind)
        self.deeds: dict[str, Deeds] = defaultdict(Deeds)
        self.fired: dict[str, Counter[str]] = defaultdict(Counter)  # by unit, then by weapon
        self.limbs_used: set[tuple[str, Location]] = set()
        self.outset = dict(self.units)

    def mech(self, name: str) -> Mech:
        unit = self.units[name]
        assert isinstance(unit, Mech)
        return unit

    def squad(self, name: str) -> Squad:
        unit = self.units[name]
        assert isinstance(unit, Squad)
        return unit

    def begin_phase(self) -> None:
        """Attacks are made at once, so each is made by its unit as `outset` has it."""
        self.outset = dict(self.units)

    def swarmers(self, mech: str, at_outset: bool = False) -> Squad | None:
        units = (self.outset if at_outset else self.units).values()
        return next((each for each in units if isinstance(each, Squad) and each.host == mech), None)

    def hexes(self, a: Point, b: Point) -> int:
        return divide_up(straight_line(a, b), self.rules.field.hex)

    def in_contact(self, a: Point, b: Point) -> bool:
        return straight_line(a, b) <= self.rules.field.contact

    def throw(self, unit: str, what: str, count: int = 2, sides: int = 6) -> Rolled:
        faces = self.roll(unit, what, count, sides)
        total = f" = {sum(faces)}" if count > 1 else ""
        return Rolled(sum(faces), shows(faces, sides) + total)
