"""What many games say about a rulebook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from math import sqrt
from statistics import fmean
from typing import Literal, TypedDict

from turnwright.commands.playtests.plans import Plan
from turnwright.commands.playtests.playing import GameRecord, NationRecord
from turnwright.common.calendar import Turn

_Z_95 = 1.96  # standard errors, for 95% confidence
_RUNAWAY = 5  # times a figure's start
_PILE = 10  # times a stock's start
_LEAST_START = 10  # a figure that starts lower is compared with this


class Scores(TypedDict):
    """After one turn, on average: the highest score, everyone's, and the lowest."""

    turn: Turn
    first: float
    mean: float
    last: float


class Standing(TypedDict):
    """Of the nations that had one trait, start or temperament."""

    name: str
    nations: int
    wins: float
    mean_score: float | None
    verdict: Literal["strong", "weak"] | None  # only if chance is unlikely to explain its wins


class Purchase(TypedDict):
    name: str
    bought: int
    nations: int  # that bought any
    verdict: Literal["never worth it", "never in reach"] | None


class Trend(TypedDict):
    figure: str
    means: list[float]  # at the start, and after each turn
    verdict: Literal["runs away", "piles up", "sinks"] | None


class Findings(TypedDict):
    rules: str
    seed: str
    games: int
    nations: int  # in each
    turns: int  # at most
    ended_early: int
    scores: list[Scores]
    traits: list[Standing]
    starts: list[Standing]
    temperaments: list[Standing]
    purchases: list[Purchase]
    figures: list[Trend]
    refused: list[str]


def findings(plan: Plan, games: Sequence[GameRecord]) -> Findings:
    nations = [nation for game in games for nation in game.nations.values()]
    return {
        "rules": plan.title,
        "seed": plan.terms.seed,
        "games": len(games),
        "nations": plan.terms.nations,
        "turns": plan.turns,
        "ended_early": sum(len(game.turns) < plan.turns for game in games),
        "scores": list(_scores(games)),
        "traits": _standings(nations, lambda nation: nation.traits),
        "starts": _standings(nations, lambda nation: filter(None, [nation.start])),
        "temperaments": _standings(nations, lambda nation: [nation.temperament]),
        "purchases": _purchases(games, nations),
        "figures": list(_trends(games)),
        "refused": [line for game in games for line in game.refused],
    }


def _mean(values: Iterable[float]) -> float:
    return round(fmean(values), 1)


def _scores(games: Sequence[GameRecord]) -> Iterator[Scores]:
    """A game that has ended keeps its last scores."""
    by_game = [list(zip(*(each.scores for each in game.nations.values()), strict=True)) for game in games]
    longest = max(games, key=lambda game: len(game.turns))
    for index, turn in enumerate(longest.turns if all(by_game) else []):
        now = [each[min(index, len(each) - 1)] for each in by_game]
        first, mean, last = (_mean(map(pick, now)) for pick in (max, fmean, min))
        yield {"turn": turn, "first": first, "mean": mean, "last": last}


def _standings(
    nations: Sequence[NationRecord], had: Callable[[NationRecord], Iterable[str]]
) -> list[Standing]:
    groups: dict[str, list[NationRecord]] = {}
    for nation in nations:
        for name in had(nation):
            groups.setdefault(name, []).append(nation)
    fair = fmean(nation.wins for nation in nations)
    standings = [_standing(name, group, fair) for name, group in sorted(groups.items())]
    return sorted(standings, key=lambda each: (-each["wins"] / each["nations"], -(each["mean_score"] or 0)))


def _standing(name: str, group: Sequence[NationRecord], fair: float) -> Standing:
    """`fair` is the share of all nations that won. The verdict is a score test against that."""
    wins, finals = sum(nation.wins for nation in group), [each.scores[-1] for each in group if each.scores]
    excess, margin = wins - fair * len(group), _Z_95 * sqrt(len(group) * fair * (1 - fair)) + 0.5
    return {
        "name": name,
        "nations": len(group),
        "wins": round(wins, 2),
        "mean_score": _mean(finals) if finals else None,
        "verdict": "strong" if excess > margin else "weak" if excess < -margin else None,
    }


def _purchases(games: Sequence[GameRecord], nations: Sequence[NationRecord]) -> list[Purchase]:
    on_offer = {name for game in games for name in game.on_offer}
    known = {*games[0].for_sale, *on_offer, *(name for nation in nations for name in nation.bought)}
    purchases: list[Purchase] = []
    for name in sorted(known):
        counts = [nation.bought[name] for nation in nations if nation.bought[name]]
        purchases.append({"name": name, "bought": sum(counts), "nations": len(counts), "verdict": None})
        if not counts:
            purchases[-1]["verdict"] = "never worth it" if name in on_offer else "never in reach"
    return sorted(purchases, key=lambda each: -each["bought"])


def _trends(games: Sequence[GameRecord]) -> Iterator[Trend]:
    moments = [list(filter(None, each)) for each in zip_longest(*(game.figures for game in games))]
    for path in games[0].figures[0]:
        means = [_mean(figures.get(path, 0) for figures in moment) for moment in moments if moment]
        yield {"figure": path, "means": means, "verdict": trend_of(path, means)}


def trend_of(path: str, means: Sequence[float]) -> Literal["runs away", "piles up", "sinks"] | None:
    """It compares the means of the game's thirds, so that the seasons do not count as a trend."""
    if not (third := len(means) // 3):
        return None
    early, middle, late = fmean(means[:third]), fmean(means[third:-third]), fmean(means[-third:])
    growth = means[-1] / max(abs(means[0]), _LEAST_START)
    if late < min(middle, early, 0):
        return "sinks"
    if growth >= _RUNAWAY and late - middle > 2 * max(middle - early, 0):
        return "runs away"
    is_rising = late - middle > max(middle - early, 0) / 2
    return "piles up" if path.startswith("stock.") and growth >= _PILE and is_rising else None
