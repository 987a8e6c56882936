"""Reports on a turn: a power's, the public bulletin and the GM's summary."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, NotRequired, TypedDict

from msgspec.structs import replace

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.maps.pictures import time_lapse
from turnwright.commands.maps.reports import ReportMaps, illustrated
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result
from turnwright.commands.story.published import Published, lead, not_yet_told, published_for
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
    update: NotRequired[str]  # the Markdown that leads a bulletin


class WrittenReport(NamedTuple):
    turn: Turn
    name: str
    document: Document
    maps: dict[str, bytes]  # by suffix


@query(Permission.OWN_POWER, opens=True)
def report(
    grant: Grant,
    game: str,
    power: str,
    turn: str | None = None,
    at: str | None = None,
    with_map: bool = False,
) -> Result[Report]:
    with reading(grant.store, game) as history:
        seq = history.point(at, power)
        power = power_named(power, history.context(seq))
        history, power = History(history.log, seq), history.name_at(power, seq) or ""
        record, then = _own_record(history, _reported_turn(history, turn), power)
        if not then:
            if turn is not None:
                raise Refusal(f"{power} had not joined by {record.turn}")
            record, then = _own_record(history, history.turn, power)
        maps = ReportMaps(history, record.after).pictures(then) if with_map else {}
    return _as_result(record, history.system.presenter.report(then, record), maps)


@query(Permission.ONLOOKER)
def bulletin(grant: Grant, game: str, turn: str | None = None, with_map: bool = False) -> Result[Report]:
    with reading(grant.store, game) as history:
        record = turn_record(history, _reported_turn(history, turn), [PUBLIC])
        maps = ReportMaps(history, record.after).pictures("") if with_map else {}
        return bulletin_of(history, record, _update_of(history, record), maps, embed=with_map)


@query(Permission.GM, opens=True)
def summary(grant: Grant, game: str, turn: str | None = None, with_map: bool = False) -> Result[Report]:
    with reading(grant.store, game) as history:
        record = turn_record(history, _reported_turn(history, turn), None)
        maps = ReportMaps(history, record.after).pictures(None) if with_map else {}
    return _as_result(record, history.system.presenter.summary(record), maps)


@query(Permission.GM)
def all_reports(
    grant: Grant, game: str, turn: str | None = None, with_maps: bool = False
) -> Iterator[WrittenReport]:
    """Every report on a turn. Each map is drawn only when its report is asked for."""
    with reading(grant.store, game) as history:
        record, presenter = (
            turn_record(history, _reported_turn(history, turn), None),
            history.system.presenter,
        )
        maps = ReportMaps(history, record.after)

        def written(name: str, document: Document, viewer: str | None) -> WrittenReport:
            pictures = maps.pictures(viewer) if with_maps else {}
            return WrittenReport(record.turn, name, illustrated(document, pictures), pictures)

        public = maps.pictures("") if with_maps else {}
        if public and record.after.world.ended:
            public[".gif"] = time_lapse(history)
        led = bulletin_of(history, record, _update_of(history, record), public, embed=True)
        yield WrittenReport(record.turn, "bulletin", led.document, public)
        yield written("GM summary", presenter.summary(record), None)
        for power in record.after.state.in_play():
            yield written(power.name, presenter.report(power.name, record), power.name)


def bulletin_of(
    history: History,
    record: TurnRecord,
    published: Published | None,
    maps: dict[str, bytes] | None = None,
    embed: bool = False,
) -> Result[Report]:
    """With `embed`, the document holds the update's pictures. The data never does."""
    document, maps = history.system.presenter.bulletin(record), maps or {}
    if published is None:
        return _as_result(record, document, maps)
    rest = not_yet_told(published, document.blocks)

    def led(embed: bool, map_png: bytes) -> Document:
        return replace(document, blocks=[*lead(published, history, record, embed, map_png), *rest])

    light = led(False, b"")
    data: Report = {
        "game": record.game,
        "turn": record.turn,
        "report": light,
        "update": published.update.text,
    }
    return Result(data, led(True, maps.get(".png", b"")) if embed else light)


def _update_of(history: History, record: TurnRecord) -> Published | None:
    return published_for(history, record.turn) if record.has_run else None


@query(Permission.ONLOOKER)
def final_turn(grant: Grant, game: str) -> Turn | None:
    with reading(grant.store, game) as history:
        return _final_turn(history)


def _final_turn(history: History) -> Turn | None:
    """The turn in which a campaign ended. If the GM ended it, that turn never ran."""
    return next((entry.turn for entry in history.entries(kinds=["game_ended"])), None)


def proof(head: Record) -> str:
    return f"Event {head.seq}, head {head.hash.hex()}"


def _reported_turn(history: History, text: str | None) -> Turn:
    """Unless another is asked for, an ended game reports on its end."""
    return turn_or_last(history, text or _final_turn(history))


def turn_or_last(history: History, text: str | None) -> Turn:
    """The turn asked for, or else the last that has run."""
    if text is not None:
        return history.known_turn(text)
    return history.turn if history.turn == history.started.turn else history.calendar.add(history.turn, -1)


def _own_record(history: History, turn: Turn, power: str) -> tuple[TurnRecord, str]:
    """A turn as a power knows it, and the name that it had at the turn's end, if it had joined."""
    record = turn_record(history, turn, readable_by(power))
    then = history.name_at(power, _end_of(turn, history)) or ""
    return record, then if then in record.after.world.roster else ""


def _end_of(turn: Turn, history: History) -> int:
    return history.opening_of(history.calendar.add(turn, 1)) or history.head.seq


def turn_record(history: History, turn: Turn, audiences: Collection[str] | None) -> TurnRecord:
    """Its powers have the names that they had at its end."""
    following = history.calendar.add(turn, 1)
    first, last = history.opening_of(turn), _end_of(turn, history)
    if first is None:
        raise Refusal(f"{turn} had not opened by event {history.head.seq}")
    since = history.entries(last, audiences=audiences) if following == history.turn else ()
    then = History(history.log, last)
    return TurnRecord(
        history.name,
        turn,
        then.context(first),
        [entry.event for entry in history.entries(first, last, audiences=audiences)],
        then.context(),
        proof(history.record(last)),
        [entry.event for entry in since],
    )


def _as_result(record: TurnRecord, document: Document, maps: dict[str, bytes]) -> Result[Report]:
    return Result({"game": record.game, "turn": record.turn, "report": document}, illustrated(document, maps))
