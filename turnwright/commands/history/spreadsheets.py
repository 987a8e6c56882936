"""Accounts and ratings by turn, as CSV."""

import csv
import io
from codecs import getincrementalencoder
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import TypedDict

from turnwright.audit.renamed_figures import entry_under, figure_names
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.history.export_import import Sink
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import viewer_named
from turnwright.commands.results import Progress, Result, silently, untitled
from turnwright.common import names
from turnwright.common.numbers import exact
from turnwright.events.base import readable_by
from turnwright.events.envelope import Entry
from turnwright.events.figures import Changed
from turnwright.events.succession import PowerRenamed
from turnwright.game import reading
from turnwright.projections.view import AnyView
from turnwright.reports.formats import printable

Row = Sequence[str | int | Decimal]
Figures = dict[str, dict[str, Decimal]]

SHEETS = ("accounts", "ratings")


CsvWritten = TypedDict("CsvWritten", {"game": str, "sheet": str, "as": str | None})


@query(Permission.PLAYER_OR_GM, opens=True)
def to_csv(
    grant: Grant,
    game: str,
    sheet: str,
    write: Sink,
    decimal_comma: bool = False,
    progress: Progress = silently,
) -> Result[CsvWritten]:
    with reading(grant.store, game) as history:
        view = history.context()
        viewer = viewer_named(grant.viewer, view)
        recorded = progress(
            history.entries(audiences=readable_by(viewer)), history.head.seq, "Reading the log"
        )
        entries = map(partial(entry_under, figure_names(history)), recorded)
        rows = _accounts(entries) if sheet == "accounts" else _ratings(entries, _fields(view, viewer))
        write(_encoded(rows, decimal_comma))
    return Result(
        {"game": history.name, "sheet": sheet, "as": viewer},
        untitled(f"Wrote the {sheet} of {viewer or history.name}."),
    )


def _fields(view: AnyView, viewer: str | None) -> list[str]:
    powers = [power for name, power in view.state.powers.items() if viewer in (None, name)]
    held = dict.fromkeys(field for power in powers for field in power.figures)
    ratings, stocks, tracks = (
        [field for field in held if field.startswith(group)] for group in ("ratings.", "stock.", "tracks.")
    )
    derived = [field for field in view.rules.derived if field in held]
    return list(dict.fromkeys([*ratings, *stocks, *derived, *tracks]))


def _accounts(entries: Iterable[Entry]) -> Iterator[Row]:
    """A row for each entry in a stock or a track."""
    yield ["turn", "power", "account", "memo", "amount", "balance", "cause", "event"]
    figures: Figures = defaultdict(dict)
    for entry in entries:
        if isinstance(event := entry.event, PowerRenamed):
            figures = defaultdict(dict, event.renaming.keys(figures))
        elif isinstance(event, Changed) and event.field.startswith(("stock.", "tracks.")):
            balance = _book(event, figures)
            yield [
                entry.turn,
                event.power,
                event.field,
                event.memo,
                event.by,
                balance,
                str(event.cause or ""),
                entry.seq,
            ]


def _ratings(entries: Iterable[Entry], fields: list[str]) -> Iterator[Row]:
    """A row for each power as each turn closed."""
    yield ["turn", "power", *fields]
    figures: Figures = defaultdict(dict)
    for entry in entries:
        if isinstance(entry.event, Changed):
            _book(entry.event, figures)
        elif isinstance(entry.event, PowerRenamed):
            figures = defaultdict(dict, entry.event.renaming.keys(figures))
        elif entry.event.kind == "turn_closed":
            for power in sorted(figures, key=names.key):
                yield [entry.turn, power, *(figures[power].get(field, "") for field in fields)]


def _book(event: Changed, figures: Figures) -> Decimal:
    own = figures[event.power]
    own[event.field] = exact(own.get(event.field, 0) + event.by)
    return own[event.field]


def _encoded(rows: Iterable[Row], decimal_comma: bool) -> Iterator[bytes]:
    encode = getincrementalencoder("utf-8-sig")().encode  # with no mark, Excel would read a code page
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=";" if decimal_comma else ",").writerow(
            _cell(cell, decimal_comma) for cell in row
        )
        yield encode(line.getvalue())


def _cell(value: str | int | Decimal, decimal_comma: bool) -> str:
    if isinstance(value, str):  # a spreadsheet would run text that begins like a formula
        is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{printable(value)}" if is_formula else printable(value)
    return f"{exact(value):f}".replace(".", "," if decimal_comma else ".")
