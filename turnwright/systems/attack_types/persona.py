"""A persona and its weapons, and what follows from their figures."""

from typing import Literal, Self

from msgspec.structs import replace

from turnwright.battles.events import Unit
from turnwright.common import names
from turnwright.common.dice_notation import Dice, read_dice
from turnwright.common.problems import Refusal
from turnwright.events.base import Value
from turnwright.systems.attack_types.rulebook import AttackType, Rules

Family = Literal["anthro", "alien", "robot"]

MOST = 1_000_000  # hit points, or rounds of ammunition


class Weapon(Value):
    name: str
    type: AttackType
    damage: str
    bonus: int = 0
    max_roll: int | None = None
    range: int | None = None
    radius: int = 0
    attacks: int | None = None  # an alien's or a robot's own number of rolls
    ammo: int | None = None

    def reaches(self, hexes: int) -> bool:
        return self.range is None or hexes <= self.range

    def score(self, face: int) -> int:
        return face + self.bonus if self.max_roll is None else min(face + self.bonus, self.max_roll)

    def chance(self, ar: int, rules: Rules) -> float:
        """That one attack roll wins."""
        die = rules.attack.die
        return 0 if self.score(die) < ar else min(die + self.bonus - ar + 1, die) / die

    def rolls(self, rules: Rules) -> int:
        """How many attack rolls it can make now."""
        usual: int = 1 if self.type == "AOE" else self.attacks or getattr(rules.rolls, self.type)
        if self.ammo is None:
            return usual
        return usual * (self.ammo >= rules.burst.ammo) if self.type == "F" else min(usual, self.ammo)

    def ammo_used(self, rules: Rules) -> int:
        return rules.burst.ammo if self.type == "F" else self.rolls(rules)


class Persona(Unit, kw_only=True):
    hp: int
    ar: int
    family: Family = "anthro"
    vocation: str = ""
    skills: tuple[str, ...] = ()
    speed: int | None = None  # if not the rulebook's
    weapons: tuple[Weapon, ...] = ()

    @property
    def can_spread(self) -> bool:
        return names.key(self.vocation) == "mercenary" and names.same("flotto", self.skills) is not None

    def pace(self, rules: Rules) -> int:
        return rules.movement.speed if self.speed is None else self.speed

    def as_seen(self) -> Self:
        return replace(self, weapons=tuple(replace(each, ammo=None) for each in self.weapons))

    def with_hp(self, hp: int) -> Self:
        return replace(self, hp=max(hp, 0)).wrecked(hp <= 0)

    def loaded(self, weapon: Weapon, ammo: int) -> Self:
        weapons = (replace(each, ammo=ammo) if each.name == weapon.name else each for each in self.weapons)
        return replace(self, weapons=tuple(weapons))


def read_damage(text: str) -> Dice:
    """Damage is dice, or a plain number."""
    if not text.strip().isdecimal():
        return read_dice(text)
    if len(text) > len(str(MOST)) or int(text) > MOST:
        raise Refusal(f"damage is at most {MOST:,}")
    return Dice(0, 0, int(text))
