"""Forking a game, and rewinding it."""

from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace

from turnwright.audit.replay import Move, moves, replay
from turnwright.commands.answer import Answer, Progress, checked_reason, said, silently
from turnwright.common.calendar import Turn
from turnwright.common.numbers import counted, listed
from turnwright.common.problems import Problem, Refusal
from turnwright.events import dice
from turnwright.events.base import Event
from turnwright.events.game import OrdersSubmitted, RulingsGiven, SeedDrawn, SheetSubmitted, TurnClosed
from turnwright.events.revision import Forked, LedgerLoaded, Rewound, SeedsKept
from turnwright.events.rolls import RollCalled
from turnwright.game import Game, reading, revising
from turnwright.history import History, snapshot_version
from turnwright.reports.model import Bullets, Item, Section

if TYPE_CHECKING:
    from turnwright.store import Log, Store

_GM_INPUTS = (RulingsGiven, SheetSubmitted, RollCalled, LedgerLoaded)


def fork(store: "Store", game: str, name: str, at: str, progress: Progress = silently) -> Answer:
    with reading(store, game) as history:
        seq = history.junction(at)
        with store.create(name) as log:
            forked = branch(history, seq, log, progress)
            set_apart(forked, history, seq)
    turn = forked.table.turn
    data = {"game": log.name, "parent": history.name, "event": seq, "turn": turn}
    return Answer(data, said(f"{log.name} is {history.name} as it was at event {seq}, with {turn} open."))


def branch(parent: History, seq: int, log: "Log", progress: Progress) -> Game:
    """A new game with its parent's events up to a point."""
    log.append(progress(parent.log.records(upto=seq), seq, "Copying events"))
    version = snapshot_version(parent.system)
    for at, state in takewhile(lambda snapshot: snapshot[0] <= seq, parent.log.snapshots(version)):
        log.save_snapshot(at, version, state)
    return Game(parent.system, parent.table(seq), log)


def set_apart(game: Game, parent: History, seq: int) -> None:
    """A branch keeps only seeds that its parent has shown, lest it give away the parent's dice."""
    game.play(Forked(parent.name, seq))
    _reseed(game, _shown_seeds(parent), phrase=None)


def rewind(
    store: "Store", game: str, to: str, reason: str, new_dice: bool = False, keep_rulings: bool = False
) -> Answer:
    reason = checked_reason(reason, "a rewind needs a reason, which every player will see")
    with revising(store, game) as history:
        seq = history.junction(to)
        if seq == history.head.seq:
            raise Refusal(f"nothing has happened since {to}, so there is nothing to undo")
        locked = go_back(history, seq, reason)
        turn, desk = locked.table.turn, history.table().state.desk
        seeds = _shown_seeds(history) | desk.kept_seeds | {history.turn: desk.seed}
        shown = _reseed(
            locked, {} if new_dice else seeds, None if new_dice else desk.phrase, _shown_seeds(history)
        )
        undone = [move.given for move in moves(history.entries(seq, turn=turn))]
        kept = [
            given
            for given in undone
            if isinstance(given, OrdersSubmitted) or (keep_rulings and isinstance(given, _GM_INPUTS))
        ]
        failed = replay(locked, (Move(_restored(given)) for given in kept)).failed
    dropped = [given for given in undone if isinstance(given, _GM_INPUTS) and not keep_rulings]
    posted = [power.name for power in locked.table.state.in_play() if power.posts_for(turn)]
    later = history.calendar.ordinal(history.turn) - history.calendar.ordinal(turn)
    document = said(
        f"{history.name} is back at event {seq}, with {turn} open. "
        + (f"The orders of {listed(posted)} stand. " if posted else "No orders stand. ")
        + f"Orders for the {counted(later, 'later turn')} are undone, and must be sent again." * bool(later),
        Section(
            f"Undone in {turn}, which --keep-rulings would have kept",
            [Bullets([Item(each.tell().rstrip()) for each in dropped])],
        ),
    )
    warnings = [
        Problem(f"{each.power or 'the GM'}: {each.text}, which no longer applies: {each.message}")
        for each in failed
    ]
    if shown:
        warnings.append(
            Problem(f"the dice of {listed(shown)} have been shown, and are kept; --new-dice draws others")
        )
    return Answer(
        {"game": history.name, "turn": turn, "event": seq, "orders_kept": posted}, document, warnings=warnings
    )


def go_back(history: History, seq: int, reason: str) -> Game:
    """Undo all that follows an event, in the sight of every player."""
    game = Game(history.system, history.table(seq), history.log)
    game.play(Rewound(seq, history.turn, game.table.turn, reason))
    return game


def _reseed(
    game: Game, seeds: dict[Turn, str], phrase: str | None, shown: dict[Turn, str] | None = None
) -> list[Turn]:
    """Open the turn again, keeping these seeds for it and later turns. Gives those that players have seen."""
    turn, ordinal = game.table.turn, game.table.calendar.ordinal
    kept = {each: seed for each, seed in seeds.items() if ordinal(each) >= ordinal(turn)}
    known = sorted(
        (each for each, seed in kept.items() if shown is None or shown.get(each) == seed), key=ordinal
    )
    game.play(SeedsKept(kept, tuple(known)))
    game.play(SeedDrawn(turn, kept.get(turn) or dice.random_seed(), phrase))
    return known


def _shown_seeds(history: History) -> dict[Turn, str]:
    """The seed that each turn last revealed, if it still has it."""
    desk = history.table().state.desk
    waiting = desk.kept_seeds | {history.turn: desk.seed}
    closed = (entry.event for entry in history.entries(kinds=["turn_closed"]))
    ran = {event.turn: event.seed for event in closed if isinstance(event, TurnClosed)}
    return ran | {turn: waiting[turn] for turn in history.table().world.dice_known if turn in waiting}


def _restored(given: Event) -> Event:
    return replace(given, restored=True) if isinstance(given, OrdersSubmitted) else given
