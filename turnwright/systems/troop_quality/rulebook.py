"""The shape of `rulebook.toml`, which says what each setting means."""

from decimal import Decimal
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from turnwright.battles.figures import Die, Positive, Share, Whole
from turnwright.battles.state import BattleRules
from turnwright.common.quantities import Signed
from turnwright.projections.rulebook import Settings

Level = Literal["green", "trained", "regular", "experienced", "veteran", "elite"]
Leader = Literal["commander", "commissar", "leaders", "supreme"]

LEVELS: tuple[Level, ...] = get_args(Level)
LEADERS: tuple[Leader, ...] = get_args(Leader)


class Levels(Settings):
    green: Signed
    trained: Signed
    regular: Signed
    experienced: Signed
    veteran: Signed
    elite: Signed


class Removal(Settings):
    die: Die
    summed: bool


class Supreme(Settings):
    reach: Whole
    rallies: Whole
    quality: Level


class Special(Settings):
    levels: Whole
    move: Whole


class Mixed(Settings):
    share: Annotated[Decimal, Meta(extra={"ge": Decimal("0.501"), "le": 1})]
    otherwise: Literal["reached", "lowest"]


class Price(Settings):
    upgrade: Share
    downgrade: Share
    compounded: bool


class Doctrine(Settings):
    pressed: Positive


class Troops(Settings):
    quality: Level
    led: dict[Leader, Level] = field(default_factory=dict)


class Rules(BattleRules, kw_only=True):
    levels: Levels
    removal: Removal
    supreme: Supreme
    special: Special
    mixed: Mixed
    price: Price
    doctrine: Doctrine
    troops: dict[str, Troops]
