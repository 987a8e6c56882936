"""The only writer: it loads a game's state, decides, and appends."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from turnwright import __version__
from turnwright.campaign.control.state import Control, is_without_orders
from turnwright.common.calendar import Turn
from turnwright.common.priority import giving_way
from turnwright.common.problems import Refusal
from turnwright.events import chain, dice
from turnwright.events.base import GM, Event, audience_of, readable_by
from turnwright.events.clock import THE_DEADLINE
from turnwright.events.envelope import Entry
from turnwright.events.game import SeedDrawn, TurnCalled, TurnOpened
from turnwright.events.record import Record
from turnwright.events.revision import ErrataTaken, GameRestored, SeedsKept
from turnwright.events.rolls import KeyShown, KeysPublished
from turnwright.events.succession import name_after
from turnwright.history import History, snapshot_version
from turnwright.notifications import notices
from turnwright.processors.context import AnyContext
from turnwright.processors.decide import decide
from turnwright.scheduling import rules, wall
from turnwright.scheduling.clock import read_clock
from turnwright.systems import System

if TYPE_CHECKING:
    from turnwright.store import Log, Store


P = ParamSpec("P")
T = TypeVar("T")

_A_RESTORE = "a restore"  # the author of new dice, whoever's write brings them about
_THE_COMPUTER = "the computer"


def atomic(command: Callable[Concatenate["Store", P], T]) -> Callable[Concatenate["Store", P], T]:
    """Make a command one unit of work, which may be run again: see `Store.transact`."""

    @wraps(command)
    def transacted(store: "Store", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return store.transact(lambda unit: command(unit, *args, **kwargs))

    return transacted


def _paced(given: Event, steps: Iterable[T]) -> Iterable[T]:
    """A turn is long, so it lets players' writes to other games go first."""
    return giving_way(steps) if isinstance(given, TurnCalled) else steps


class InMemoryGame:
    """A game played in memory, which records nothing."""

    def __init__(self, system: System, context: AnyContext) -> None:
        self.system, self.context = system, context

    def play(self, given: Event, by: str | None = None) -> list[Event]:
        """Decide an input, and return it with its outcomes. In a replay, `by` is its first author."""
        return list(_paced(given, decide(given, self.context)))

    def take_errata(self) -> list[Event]:
        """Bring in the system's corrected rulings, if this game began before them."""
        errata = self.context.engine.hooks.errata
        return self.play(ErrataTaken()) if errata and errata.are_due(self.context.world) else []

    def left_to_computer(self) -> list[str]:
        """The powers whose orders the computer would send, if the turn were run now."""
        return [
            power.name
            for power in self.context.state.in_play()
            if Control.of(power).falls_to_computer(power.turns_missed)
            and is_without_orders(power.name, self.context)
        ]

    def send_computer_orders(self) -> list[Event]:
        """They are inputs like any other, so a replay plays them again and asks no computer."""
        if self.context.world.ended or not (powers := self.left_to_computer()):
            return []
        from turnwright.campaign.computer.player import computer_post  # slow to import

        posts = [computer_post(power, self.context) for power in powers]
        return [event for post in posts for event in self.play(post, _THE_COMPUTER)]

    def run_turn(self) -> list[Event]:
        turn = self.context.turn
        return [
            *self.take_errata(),
            *self.send_computer_orders(),
            *self.play(TurnCalled(turn, __version__)),
            *self.open_turn(self.context.calendar.add(turn, 1)),
        ]

    def open_first_turn(self, phrase: str | None) -> None:
        """With a phrase, every seed of the game is derived from it."""
        self.play(drawn(self.context.turn, phrase))

    def open_turn(self, turn: Turn) -> list[Event]:
        gm_state = self.context.state.gm
        new = drawn(turn, gm_state.phrase)
        if seed := gm_state.kept_seeds.get(turn):
            private_seed = gm_state.kept_private_seeds.get(turn) or new.private_seed  # 0.1.0 drew none
            return self.play(SeedDrawn(turn, seed, gm_state.phrase, private_seed))
        return self.play(new)


def in_memory(history: History, at: int | None = None) -> InMemoryGame:
    return InMemoryGame(history.system, history.context_to_play_on(at))


class Game(InMemoryGame):
    """A game played into its log, within one unit of work."""

    def __init__(self, system: System, context: AnyContext, log: "Log") -> None:
        super().__init__(system, context)
        self.log = log
        self.head: Record | None = log.head()

    def play(self, given: Event, by: str | None = None) -> list[Event]:
        first, previous = (self.head.seq + 1, self.head.hash) if self.head else (1, chain.GENESIS)
        now = wall.now()
        entries = [
            Entry(seq, self.context.turn, now, event, by or self.log.author if event.is_input else None)
            for seq, event in enumerate(_paced(given, decide(given, self.context)), first)
        ]
        records = list(_paced(given, self.system.codec.seal(entries, previous)))
        self.log.append(records)
        self.head = records[-1]
        if isinstance(entries[-1].event, TurnOpened):
            state = self.system.engine.projection.dump(self.context.state)
            self.log.save_snapshot(self.head.seq, snapshot_version(self.system), state)
        return [entry.event for entry in entries]

    def left_to_computer(self) -> list[str]:
        """The log also has the ready marks, and a player who marks ready is not away."""
        powers = super().left_to_computer()
        if not powers:
            return []
        clock = read_clock(History(self.log), self.context)
        return [power for power in powers if power in clock.unplayed or power in clock.stood_in_for]


@contextmanager
def reading(store: "Store", name: str) -> Iterator[History]:
    with store.read(name) as log:
        yield History(log)


@contextmanager
def revising(store: "Store", name: str) -> Iterator[History]:
    """A game's history, open for writing, for a change that begins in the past."""
    with _writing(store, name) as log:
        yield History(log)
        _follow_up_later(log)


@contextmanager
def playing(store: "Store", name: str, *, this_turn: bool = False) -> Iterator[Game]:
    """The game, open for writing. With `this_turn`, refuse if the turn has gone since the command began."""
    with _writing(store, name) as log:
        history = History(log)
        if this_turn:
            _check_turn_stands(log)
        game = Game(history.system, history.context(), log)
        yield game
        publish_keys_if_over(game)
        _follow_up_later(log, game)


@contextmanager
def posting(store: "Store", name: str, power: str) -> Iterator[Game]:
    """The game as one power knows it, to take its orders for this turn.

    What other powers do meanwhile is no conflict. Orders move no deadline and make no notice.
    """
    with _writing(store, name, readable_by(power)) as log:
        history = History(log)
        _check_turn_stands(log)
        yield Game(history.system, history.view(power), log)


def _check_turn_stands(log: "Log") -> None:
    first, now = log.opened_at
    if first != now and (meant := History(log, first).place) != (place := History(log, now).place):
        raise Refusal(
            f"{meant.turn} was run or rewound meanwhile, and {place.turn} is now open; nothing was done"
        )


def _follow_up_later(log: "Log", game: Game | None = None) -> None:
    if log.is_cut_short:  # it has taken no events
        return
    _, after = log.opened_at
    if next(log.records(after=after, kinds=["clock_set"]), None):
        log.alarm.create()  # at once, since a clock with no alarm reads as paused
    log.before_commit(partial(_follow_up, log, after, game))


def _follow_up(log: "Log", after: int, game: Game | None = None) -> None:
    """Update the game's clock and queue notices, for the events written since number `after`.

    Pass the `game` that wrote them, if there is one, to save loading the state again.
    Players hear of events only as they are shown, which for held results is when those are released.
    """
    was_held, held = log.hold(after), log.hold()
    shown_after, shown_upto = was_held.seq if was_held else after, held.seq if held else None
    _follow_renamings(log, shown_after, shown_upto)
    timed, channels = log.alarm.exists(), log.outbox.channels()
    if log.is_archived or not (timed or channels):
        return
    history, now = History(log), wall.now()
    if game is None or game.head != history.head:
        game = Game(history.system, history.context(), log)
    clock = read_clock(history, game.context)
    if timed:
        setting = (rules.after_hold if was_held and not held else rules.for_turn)(clock, history.turn, now)
        # A rewind may have undone the event that set the clock, so the clock is recorded again after one.
        if setting != clock.setting or next(log.records(after=after, kinds=["rewound"]), None):
            game.play(setting, THE_DEADLINE)
            clock = replace(clock, setting=setting, set_at=now)
        log.alarm.set(rules.next_call(clock, now, log.alarm.reminded()))
    if channels:
        for_gm = [channel for channel in channels if channel.audience == GM]
        for_others = [channel for channel in channels if channel.audience != GM]
        shown = History(log, shown_upto)
        for known, since, hearers in ((history, after, for_gm), (shown, shown_after, for_others)):
            if hearers:
                for events in notices.occasions(known, since):
                    write = notices.of_write(log.name, events, game.context, clock, known.head.seq)
                    log.outbox.queue(notices.addressed(known, write, hearers))


def _follow_renamings(log: "Log", after: int, upto: int | None) -> None:
    """Seats and channels take the names that their powers have come to have since event number `after`."""
    if not (after and next(log.records(after=after, upto=upto, kinds=["power_renamed", "rewound"]), None)):
        return
    before, now = History(log, after), History(log, upto)
    renamings = now.renamings(after, None)
    new_names = {
        (old, id): new
        for old in {each.old for each in renamings}
        if (new := name_after(old, renamings))
        for id in (before.power_id(old), now.power_id(new))  # a rewind may undo or bring back its joining
        if id is not None
    }
    audiences = {(audience_of(old), id): audience_of(new) for (old, id), new in new_names.items()}
    log.rename_beside(new_names, audiences)


def drawn(turn: Turn, phrase: str | None) -> SeedDrawn:
    """New dice for a turn: by chance, or from a repeatable game's phrase."""
    if phrase is None:
        return SeedDrawn(turn, dice.random_seed(), None, dice.random_seed())
    return SeedDrawn(
        turn, dice.derived_seed(phrase, turn), phrase, dice.derived_seed(phrase, f"private {turn}")
    )


def publish_keys_if_over(game: Game) -> None:
    """Once a battle has ended for good. A fork publishes none, since they are its parent's too."""
    if not game.context.world.ended or game.log.last("forked"):
        return
    history = History(game.log)
    if _has_ended(history) and not any(history.entries(kinds=["keys_published"])):
        shown = (entry.event for entry in history.entries(kinds=["key_shown"]))
        if keys := tuple(event.key for event in shown if isinstance(event, KeyShown)):
            game.play(KeysPublished(keys))


def _has_ended(history: History) -> bool:
    """Whether a battle has ended for good. One that was only closed may be reopened."""
    return any(history.entries(kinds=["battle.ended"]))


@contextmanager
def _writing(store: "Store", name: str, audiences: Collection[str] | None = None) -> Iterator["Log"]:
    """A game's log. One that was restored from a copy first gets new dice, since the copy's may be known."""
    with store.write(name, audiences) as log:
        if log.is_archived or log.is_cut_short or not log.restored.is_set():
            yield log
            return
        _redraw(log)
    with store.write(name, audiences) as log:
        yield log


def _redraw(log: "Log") -> None:
    log.open(None)
    history = History(log)
    game = Game(history.system, history.context(), log)
    if not _has_ended(history):
        none_kept = SeedsKept({}, (), first_holders=game.context.state.gm.first_holders)
        for given in (GameRestored(history.turn), none_kept, drawn(history.turn, None)):
            game.play(given, _A_RESTORE)
        _follow_up_later(log, game)
    log.restored.clear()
