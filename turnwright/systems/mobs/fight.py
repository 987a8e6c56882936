"""A round of Mobs: what each mob is capable of just now, and what it has done so far."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from turnwright.battles.combat import Combat, Round
from turnwright.battles.geometry import squares_apart
from turnwright.battles.state import BattleContext
from turnwright.common import limits
from turnwright.common.frozen import Frozen
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.rulebook import LOADOUTS, SCALES, Distance, MobType, Row, Rules, ranked

INITIATIVE_DIE = 1000
_LEVELLED = ("Armor Plating", "Swarm", "Tough")  # a massed mob's power says all of its bulk

distance = squares_apart


class Profile(Frozen):
    """A type at some power: its row of the chart, and its traits and tactics with their ranks."""

    row: Row
    has: dict[str, int]


@lru_cache(maxsize=4096)
def profile(kind: MobType, power: int, loadout: str | None) -> Profile:
    rows = [row for row in kind.chart if row[0] <= max(power, 1)]
    has = dict.fromkeys(kind.traits, 0) | dict(ranked(row[4]) for row in rows if row[4])
    if loadout and "Special Loadout" in has:
        has[LOADOUTS[loadout]] = 0
    return Profile(rows[-1], has)


def profile_of(mob: Mob, rules: Rules) -> Profile:
    """A massed mob has the whole of its chart at any power."""
    if mob.block:
        return _E_SCALE
    kind = rules.types[mob.type]
    return _massed_profile(kind, mob.loadout) if mob.is_massed else profile(kind, mob.power, mob.loadout)


@lru_cache(maxsize=256)
def _massed_profile(kind: MobType, loadout: str | None) -> Profile:
    top = profile(kind, kind.chart[-1][0], loadout)
    return Profile(top.row, {name: rank for name, rank in top.has.items() if name not in _LEVELLED})


class Fight(Round[Mob]):
    rules: Rules

    def __init__(self, combat: Combat[Mob], context: BattleContext, blind: bool) -> None:
        super().__init__(combat, context, blind)
        self.scale = SCALES.index(self.ground.scale)
        self.actions: dict[str, list[tuple[str, ...]]] = defaultdict(list)  # by mob: the types of each
        self.points_spent: Counter[tuple[str, str]] = Counter()  # by purse
        self.this_round: Counter[tuple[str, str]] = Counter()  # by mob and tactic: its uses
        self.helpless: dict[str, bool] = {}  # by side, as doctrine judges once a round
        self.sides_that_fired: set[str] = set()
        self._profiles: dict[tuple[str, int | None, str | None], Profile] = {}

    def squares(self, distance: Distance) -> int:
        return distance[self.scale]

    def profile(self, mob: Mob) -> Profile:
        key = mob.type, None if mob.firepower else mob.power, mob.loadout
        if (known := self._profiles.get(key)) is None:
            known = self._profiles[key] = profile_of(mob, self.rules)
        return known

    def has(self, mob: Mob, name: str) -> bool:
        """Whether it has a trait or a tactic."""
        return name in self.profile(mob).has

    def rank(self, mob: Mob, name: str) -> int:
        return self.profile(mob).has.get(name, 0)

    def pieces(self, mob: Mob) -> Collection[str]:
        """Its traits, tactics and conditions: all that may hook into the rules."""
        has = self.profile(mob).has
        return has | dict.fromkeys((each.name for each in mob.conditions), 0) if mob.conditions else has

    def turn_of(self, mob: Mob) -> int:
        """Its place in the round: its officer's, or after every officer, its side's."""
        return (
            mob.rank
            if mob.officer
            else INITIATIVE_DIE * limits.UNITS + list(self.ground.roster).index(mob.side)
        )

    def for_a_round(self, name: str, cause: Mob, **details: Any) -> Condition:
        """A condition that lasts until the turn of the mob that caused it comes again."""
        return Condition(name, self.number + 1, self.turn_of(cause), **details)


_E_SCALE = Profile((1, "", 0, 0, ""), {})
