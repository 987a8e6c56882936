"""The shape of `rulebook.toml`, which says what each setting means."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from turnwright.battles.figures import Positive, Whole
from turnwright.battles.state import BattleRules
from turnwright.common import names
from turnwright.common.dice_notation import read_dice
from turnwright.common.problems import Refusal
from turnwright.projections.rulebook import Fault, Settings
from turnwright.projections.settings import Path
from turnwright.systems.battle_armor.anatomy import Location, Plate

Modifier = Annotated[int, Meta(ge=-20, le=20)]
Skill = Annotated[int, Meta(ge=0, le=12)]
Hexes = Annotated[int, Meta(ge=0, le=50)]
Span = Annotated[int, Meta(ge=1, le=12)]  # inches
Count = Annotated[int, Meta(ge=0, le=100)]
Row = Annotated[tuple[Plate, ...], Meta(min_length=11, max_length=11)]  # by 2d6
Counts = Annotated[tuple[Count, ...], Meta(min_length=11, max_length=11)]  # by 2d6


class FieldRules(Settings):
    hex: Span
    contact: Span
    too_close: Whole


class SquadRules(Settings):
    troopers: Annotated[int, Meta(ge=1, le=6)]  # a die picks among them
    armor: Positive
    walk: Hexes
    jump: Hexes
    weapons: Annotated[tuple[str, ...], Meta(min_length=1)]
    launcher: str
    salvos: Whole
    body: Whole = 0  # what a trooper can take once the armor is gone
    anti_mech: Skill = 3


class MechRules(Settings):
    walk: Hexes
    piloting: Skill
    armor: Count
    head_armor: Whole
    rear_share: Annotated[Decimal, Meta(extra={"ge": 0, "le": 1})]
    head_structure: Positive
    weapons: Count


class Movement(Settings):
    stand: Hexes
    drop: Hexes


class ToHit(Settings):
    gunnery: Skill
    range: tuple[Modifier, Modifier, Modifier]
    walked: Modifier
    ran: Modifier
    jumped: Modifier
    target_hexes: tuple[Positive, ...]
    target_jumped: Modifier
    target_squad: Modifier
    light_woods: Modifier
    heavy_woods: Modifier
    second_target: Modifier = 0


class Weapon(Settings):
    damage: Positive  # of each missile, if it has them
    range: tuple[Positive, Positive, Positive]
    minimum: Whole = 0
    missiles: Annotated[int, Meta(ge=1, le=40)] = 1
    group: Positive = 1
    also: tuple[str, ...] = ()


class Locations(Settings):
    front: Row
    left: Row
    right: Row
    swarm: Row
    punch: Annotated[tuple[Plate, ...], Meta(min_length=6, max_length=6)]
    critical_on: tuple[Skill, ...]


class Criticals(Settings):
    hits: Counts
    severs: Whole
    head: tuple[str, ...]
    centre: tuple[str, ...]
    side: tuple[str, ...]
    arm: tuple[str, ...]
    leg: tuple[str, ...]

    def components(self, location: Location) -> tuple[str, ...]:
        by_kind = {"H": self.head, "T": self.side, "A": self.arm, "L": self.leg}
        return self.centre if location == "CT" else by_kind[location[-1]]


class Component(Settings):
    """What it does to a 'Mech to have one wrecked."""

    piloting: Count = 0
    shots: Count = 0
    blows: Count = 0
    slows: Hexes = 0
    destroys: Positive | None = None
    topples: Positive | None = None
    aim: Count = 0  # added to all its shots, wherever the weapon is
    blinds: Positive | None = None
    joint: bool = False


class Climb(Settings):
    base: Modifier
    short_handed: tuple[Modifier, ...]  # by troopers left, from one


class LegAttackRules(Climb):
    damage: Positive


class SwarmRules(Climb):
    struck_on: Annotated[int, Meta(ge=1, le=7)]
    struck_on_torso_only: bool


class Shaking(Settings):
    scrape: Modifier
    jump: Modifier
    jump_damage: str
    drop: Modifier
    drop_damage: str
    falls_dislodge: bool


class Blows(Settings):
    punch: Modifier
    punch_tons: Positive
    kick: Modifier
    kick_tons: Positive
    need_joints: bool = False


class Falls(Settings):
    tons: Positive
    group: Positive
    lost_leg: Count
    after_damage: Whole
    after_criticals: bool
    after_kicks: bool
    damaged: Modifier = 0


class Prone(Settings):
    attacker: Modifier
    target_near: Modifier
    target_far: Modifier


class Doctrine(Settings):
    worth_trying: Skill


class Rules(BattleRules, kw_only=True):
    field: FieldRules
    squad: SquadRules
    mech: MechRules
    structure: dict[str, tuple[Positive, Positive, Positive, Positive]]  # by tons
    movement: Movement
    to_hit: ToHit
    weapons: dict[str, Weapon]
    cluster: dict[str, Counts]  # by shots
    locations: Locations
    criticals: Criticals
    components: dict[str, Component]
    leg_attack: LegAttackRules
    swarm: SwarmRules
    shaking: Shaking
    blows: Blows
    falls: Falls
    prone: Prone
    doctrine: Doctrine

    def weapons_called(self, text: str) -> list[str]:
        """The weapons that a name may mean, whatever its spaces and marks: `AC20`, `srm-2`, `lasers`."""
        for wanted in (_squeezed(text), _squeezed(text).removesuffix("s")):
            named = [name for name in self.weapons if _squeezed(name) == wanted]
            nicknamed = [name for name, each in self.weapons.items() if wanted in map(_squeezed, each.also)]
            if named or nicknamed:
                return named or nicknamed
        return []

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self._row_faults()
        yield from _unknown(("squad", "weapons"), self.squad.weapons, self.weapons)
        yield from _unknown(("squad", "launcher"), [self.squad.launcher], self.weapons)
        if self.squad.launcher in self.squad.weapons:
            yield ("squad", "launcher"), "it cannot also be one of the squad's weapons"
        for key in ("head", "centre", "side", "arm", "leg"):
            yield from _unknown(("criticals", key), getattr(self.criticals, key), self.components)
        for key in ("jump_damage", "drop_damage"):
            try:
                read_dice(getattr(self.shaking, key))
            except Refusal as refusal:
                yield ("shaking", key), str(refusal)

    def _row_faults(self) -> Iterator[Fault]:
        for table, rows in (("structure", self.structure), ("cluster", self.cluster)):
            for key in rows:
                if not re.fullmatch(r"[1-9][0-9]{0,2}", key):
                    yield (table, key), "a row is named by a whole number from 1 to 999"
                elif table == "cluster" and not all(1 <= each <= int(key) for each in rows[key]):
                    yield (table, key), f"each number must be from 1 to {key}"
        for name, weapon in self.weapons.items():
            if list(weapon.range) != sorted(weapon.range):
                yield ("weapons", name, "range"), "short, medium and long range come in that order"


@lru_cache(maxsize=256)
def _squeezed(name: str) -> str:
    return re.sub(r"^(?:the|its) |\W", "", names.key(name))


def _unknown(path: Path, named: Iterable[str], known: Iterable[str]) -> Iterator[Fault]:
    for name in dict.fromkeys(named):
        if name not in known:
            yield path, f"there is no {names.quoted(name)}{names.suggestion(name, known)}"
