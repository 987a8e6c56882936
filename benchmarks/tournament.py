"""After Ether's unit types and common designs in battle, held to four criteria of fair play

A match is first fought a few times. One that misses its criterion is fought many more times before
that counts, so that the tournament is quick, and yet a miss is not the luck of a small sample.
"""

import math
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from benchmarks.arena import Force, Match, Score, cost
from benchmarks.bench import Bench
from turnwright.systems.after_ether import SYSTEM

COMMON_DESIGNS = (
    "Regular Infantry, +Mechanized",
    "Battle Armor, +3 Weaponry",
    "Battle Armor, +2 Multirole",
    "Self Propelled Gun, +Anti-Air",
    "Dogfighters, +Ordinance",
    "Small Warship, +Weaponry, +Armor",
    "Medium Warship, -2 Cargo",
    "Medium Warship, +Umbral-Capable",
    "Medium Warship, +Anti-Umbral Weapons",
)

# Changes that the source gives no reason to win or lose by. Each type is tried with one of each list in turn.
_UPGRADES = ("+Weaponry", "+3 Weaponry", "+Armor", "+3 Armor", "+General Combat", "+Weaponry, +Armor, +ECM")
_DOWNGRADES = ("-Armor", "-Weaponry", "-Sensors, -Stealth", "-General Combat")
_NAMED_CHANGES = (
    ("Battle Armor", "+3 Weaponry"),
    ("Medium Warship", "-2 Cargo"),
    ("Medium Warship", "-Carrying"),
    ("Medium Warship", "-2 Cargo, -Carrying, +3 Weaponry"),
)
_SPLITS = {  # a type, and the next smaller of its line
    "Land Dreadnought": "Earthcruiser",
    "Continental Siege Unit": "Land Dreadnought",
    "Super Bomber": "Heavy Bombers",
    "Sky Titan": "Large Zeppelin",
    "Sky Leviathan": "Sky Titan",
    "Large Warship": "Medium Warship",
    "Large Carrier": "Medium Carrier",
    "Supercapital Ship": "Large Warship",
    "Megacapital Ship": "Supercapital Ship",
    "Battle Fort": "Combat Fort",
    "Superfort": "Battle Fort",
}
_COUNTERS = {  # what is tried against each kind of unit, in order
    "ground": ("Heavy Bombers", "Super Bomber", "Battle Armor", "Continental Siege Unit", "Megacannon"),
    "air": ("Dogfighters", "Self Propelled Gun, +Anti-Air", "Patrol Ships"),
    "ship": ("Strikers", "Self Propelled Gun", "Medium Warship, +Anti-Umbral Weapons", "Megacannon"),
    "fortification": (
        "Heavy Bombers",
        "Battle Armor",
        "Continental Siege Unit",
        "Megacannon",
        "Supercapital Ship",
    ),
}
_MIX = {
    "Battle Armor": 1,
    "Self Propelled Gun": 1,
    "Heavy Fighters": 1,
    "Heavy Bombers": 1,
    "Medium Warship": 1,
}
_MOST_BATCHES = 40  # on a side
_CLOSE_ENOUGH = 0.05  # the most by which two costs that count as equal may differ


@dataclass(frozen=True)
class Row:
    """How one design fared. A figure is missing where there was no such match."""

    design: str
    doubled: Score
    changes: dict[str, Score]
    counter: tuple[str, Score] | None
    mixed: Score | None

    @property
    def is_harmless_to_itself(self) -> bool:
        return self.doubled.draws == self.doubled.battles

    def __str__(self) -> str:
        cells = [
            self.design,
            f"{cost(self.design):,}",
            "cannot hit" if self.is_harmless_to_itself else f"{self.doubled.share:.0%}",
            "; ".join(f"{change}: {score.share:.0%}" for change, score in self.changes.items()),
            f"{self.counter[0]}: {self.counter[1].share:.0%}" if self.counter else "NONE",
            f"{self.mixed.share:.0%}" if self.mixed else "",
        ]
        return f"| {' | '.join(cells)} |"


class Tournament:
    def __init__(self, samples: Sequence[int]) -> None:
        self.samples = samples
        self.scores: list[Score] = []
        self._types = tomllib.loads(SYSTEM.rulebook())["units"]
        self._changes = dict(zip(self._types, zip(cycle(_UPGRADES), cycle(_DOWNGRADES)), strict=False))

    @property
    def designs(self) -> list[str]:
        return [*self._types, *COMMON_DESIGNS]

    def row(self, design: str) -> Row:
        doubled = self._play(
            {design: 2}, {design: 1}, lambda score: _dominates(score) or score.draws == score.battles
        )
        changes = {} if doubled.draws == doubled.battles else dict(self._changed(design))
        return Row(design, doubled, changes, self._counter(design), self._mixed(design))

    def _changed(self, design: str) -> Iterator[tuple[str, Score]]:
        changes = [
            *self._changes.get(design, ()),
            *(change for kind, change in _NAMED_CHANGES if kind == design),
        ]
        rivals = {change: f"{design}, {change}" for change in changes}
        if design in _SPLITS:
            rivals[f"split into {_SPLITS[design]}"] = _SPLITS[design]
        for change, rival in rivals.items():
            if forces := _at_equal_cost({rival: 1}, {design: 1}):
                yield change, self._play(*forces, _is_even)

    def _counter(self, design: str) -> tuple[str, Score] | None:
        kind = self._types[design.partition(",")[0]]["kinds"][0]
        for rival in _COUNTERS[kind]:
            if rival != design and (forces := _at_equal_cost({rival: 1}, {design: 1})):
                score = self._play(*forces, lambda score: not 0.4 < score.share < 0.75)
                if _counters(score):
                    return rival, score
        return None

    def _mixed(self, design: str) -> Score | None:
        forces = _at_equal_cost(_MIX, {design: 1})
        return forces and self._play(*forces, lambda score: True)

    def _play(self, one: Force, other: Force, is_settled: Callable[[Score], bool]) -> Score:
        match = Match(one, other)
        for battles in self.samples:
            if is_settled(score := match.fought(battles)):
                break
        self.scores.append(score)
        return score


def measure(bench: Bench) -> Iterator[str]:
    tournament, rows = Tournament(bench.sizes.battles), []
    yield "| Design | IP | Twice the cost | Changed, at equal cost | Its counter | The mix |"
    yield "|---|---|---|---|---|---|"
    for design in tournament.designs[:: bench.sizes.every_design]:
        rows.append(tournament.row(design))
        yield str(rows[-1])
    yield ""
    yield from verdicts(rows, tournament.scores)


def verdicts(rows: Sequence[Row], scores: Sequence[Score]) -> Iterator[str]:
    armed = (_dominates(row.doubled) for row in rows if not row.is_harmless_to_itself)
    changes = (_is_even(score) for row in rows for score in row.changes.values())
    mixed = (row.mixed.share > 0.5 for row in rows if row.mixed)
    yield _verdict("twice the cost wins at least 9 times in 10", armed)
    yield _verdict("splitting, stripping or upgrading wins 25% to 75%", changes)
    yield _verdict("a design has a counter at equal cost", (row.counter is not None for row in rows))
    yield _verdict("the mixed force beats a pure one", mixed, most_will_do=True)
    yield _verdict(
        "a match has no battle that runs to the round limit", (not each.at_the_limit for each in scores)
    )
    yield f"{sum(each.battles for each in scores):,} battles in all"


def _verdict(criterion: str, cases: Iterable[bool], most_will_do: bool = False) -> str:
    cases = list(cases)
    holds = sum(cases) > len(cases) / 2 if most_will_do else all(cases)
    return f"{criterion}, in {sum(cases)} of {len(cases)}: {'holds' if holds else 'MISSED'}"


def _dominates(score: Score) -> bool:
    return score.share >= 0.9


def _is_even(score: Score) -> bool:
    return 0.25 <= score.share <= 0.75


def _counters(score: Score) -> bool:
    return score.share >= 2 / 3


def _at_equal_cost(one: Force, other: Force) -> tuple[Force, Force] | None:
    """The fewest copies of each that cost the same or nearly, unless that is too many batches."""
    price, other_price = (sum(cost(design) * n for design, n in force.items()) for force in (one, other))
    for copies in range(1, _MOST_BATCHES // sum(one.values()) + 1):
        others = round(copies * price / other_price)
        if others <= _MOST_BATCHES and math.isclose(
            copies * price, others * other_price, rel_tol=_CLOSE_ENOUGH
        ):
            return _times(one, copies), _times(other, others)
    return None


def _times(force: Force, copies: int) -> Force:
    return {design: n * copies for design, n in force.items()}
