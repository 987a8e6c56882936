"""Each game's unit types and common designs in battle, held to four criteria of fair play

A match is first fought a few times. One that misses its criterion is fought many more times before
that counts, so that the tournament is quick, and yet a miss is not the luck of a small sample.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from benchmarks.arena import Force, League, Match, Score
from benchmarks.bench import Bench
from benchmarks.leagues import after_ether, lords_of_ether

LEAGUES = (after_ether.LEAGUE, lords_of_ether.LEAGUE)
_MOST_BATCHES = 40  # on a side
_CLOSE_ENOUGH = 0.05  # the most by which two costs that count as equal may differ


@dataclass(frozen=True)
class Row:
    """How one design fared. A figure is missing where there was no such match."""

    design: str
    cost: int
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
            f"{self.cost:,}",
            "cannot hit" if self.is_harmless_to_itself else f"{self.doubled.share:.0%}",
            "; ".join(f"{change}: {score.share:.0%}" for change, score in self.changes.items()),
            f"{self.counter[0]}: {self.counter[1].share:.0%}" if self.counter else "NONE",
            f"{self.mixed.share:.0%}" if self.mixed else "",
        ]
        return f"| {' | '.join(cells)} |"


class Tournament:
    def __init__(self, league: League, samples: Sequence[int]) -> None:
        self.league, self.samples = league, samples
        self.scores: list[Score] = []

    def row(self, design: str) -> Row:
        doubled = self._play(
            {design: 2}, {design: 1}, lambda score: _dominates(score) or score.draws == score.battles
        )
        changes = {} if doubled.draws == doubled.battles else dict(self._changed(design))
        return Row(
            design, self.league.cost(design), doubled, changes, self._counter(design), self._mixed(design)
        )

    def edge(self, better: str, worse: str) -> Score:
        return self._play({better: 1}, {worse: 1}, _dominates)

    def _changed(self, design: str) -> Iterator[tuple[str, Score]]:
        for change, rival in self.league.variants(design).items():
            if forces := _at_equal_cost(self.league, {rival: 1}, {design: 1}):
                yield change, self._play(*forces, _is_even)

    def _counter(self, design: str) -> tuple[str, Score] | None:
        for rival in self.league.counters(design):
            if rival != design and (forces := _at_equal_cost(self.league, {rival: 1}, {design: 1})):
                score = self._play(*forces, lambda score: not 0.4 < score.share < 0.75)
                if _counters(score):
                    return rival, score
        return None

    def _mixed(self, design: str) -> Score | None:
        forces = _at_equal_cost(self.league, self.league.mix, {design: 1})
        return forces and self._play(*forces, lambda score: True)

    def _play(self, one: Force, other: Force, is_settled: Callable[[Score], bool]) -> Score:
        match = Match(self.league, one, other)
        for battles in self.samples:
            if is_settled(score := match.fought(battles)):
                break
        self.scores.append(score)
        return score


def measure(bench: Bench) -> Iterator[str]:
    for league in LEAGUES:
        yield from ("", league.rules, "")
        yield from results(league, bench.sizes.battles, bench.sizes.every_design)


def results(league: League, samples: Sequence[int], every_design: int = 1) -> Iterator[str]:
    tournament, rows, edges = Tournament(league, samples), [], []
    yield f"| Design | {league.currency} | Twice the cost | Changed, at equal cost | Its counter | The mix |"
    yield "|---|---|---|---|---|---|"
    for design in league.designs[::every_design]:
        rows.append(tournament.row(design))
        yield str(rows[-1])
    if league.edges:
        yield from ("", "| Design | Against | Wins |", "|---|---|---|")
    for better, worse in league.edges[::every_design]:
        edges.append(tournament.edge(better, worse))
        yield f"| {better} | {worse} | {edges[-1].share:.0%} |"
    yield ""
    if edges:
        yield _verdict("an edge that the source gives wins 2 times in 3", map(_counters, edges))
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


def _at_equal_cost(league: League, one: Force, other: Force) -> tuple[Force, Force] | None:
    """The fewest copies of each that cost the same or nearly, unless that is too many batches."""
    price, other_price = (
        sum(league.cost(design) * n for design, n in force.items()) for force in (one, other)
    )
    for copies in range(1, _MOST_BATCHES // sum(one.values()) + 1):
        others = round(copies * price / other_price)
        if others <= _MOST_BATCHES and math.isclose(
            copies * price, others * other_price, rel_tol=_CLOSE_ENOUGH
        ):
            return _times(one, copies), _times(other, others)
    return None


def _times(force: Force, copies: int) -> Force:
    return {design: n * copies for design, n in force.items()}
