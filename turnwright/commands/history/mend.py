"""Correcting one past input, and seeing what follows from that."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, cast

from turnwright.audit.differences import difference_blocks, power_differences
from turnwright.audit.replay import Comparison, Move, note_reversals, replay
from turnwright.audit.settlement import settlement
from turnwright.commands.answer import Answer, Progress, Source, checked_reason, power_named, said, silently
from turnwright.commands.history.replays import comparison_blocks, comparison_view, recorded_moves
from turnwright.commands.history.rewinds import go_back
from turnwright.commands.history.seeds import keep_dice
from turnwright.commands.setup import sheet_input
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.problems import Problem, Refusal
from turnwright.events.base import audience_of
from turnwright.events.envelope import Entry
from turnwright.events.game import OrdersSubmitted, SheetSubmitted
from turnwright.events.orders import Warned
from turnwright.events.revision import Mended
from turnwright.events.rulings import RulingsGiven
from turnwright.game import Game, reading, rehearsal_of, revising
from turnwright.history import History
from turnwright.processors.posts import sort_post
from turnwright.processors.table import AnyTable
from turnwright.processors.turn import rehearse
from turnwright.reports.model import Block, Code, Document, Paragraph, Section

if TYPE_CHECKING:
    from turnwright.store import Store

Remedy = Literal["preview", "adopt", "settle"]

_CLOSING = {
    "preview": "Nothing was changed.",
    "adopt": "This is now the game's history. The turns that it replaced stay in the log, as undone.",
    "settle": "The past stands, and the orders above have been carried out.",
    None: "No order of the GM's could settle anything, so nothing was changed.",
}
_CHOICE = "--adopt makes this the game's history; --settle keeps the past, and gives the orders above today."


@dataclass(frozen=True)
class _Correction:
    """An input that goes in just before an event, and the recorded inputs that it replaces."""

    given: OrdersSubmitted | SheetSubmitted
    turn: Turn
    before: int
    replaces: list[int]

    @property
    def slip(self) -> str:
        what = "sheet" if isinstance(self.given, SheetSubmitted) else f"orders for {self.turn}"
        return f"{self.given.power}'s {what}"


def mend(
    store: "Store",
    game: str,
    power: str,
    source: Source,
    turn: str | None,
    reason: str,
    remedy: Remedy = "preview",
    progress: Progress = silently,
) -> Answer:
    """With a turn, the source is the power's orders for it. Without one, it is its sheet."""
    reason = checked_reason(reason, "a correction needs a reason")
    with (reading if remedy == "preview" else revising)(store, game) as history:
        system, today = history.system, history.table()
        power = power_named(power, today)
        correction = _orders(history, power, source, turn) if turn else _sheet(history, power, source)
        base = correction.before - 1
        warnings = _try(correction, source, history)
        again = go_back(history, base, reason) if remedy == "adopt" else rehearsal_of(history, base)
        comparison = replay(again, _script(recorded_moves(history, base, progress), correction))
        _compare_open_orders(today, again.table, comparison)
        differences = power_differences(today, again.table, system.presenter)
        if isinstance(again, Game):
            keep_dice(again, history, today)
            again.play(Mended(correction.turn, reason))
            orders, unsettled = "", []
        else:
            orders, settled = settlement(system, today, again.table, reason)
            unsettled = power_differences(settled, again.table, system.presenter)
        if remedy == "settle" and orders:
            Game(system, today, history.log).play(RulingsGiven(orders, settles=correction.slip))
    left = Section("Left for you to settle", list(difference_blocks(unsettled, "Settled", "Corrected")))
    effect = list(difference_blocks(differences, "As played", "Corrected"))
    blocks: list[Block] = [
        *comparison_blocks(comparison),
        Section("The effect today", effect or [Paragraph("None.")]),
        Section("Settling it today", [Code(orders), left]),
        Paragraph(_CLOSING[remedy if orders or remedy != "settle" else None]),
    ]
    data = {
        "game": history.name,
        "power": power,
        "remedy": remedy,
        "differences": differences,
        "settlement": orders,
        "unsettled": unsettled,
    }
    if turn:
        warnings.append(Problem(f"these orders change {correction.turn} after its dice were shown"))
    return Answer(
        data | comparison_view(comparison),
        Document(f"{correction.slip}, corrected", blocks),
        warnings=warnings,
        advice=_CHOICE if remedy == "preview" else "",
    )


def as_recorded(store: "Store", game: str, power: str, turn: str | None) -> Answer:
    """What `mend` would replace. Several posts become one, of their orders alone."""
    with reading(store, game) as history:
        power = power_named(power, history.table())
        if turn:
            table = history.table(_called(history, history.known_turn(turn)) - 1)
            posts = table[power].posts_for(table.turn) if power in table.world.roster else []
            lines = (line.text for post in posts for line in sort_post(post.text, table[power], table).orders)
            text = posts[0].text if len(posts) == 1 else "\n".join(lines)
        else:
            text = cast(SheetSubmitted, _joined(history, power).event).text
    return Answer({"power": power, "recorded": text}, said(Code(text)))


def _try(correction: _Correction, source: Source, history: History) -> list[Problem]:
    """The warnings on the corrected file. What follows it may be refused, but it must be sound itself."""
    trial, given = rehearsal_of(history, correction.before - 1), correction.given
    with source.blamed():
        trial.play(given)
    events = rehearse(given.power, trial.table) if isinstance(given, OrdersSubmitted) else []
    warned = ((event.cause, event.message) for event in events if isinstance(event, Warned))
    return [
        Problem(message, cause.line, source.name)
        for cause, message in warned
        if cause and cause.kind == "order"
    ]


def _compare_open_orders(today: AnyTable, mended: AnyTable, comparison: Comparison) -> None:
    """The open turn's orders have not run, so they are rehearsed in both histories."""
    for power in today.state.in_play():
        if power.posts_for(today.turn) and power.name in mended.state.powers:
            note_reversals(today.turn, rehearse(power.name, today), rehearse(power.name, mended), comparison)


def _script(moves: Iterable[Move], correction: _Correction) -> Iterator[Move]:
    """The recorded moves with the correction among them, and without any earlier settlement of this slip."""
    for move in moves:
        seq = move.recorded[0].seq
        if seq == correction.before:
            yield Move(correction.given, move.recorded if seq in correction.replaces else ())
        settled = isinstance(move.given, RulingsGiven) and move.given.settles == correction.slip
        if seq not in correction.replaces and not settled:
            yield move


def _orders(history: History, power: str, source: Source, text: str) -> _Correction:
    turn = history.known_turn(text)
    called = _called(history, turn)
    sent = [
        entry.seq
        for entry in history.entries(kinds=["orders_submitted"], turn=turn, audiences=[audience_of(power)])
    ]
    return _Correction(OrdersSubmitted(power, turn, source.text), turn, sent[0] if sent else called, sent)


def _called(history: History, turn: Turn) -> int:
    if turn == history.turn:
        raise Refusal(f"{turn} has not run yet, so its orders can simply be sent again")
    return next(history.entries(kinds=["turn_called"], turn=turn)).seq


def _joined(history: History, power: str) -> Entry:
    if history.system.combat:
        raise Refusal(
            "a battle has no sheets: open it again from a corrected file, or adjust its units by a ruling"
        )
    return next(history.entries(kinds=["sheet_submitted"], audiences=[audience_of(power)]))


def _sheet(history: History, power: str, source: Source) -> _Correction:
    joined = _joined(history, power)
    if names.key(named := sheet_input(source).power) != names.key(power):
        raise Refusal(Problem(f"this is the sheet of {named}, not of {power}", file=source.name))
    return _Correction(
        SheetSubmitted(power, source.text, history.power_id(power) or ""),
        joined.turn,
        joined.seq,
        [joined.seq],
    )
