"""Feeding recorded inputs to the processors again, and comparing what comes of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from msgspec.structs import replace

from turnwright import __version__
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.events.base import Cause, Event
from turnwright.events.clock import ClockSet, ReadyMarked
from turnwright.events.envelope import Entry, encode
from turnwright.events.game import SeedDrawn, TurnCalled, TurnClosed
from turnwright.events.orders import ActionAnswered, AnswerPrepared, OrderJudged, Verdict
from turnwright.events.revision import Rewound
from turnwright.events.rulings import RulingsGiven
from turnwright.game import Rehearsal


@dataclass(frozen=True)
class Move:
    """An input, and the entries that recorded it and its outcomes."""

    given: Event
    recorded: Sequence[Entry] = ()

    @property
    def author(self) -> str | None:
        """Who made the input, unless it stands in place of the recorded one."""
        return next((entry.by for entry in self.recorded[:1] if entry.event == self.given), None)


class Divergence(Frozen):
    event: int
    turn: Turn
    power: str | None
    recorded: str | None
    replayed: str | None


class Reversal(Frozen):
    """A line, or a whole input, whose fate is not what it was."""

    turn: Turn
    power: str | None  # None is the GM
    line: int | None
    text: str
    message: str


@dataclass
class Comparison:
    first: Divergence | None = None
    failed: list[Reversal] = field(default_factory=list)
    allowed: list[Reversal] = field(default_factory=list)


def moves(entries: Iterable[Entry]) -> Iterator[Move]:
    """The inputs among some entries, but for the clock's, and for rewinds, whose work is already done."""
    recorded: list[Entry] = []
    for entry in entries:
        if entry.event.is_input and recorded:
            yield Move(recorded[0].event, recorded)
            recorded = []
        if not isinstance(entry.event, Rewound | ClockSet | ReadyMarked):
            recorded.append(entry)
    if recorded:
        yield Move(recorded[0].event, recorded)


def replay(game: Rehearsal, script: Iterable[Move]) -> Comparison:
    comparison = Comparison()
    events: list[Event] = []
    for move in script:
        turn, recorded = game.table.turn, [entry.event for entry in move.recorded]
        just_ran = bool(events) and isinstance(events[-1], TurnClosed)
        if isinstance(move.given, SeedDrawn) and move.given.turn != turn and not just_ran:
            continue  # this time the game has ended sooner, and never gets to that turn
        try:
            events = game.play(_again(move.given, recorded), move.author)
        except Refusal as refusal:
            events = []
            what = move.given.tell().partition(":\n")[0]
            comparison.failed.append(
                Reversal(turn, _power_of(move.given), None, what, f"all refused: {refusal}")
            )
        comparison.first = comparison.first or _first_divergence(move.recorded, events)
        note_reversals(turn, recorded, events, comparison)
    return comparison


def note_reversals(
    turn: Turn, before: Sequence[Event], after: Sequence[Event], comparison: Comparison
) -> None:
    old = _verdicts(before)
    for (power, cause), verdict in _verdicts(after).items():
        was_refused = (power, cause) in old and old[power, cause].status == "refused"
        if (verdict.status == "refused") != was_refused:
            reversal = Reversal(turn, power, cause.line, cause.text, verdict.message)
            (comparison.allowed if was_refused else comparison.failed).append(reversal)


def _again(given: Event, recorded: Iterable[Event]) -> Event:
    """An input given a second time. An answer stays with its action, however that is now numbered."""
    if isinstance(given, RulingsGiven):
        answers = (event for event in recorded if isinstance(event, ActionAnswered | AnswerPrepared))
        return replace(
            given, answered={e.cause.line: e.action.text for e in answers if e.cause and e.cause.line}
        )
    return replace(given, version=__version__) if isinstance(given, TurnCalled) else given


def _first_divergence(recorded: Sequence[Entry], events: Sequence[Event]) -> Divergence | None:
    """An input is given and not decided, so it differs only if it is now refused."""
    olds = [entry.event for entry in recorded]
    for index, (old, new) in enumerate(zip_longest(olds, events) if recorded else ()):
        if old != new and (index or new is None):
            place = recorded[min(index, len(recorded) - 1)]
            if old in events[index + 1 :]:  # something new has come before it
                old = None
            elif new in olds[index + 1 :]:  # it no longer happens
                new = None
            told = [_told(old), _told(new)]
            if told[0] == told[1]:
                told = [encode(each).decode() for each in (old, new)]
            return Divergence(place.seq, place.turn, _power_of(old or new), *told)
    return None


def _verdicts(events: Iterable[Event]) -> dict[tuple[str | None, Cause], Verdict]:
    judged = (event for event in events if isinstance(event, OrderJudged))
    return {(_power_of(event), event.cause): event.verdict for event in judged if event.cause}


def _power_of(event: Event | None) -> str | None:
    return getattr(event, "power", None)


def _told(event: Event | None) -> str | None:
    if event is None:
        return None
    return "\n".join(
        [event.tell(), *(step.text for step in event.working), *([str(event.cause)] if event.cause else [])]
    )
