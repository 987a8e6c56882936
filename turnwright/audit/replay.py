"""Feeding recorded inputs to the processors again, and comparing what comes of them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest

from msgspec.structs import replace

from turnwright import __version__
from turnwright.audit.identities import IdKeeper
from turnwright.campaign.actions.events import ActionAnswered, AnswerPrepared
from turnwright.campaign.settlement.events import MendSettled
from turnwright.campaign.war.events import BattleJoined, BattleSettled
from turnwright.campaign.war.meetings import free, presences, standing_at
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.events.base import Cause, Event
from turnwright.events.corrections import IdsKept
from turnwright.events.envelope import Entry, encode
from turnwright.events.game import OrdersSubmitted, SeedDrawn, TurnCalled, TurnClosed
from turnwright.events.orders import OrderJudged, RulingJudged, Verdict
from turnwright.events.revision import Rewound
from turnwright.events.rulings import RulingsGiven
from turnwright.game import InMemoryGame


class Move(Frozen):
    """An input, and the entries that recorded it and its outcomes."""

    given: Event
    recorded: Sequence[Entry] = ()

    @property
    def author(self) -> str | None:
        """Who made the input, or None if it replaces the recorded one."""
        return next((entry.by for entry in self.recorded[:1] if entry.event == self.given), None)


class Divergence(Frozen):
    event: int
    turn: Turn
    power: str | None
    recorded: str | None
    replayed: str | None


class Reversal(Frozen):
    """A line, or a whole input, that fares differently in the replay than it did in the record."""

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
    # Each input as it stood, and its author.
    played: list[tuple[Event, str | None]] = field(default_factory=list)

    def record_in(self, game: InMemoryGame) -> None:
        """Play the replay's inputs into a game that stands where the replay began."""
        for given, author in self.played:
            game.play(given, author)


def moves(entries: Iterable[Entry]) -> Iterator[Move]:
    """Group entries into moves. Rewinds and what is out of play are left out: no replay repeats them."""
    recorded: list[Entry] = []
    for entry in entries:
        if entry.event.is_input and recorded:
            yield Move(recorded[0].event, recorded)
            recorded = []
        if not (entry.event.out_of_play or isinstance(entry.event, Rewound)):
            recorded.append(entry)
    if recorded:
        yield Move(recorded[0].event, recorded)


def replay(game: InMemoryGame, script: Iterable[Move], ids: IdKeeper | None = None) -> Comparison:
    """With `ids`, an input may be taken back and played again, so the game must record nothing."""
    comparison = Comparison()
    events: list[Event] = []
    for move in script:
        turn, recorded = game.context.turn, [entry.event for entry in move.recorded]
        just_ran = bool(events) and isinstance(events[-1], TurnClosed)
        if isinstance(move.given, SeedDrawn) and move.given.turn != turn and not just_ran:
            continue  # this time the game has ended sooner, and never gets to that turn
        if ids and isinstance(move.given, IdsKept):
            continue  # they are worked out afresh
        given = _again(move.given, recorded)
        try:
            kept, events = _keeping_ids(game, given, ids) if ids else ([], _play(game, given, move.author))
        except Refusal as refusal:
            events = []
            comparison.failed.append(_dropped(turn, given, f"all refused: {refusal}"))
        else:
            comparison.played += ((each, move.author) for each in (*kept, events[0]))
            comparison.failed += _absences(turn, given, events[0])
        if events != recorded:
            comparison.first = comparison.first or _first_divergence(move.recorded, events)
            note_reversals(turn, recorded, events, comparison)
    return comparison


def _keeping_ids(game: InMemoryGame, given: Event, ids: IdKeeper) -> tuple[list[IdsKept], list[Event]]:
    """Only playing an input shows what it makes. If that has the wrong ids, it is played a second time."""
    engine, turn = game.context.engine, game.context.turn
    if isinstance(given, MendSettled):
        ids.note(turn, given)
    if isinstance(given, OrdersSubmitted | SeedDrawn | MendSettled):  # these number nothing
        return [], game.play(given)
    before = engine.projection.dump(game.context.state)
    events = _play(game, given)
    if not (kept := ids.needed(turn, events)):
        return [], events
    game.context = engine.context(engine.projection.load(before))
    for each in kept:
        game.play(each)
    return kept, _play(game, given)


def _play(game: InMemoryGame, given: Event, author: str | None = None) -> list[Event]:
    """Play an input whole, or else as much of it as still applies."""
    try:
        return game.play(given, author)
    except Refusal:
        if part := _remainder(given, game):
            with suppress(Refusal):
                return game.play(part, author)
        raise


def _remainder(given: Event, game: InMemoryGame) -> Event | None:
    if isinstance(given, RulingsGiven | BattleSettled):
        return replace(given, lenient=True)
    if isinstance(given, BattleJoined):
        context = game.context
        forces = (each for power in context.state.in_play() for each in presences(power))
        there = {(each.power, each.force) for each in free(standing_at(given.place, forces), context)}
        parties = tuple(party for party in given.parties if (party.power, party.force) in there)
        return replace(
            given, parties=parties, sides={each.power: given.sides[each.power] for each in parties}
        )
    return None


def _absences(turn: Turn, given: Event, played: Event) -> Iterator[Reversal]:
    if isinstance(given, BattleJoined) and isinstance(played, BattleJoined):
        for party in given.parties:
            if party not in played.parties:
                yield _dropped(turn, given, f"it stands, but {party.power}'s {party.force} was not there")


def _dropped(turn: Turn, given: Event, why: str) -> Reversal:
    return Reversal(turn, _power_of(given), None, given.tell().partition(":\n")[0], why)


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
    """An input as a replay gives it. Each of the GM's answers is tied to the action that it answered."""
    if isinstance(given, RulingsGiven):
        answers = (event for event in recorded if isinstance(event, ActionAnswered | AnswerPrepared))
        answered = {e.cause.line: e.action.text for e in answers if e.cause and e.cause.line}
        return replace(given, answered=given.answered | answered, lenient=False)
    if isinstance(given, BattleSettled):
        return replace(given, lenient=False)
    return replace(given, version=__version__) if isinstance(given, TurnCalled) else given


def _first_divergence(recorded: Sequence[Entry], events: Sequence[Event]) -> Divergence | None:
    """The first place at which an input's new events differ from its recorded ones.

    The input itself counts as different only if it is now refused.
    """
    olds, news = [entry.event.unworded() for entry in recorded], [event.unworded() for event in events]
    for index, (was, now) in enumerate(zip_longest(olds, news) if recorded else ()):
        if was != now and (index or now is None):
            place = recorded[min(index, len(recorded) - 1)]
            old, new = place.event if was else None, events[index] if now else None
            if was in news[index + 1 :]:  # something new has come before it
                old = None
            elif now in olds[index + 1 :]:  # it no longer happens
                new = None
            told = [_told(old), _told(new)]
            if told[0] == told[1]:
                told = [encode(each).decode() for each in (old, new)]
            return Divergence(place.seq, place.turn, _power_of(old or new), *told)
    return None


def _verdicts(events: Iterable[Event]) -> dict[tuple[str | None, Cause], Verdict]:
    judged = (event for event in events if isinstance(event, OrderJudged | RulingJudged))
    return {(_power_of(event), event.cause): event.verdict for event in judged if event.cause}


def _power_of(event: Event | None) -> str | None:
    return getattr(event, "power", None)


def _told(event: Event | None) -> str | None:
    if event is None:
        return None
    return "\n".join(
        [event.tell(), *(step.text for step in event.working), *([str(event.cause)] if event.cause else [])]
    )
