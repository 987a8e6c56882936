"""Reports on a turn: a power's, the public bulletin and the GM's summary."""

from collections.abc import Collection, Iterator
from typing import TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, power_named
from turnwright.common.calendar import Turn
from turnwright.common.problems import Refusal
from turnwright.events.base import PUBLIC, readable_by
from turnwright.events.record import Record
from turnwright.game import reading
from turnwright.history import History
from turnwright.reports.model import Document
from turnwright.reports.presenter import TurnRecord


class Report(TypedDict):
    game: str
    turn: Turn
    report: Document


@query(Permission.OWN_POWER)
def report(
    grant: Grant, game: str, power: str, turn: str | None = None, at: str | None = None
) -> Result[Report]:
    with reading(grant.store, game) as history:
        history = History(history.log, history.point(at, power))
        power = power_named(power, history.context())
        audiences = readable_by(power)
        record = _chronicle(history, _turn(history, turn), audiences)
        if power not in record.after.world.roster:
            if turn is not None:
                raise Refusal(f"{power} had not joined by {record.turn}")
            record = _chronicle(history, history.turn, audiences)
    return _as_result(record, history.system.presenter.report(power, record))


@query(Permission.ONLOOKER)
def bulletin(grant: Grant, game: str, turn: str | None = None) -> Result[Report]:
    with reading(grant.store, game) as history:
        record = _chronicle(history, _turn(history, turn), [PUBLIC])
    return _as_result(record, history.system.presenter.bulletin(record))


@query(Permission.GM)
def summary(grant: Grant, game: str, turn: str | None = None) -> Result[Report]:
    with reading(grant.store, game) as history:
        record = _chronicle(history, _turn(history, turn), None)
    return _as_result(record, history.system.presenter.summary(record))


@query(Permission.GM)
def all_reports(grant: Grant, game: str, turn: str | None = None) -> Iterator[tuple[Turn, str, Document]]:
    """Every report on a turn, each with the turn and a name."""
    with reading(grant.store, game) as history:
        record = _chronicle(history, _turn(history, turn), None)
    yield record.turn, "bulletin", history.system.presenter.bulletin(record)
    yield record.turn, "GM summary", history.system.presenter.summary(record)
    for power in record.after.state.in_play():
        yield record.turn, power.name, history.system.presenter.report(power.name, record)


def proof(head: Record) -> str:
    return f"Event {head.seq}, head {head.hash.hex()}"


def _turn(history: History, text: str | None) -> Turn:
    """The turn asked for, or else the last that has run."""
    if text is not None:
        return history.known_turn(text)
    return history.turn if history.turn == history.started.turn else history.calendar.add(history.turn, -1)


def _chronicle(history: History, turn: Turn, audiences: Collection[str] | None) -> TurnRecord:
    following = history.calendar.add(turn, 1)
    first, last = history.opening_of(turn), history.opening_of(following) or history.head.seq
    if first is None:
        raise Refusal(f"{turn} had not opened by event {history.head.seq}")
    since = history.entries(last, audiences=audiences) if following == history.turn else ()
    return TurnRecord(
        history.name,
        turn,
        history.context(first),
        [entry.event for entry in history.entries(first, last, audiences=audiences)],
        history.context(last),
        proof(history.record(last)),
        [entry.event for entry in since],
    )


def _as_result(record: TurnRecord, document: Document) -> Result[Report]:
    return Result({"game": record.game, "turn": record.turn, "report": document}, document)
