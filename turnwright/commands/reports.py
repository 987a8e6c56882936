"""Reports on a turn: a power's, the public bulletin and the GM's summary."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from turnwright.commands.answer import Answer, power_named
from turnwright.common.calendar import Turn
from turnwright.common.problems import Refusal
from turnwright.events.base import PUBLIC, readable_by
from turnwright.events.record import Record
from turnwright.game import reading
from turnwright.history import History
from turnwright.reports.model import Document
from turnwright.reports.presenter import Chronicle

if TYPE_CHECKING:
    from turnwright.store import Store


def report(store: "Store", game: str, power: str, turn: str | None = None, at: str | None = None) -> Answer:
    with reading(store, game) as history:
        history = History(history.log, history.point(at, power))
        power = power_named(power, history.table())
        audiences = readable_by(power)
        chronicle = _chronicle(history, _turn(history, turn), audiences)
        if power not in chronicle.after.world.roster:
            if turn is not None:
                raise Refusal(f"{power} had not joined by {chronicle.turn}")
            chronicle = _chronicle(history, history.turn, audiences)
    return _answer(chronicle, history.system.presenter.report(power, chronicle))


def bulletin(store: "Store", game: str, turn: str | None = None) -> Answer:
    with reading(store, game) as history:
        chronicle = _chronicle(history, _turn(history, turn), [PUBLIC])
    return _answer(chronicle, history.system.presenter.bulletin(chronicle))


def summary(store: "Store", game: str, turn: str | None = None) -> Answer:
    with reading(store, game) as history:
        chronicle = _chronicle(history, _turn(history, turn), None)
    return _answer(chronicle, history.system.presenter.summary(chronicle))


def all_reports(store: "Store", game: str, turn: str | None = None) -> Iterator[tuple[Turn, str, Document]]:
    """Every report on a turn, each with the turn and a name."""
    with reading(store, game) as history:
        chronicle = _chronicle(history, _turn(history, turn), None)
    yield chronicle.turn, "bulletin", history.system.presenter.bulletin(chronicle)
    yield chronicle.turn, "GM summary", history.system.presenter.summary(chronicle)
    for power in chronicle.after.state.in_play():
        yield chronicle.turn, power.name, history.system.presenter.report(power.name, chronicle)


def proof(head: Record) -> str:
    return f"Event {head.seq}, head {head.hash.hex()}"


def _turn(history: History, text: str | None) -> Turn:
    """The turn asked for, or else the last that has run."""
    if text is not None:
        return history.known_turn(text)
    return history.turn if history.turn == history.started.turn else history.calendar.add(history.turn, -1)


def _chronicle(history: History, turn: Turn, audiences: Collection[str] | None) -> Chronicle:
    following = history.calendar.add(turn, 1)
    first, last = history.opening_of(turn), history.opening_of(following) or history.head.seq
    if first is None:
        raise Refusal(f"{turn} had not opened by event {history.head.seq}")
    since = history.entries(last, audiences=audiences) if following == history.turn else ()
    return Chronicle(
        history.name,
        turn,
        history.table(first),
        [entry.event for entry in history.entries(first, last, audiences=audiences)],
        history.table(last),
        proof(history.record(last)),
        [entry.event for entry in since],
    )


def _answer(chronicle: Chronicle, document: Document) -> Answer:
    return Answer({"game": chronicle.game, "turn": chronicle.turn, "report": document}, document)
