"""A turn's accounts, from the opening balance to the closing one."""

from collections.abc import Iterable
from dataclasses import replace

from msgspec import structs

from turnwright.campaign.reports.figures import recorded
from turnwright.common.numbers import figure, signed, total
from turnwright.common.wording import heading
from turnwright.events.base import Cause, Event
from turnwright.events.figures import Changed, FiguresRenamed
from turnwright.projections.figure_names import FigureNames
from turnwright.projections.state import Power
from turnwright.projections.view import GameView
from turnwright.reports.model import Figure, Table
from turnwright.reports.presenter import TurnRecord


def under_closing_names(record: TurnRecord) -> TurnRecord:
    """A figure that was renamed in the turn has one name throughout, so that its accounts add up."""
    if not any(isinstance(event, FiguresRenamed) for event in record.events):
        return record
    names, before = FigureNames(enumerate(record.events)), record.before.state
    powers = {
        name: structs.replace(
            power, figures={names.path(path, -1): value for path, value in power.figures.items()}
        )
        for name, power in before.powers.items()
    }
    return replace(
        record,
        before=GameView(structs.replace(before, powers=powers), record.before.rulebook),
        events=[names.event(event, seq) for seq, event in enumerate(record.events)],
    )


def as_it_opened(name: str, before: Power | None, events: Iterable[Event]) -> Power:
    """The power as the turn found it, or as its sheet had it if it joined in that turn."""
    if before is not None:
        return before
    power = Power(name)
    for event in events:
        if isinstance(event, Changed) and _from_sheet(event):
            power.figures[event.field] = power[event.field] + event.by
    return power


def accounts(opening: Power, events: Iterable[Event], closing: Power) -> Table:
    changes = [
        e for e in events if isinstance(e, Changed) and e.field.startswith("stock.") and not _from_sheet(e)
    ]
    moved = {change.field for change in changes}
    fields = [
        field
        for field in closing.figures
        if field.startswith("stock.") and (field in moved or closing[field])
    ]
    balances = (Figure(figure(opening[field]), field, opening.name, is_opening=True) for field in fields)
    rows = [["Opening balance", *balances]]
    entries: dict[tuple[str, Cause | None], list[Changed]] = {}
    for change in changes:
        entries.setdefault((change.memo, change.cause), []).append(change)
    for (memo, _), entry in entries.items():
        rows.append([memo, *(_cell(entry, field) for field in fields)])
    rows.append(["Closing balance", *(recorded(closing, field) for field in fields)])
    return Table(
        ["", *map(heading, fields)], rows, numeric=range(1, len(fields) + 1), bold=(0, len(rows) - 1)
    )


def _cell(entry: list[Changed], field: str) -> str:
    amount = total(change.by for change in entry if change.field == field)
    return Figure(signed(amount), field, entry[0].power) if amount else ""


def _from_sheet(event: Event) -> bool:
    return event.cause is not None and event.cause.kind == "sheet"
