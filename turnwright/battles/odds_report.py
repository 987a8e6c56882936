"""A tally of trials as figures, and as tables."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from turnwright.battles.odds import Tally, margin, spread
from turnwright.common.wording import heading
from turnwright.reports.model import Block, Paragraph, Section, Table


def odds_view(tally: Tally, played_out: bool) -> dict[str, Any]:
    n = tally.trials
    units: dict[str, dict[str, Any]] = {}
    for (unit, name), counts in tally.values.items():
        units.setdefault(unit, {})[name] = spread(counts)
    sides: dict[str, dict[str, Any]] = {
        side: {"losses": spread(counts)} for side, counts in tally.losses.items()
    }
    if not played_out:
        return {"trials": n, "sides": sides, "units": units}
    for side, figures in sides.items():
        figures |= {"wins": tally.winners[side] / n, "margin": margin(tally.winners[side], n)}
    return {
        "trials": n,
        "sides": sides,
        "draws": tally.winners[None] / n,
        "rounds": spread(tally.rounds),
        "units": units,
    }


def odds_blocks(data: dict[str, Any]) -> Iterator[Block]:
    rows = [
        [
            side,
            *([f"{each['wins']:.1%} ± {each['margin']:.1%}"] if "wins" in each else []),
            _mean(each["losses"]),
            _likely(each["losses"]),
        ]
        for side, each in data["sides"].items()
    ]
    yield Table(
        ["Side", *(["Wins"] if "draws" in data else []), "Mean loss", "Loss, 8 times in 10"],
        rows,
        numeric=(1, 2, 3),
    )
    if "draws" in data:
        length = f" It lasts {data['rounds']['mean']:.1f} rounds on average." if data["units"] else ""
        yield Paragraph(f"{data['draws']:.1%} are draws.{length}")
    measures = list(dict.fromkeys(name for unit in data["units"].values() for name in unit))
    rows = [
        [name, *(_mean(unit[each]) if each in unit else "" for each in measures)]
        for name, unit in data["units"].items()
    ]
    table = Table(["Unit", *map(heading, measures)], rows, numeric=range(1, len(measures) + 1))
    yield Section("Afterwards", [table])
    yield Paragraph("± is the margin of error, at 95% confidence.", "quiet")


def _mean(figure: Mapping[str, Any]) -> str:
    return f"{figure['mean']:.2f} ± {figure['margin']:.2f}" if figure["margin"] else f"{figure['mean']:g}"


def _likely(figure: Mapping[str, Any]) -> str:
    """The values from the 10th to the 90th percentile."""
    below = list(zip(figure["chances"], accumulate(figure["chances"].values()), strict=True))
    low, high = (next(value for value, share in below if share >= mark) for mark in (0.1, 0.9))
    return str(low) if low == high else f"{low} to {high}"
