"""A power's figures, turn by turn."""

from decimal import Decimal
from functools import partial
from typing import TypedDict

from turnwright.audit.renamed_figures import entry_under, figure_names
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result
from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, figure
from turnwright.common.wording import heading
from turnwright.events.base import audience_of
from turnwright.events.figures import Changed
from turnwright.game import reading
from turnwright.reports.model import Document, Table

MOST_TURNS = 120


class Trends(TypedDict):
    game: str
    power: str
    turns: list[Turn]
    opening: dict[str, Decimal]
    series: dict[str, list[Decimal]]


@query(Permission.OWN_POWER, opens=True)
def trends(
    grant: Grant, game: str, power: str, at: str | None = None, latest: int = MOST_TURNS
) -> Result[Trends]:
    """Each figure over the `latest` turns: at their start, at the end of each, and at the point asked for."""
    with reading(grant.store, game) as history:
        seq = history.point(at, power)
        view, calendar = history.context(seq), history.calendar
        power = power_named(power, view)
        own = [audience_of(power)]
        joined, _ = history.joining(power) or (0, None)
        played = calendar.ordinal(view.turn) - calendar.ordinal(history.record(joined or 1).turn)
        turns = [calendar.add(view.turn, -back) for back in range(min(played, latest), -1, -1)]
        since = max(history.opening_of(turns[0]) or 0, history.end_of_input(joined) if joined else 0)
        recorded = history.entries(since, seq, audiences=own, kinds=["changed"])
        changes = list(map(partial(entry_under, figure_names(history, seq)), recorded))
    figures, columns = dict(view[power].figures), list[dict[str, Decimal]]()
    # From the point backwards, so that a long game costs no more than a short one.
    for turn in reversed(turns):
        columns.insert(0, dict(figures))
        while changes and changes[-1].turn == turn and isinstance(change := changes.pop().event, Changed):
            figures[change.field] = figures.get(change.field, ZERO) - change.by
    opening = {field: figures[field] for field in view[power].figures}
    series = {field: [column[field] for column in columns] for field in opening}
    rows = [[heading(field), *map(figure, [opening[field], *values])] for field, values in series.items()]
    table = Table(["", "Start", *turns], rows, numeric=range(1, len(turns) + 2))
    data: Trends = {
        "game": history.name,
        "power": power,
        "turns": turns,
        "opening": opening,
        "series": series,
    }
    return Result(data, Document(f"{power}, turn by turn", [table]))
