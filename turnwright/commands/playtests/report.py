"""A playtest's findings, for a GM to read."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from turnwright.commands.playtests.findings import Findings, Scores, Standing
from turnwright.common.numbers import divide_up
from turnwright.common.wording import counted, first_few, heading, label
from turnwright.reports.model import (
    Block,
    Bullets,
    Document,
    Item,
    Paragraph,
    Section,
    Table,
    without_empty_columns,
)

_SCORE_ROWS = 8
_BAR = 20  # characters
_SPARKS = "▁▂▃▄▅▆▇█"
_SPARK_LENGTH = 12
_REFUSALS_SHOWN = 5
_NAMES_SHOWN = 12


def document(found: Findings, with_charts: bool = True) -> Document:
    """A page draws charts of its own."""
    blocks: list[Block] = [
        Section("What stands out", [Bullets(list(_headlines(found)) or [Item("Nothing.")])]),
        Section("Scores", [_scores(found["scores"])] if with_charts else []),
        _standings("Traits", "Trait", found["traits"]),
        _standings("Starts", "Place", found["starts"]),
        _standings("Temperaments", "Temperament", found["temperaments"]),
        Section("What is bought", [_purchases(found)]),
        Section("The average nation's figures", [_figures(found)] if with_charts else []),
        Paragraph(_caveat(found), "quiet"),
    ]
    games = f"{counted(found['games'], 'game')} of {counted(found['nations'], 'nation')}"
    subtitle = f"{games} and {counted(found['turns'], 'turn')}, on the seed “{found['seed']}”"
    return Document(f"A playtest of {found['rules']}", blocks, subtitle)


def _headlines(found: Findings) -> Iterator[Item]:
    standings = [*found["traits"], *found["starts"], *found["temperaments"]]
    verdicts = [(each["verdict"], each["name"]) for each in standings]
    purchases = [(each["verdict"], each["name"]) for each in found["purchases"]]
    trends = [(each["verdict"], label(each["figure"])) for each in found["figures"]]
    for verdict, words in (
        ("strong", "Wins more than its share"),
        ("weak", "Wins less than its share"),
        ("never worth it", "Never worth buying"),
        ("never in reach", "Never within reach"),
        ("runs away", "Runs away"),
        ("piles up", "Piles up unspent"),
        ("sinks", "Sinks below 0"),
    ):
        if named := [name for given, name in (*verdicts, *purchases, *trends) if given == verdict]:
            yield Item(f"{words}: {first_few(named, _NAMES_SHOWN)}.")
    if found["ended_early"]:
        yield Item(f"{found['ended_early']} of {counted(found['games'], 'game')} ended early.")
    for line in list(dict.fromkeys(found["refused"]))[:_REFUSALS_SHOWN]:
        yield Item("The computer had a line refused.", line, "warning")


def _caveat(found: Findings) -> str:
    if not any(each["wins"] for each in found["temperaments"]):
        return "Nobody won. Give the rules a score to see what wins."
    return (
        f"A fair share of wins is {1 / found['nations']:.0%}. Strong and weak mark what chance is unlikely "
        "to explain, and more games tell more. The computer looks only some turns ahead and strikes no "
        "bargains with itself, so people may find uses that it does not."
    )


def _scores(scores: Sequence[Scores]) -> Table:
    step = max(1, divide_up(len(scores), _SCORE_ROWS))
    shown = scores[::-step][::-1]  # counted from the end, so that the last turn is among them
    top = max([1, *(each["first"] for each in scores)])

    def bar(each: Scores) -> str:
        last, first = (max(0, round(_BAR * score / top)) for score in (each["last"], each["first"]))
        return "█" * last + "░" * (first - last)

    rows = [[s["turn"], *map(_number, (s["last"], s["mean"], s["first"])), bar(s)] for s in shown]
    return Table(["After", "Last", "Average", "First", "From last to first"], rows, numeric=(1, 2, 3))


def _standings(title: str, what: str, standings: Sequence[Standing]) -> Section:
    rows = [
        [
            each["name"],
            str(each["nations"]),
            f"{each['wins'] / each['nations']:.0%}",
            "" if each["mean_score"] is None else _number(each["mean_score"]),
            each["verdict"] or "",
        ]
        for each in standings
    ]
    table = Table([what, "Nations", "Won", "Score", "Verdict"], rows, numeric=(1, 2, 3))
    return Section(title, [without_empty_columns(table)])


def _purchases(found: Findings) -> Table:
    everyone = found["games"] * found["nations"]
    rows = [
        [each["name"], f"{each['bought']:,}", f"{each['nations'] / everyone:.0%}", each["verdict"] or ""]
        for each in found["purchases"]
    ]
    return without_empty_columns(
        Table(["Item or order", "Times", "Nations", "Verdict"], rows, numeric=(1, 2))
    )


def _figures(found: Findings) -> Table:
    rows = [
        [
            heading(each["figure"]),
            _number(each["means"][0]),
            _number(each["means"][-1]),
            _sparkline(each["means"]),
            each["verdict"] or "",
        ]
        for each in found["figures"]
    ]
    return without_empty_columns(Table(["Figure", "Start", "End", "Course", "Verdict"], rows, numeric=(1, 2)))


def _sparkline(values: Sequence[float]) -> str:
    """Each mark is the mean of a stretch of turns."""
    stretch = divide_up(len(values), _SPARK_LENGTH)
    means = [fmean(values[start : start + stretch]) for start in range(0, len(values), stretch)]
    low, high = min(0, *means), max(0, *means)
    return "".join(_SPARKS[round((each - low) / (high - low or 1) * (len(_SPARKS) - 1))] for each in means)


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:g}"
