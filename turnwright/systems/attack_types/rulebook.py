"""The shape of `rulebook.toml`, which says what each setting means."""

from typing import Annotated, Literal

from msgspec import Meta

from turnwright.battles.figures import Die, Positive, Whole
from turnwright.battles.state import BattleRules
from turnwright.projections.rulebook import Settings

AttackType = Literal["A", "B", "C", "D", "E", "F", "AOE"]
Rolls = Annotated[int, Meta(ge=1, le=20)]
Rating = Annotated[int, Meta(ge=0, le=1_000_000)]


class Movement(Settings):
    speed: Whole
    engaged: Whole


class AttackRoll(Settings):
    die: Die


class RollsByType(Settings):
    A: Rolls
    B: Rolls
    C: Rolls
    D: Rolls
    E: Rolls
    F: Rolls


class Burst(Settings):
    ammo: Positive
    die: Annotated[int, Meta(ge=2, le=20)]
    less: Whole


class Flotto(Settings):
    types: tuple[Literal["A", "B", "C", "D", "E", "F"], ...]


class AreaRules(Settings):
    ar: Rating
    scatter: Annotated[int, Meta(ge=2, le=100)]


class Rules(BattleRules, kw_only=True):
    movement: Movement
    attack: AttackRoll
    rolls: RollsByType
    burst: Burst
    flotto: Flotto
    area: AreaRules
