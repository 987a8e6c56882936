"""Forking a game, and rewinding it."""

from itertools import takewhile
from typing import TYPE_CHECKING

from turnwright.audit.replay import Reversal, moves, replay
from turnwright.commands.answer import Answer, Progress, checked_reason, said, silently
from turnwright.common.calendar import Turn
from turnwright.common.problems import Problem, Refusal
from turnwright.common.wording import listed
from turnwright.events import dice
from turnwright.events.base import Event, kind_of
from turnwright.events.envelope import Entry
from turnwright.events.game import OrdersSubmitted, RulingsGiven, SeedDrawn, SheetSubmitted, TurnClosed
from turnwright.events.revision import Forked, LedgerLoaded, Rewound, RulesAmended, RulesChanged, SeedsKept
from turnwright.events.rolls import RollCalled
from turnwright.events.war import BattleJoined, BattleSettled
from turnwright.game import Game, reading, revising
from turnwright.history import History, lies_on, snapshot_version
from turnwright.processors.table import AnyTable
from turnwright.projections.war import WarDesk
from turnwright.reports.model import Bullets, Item, Section

if TYPE_CHECKING:
    from turnwright.store import Log, Store

_GM_INPUTS = (
    RulingsGiven,
    SheetSubmitted,
    RollCalled,
    LedgerLoaded,
    RulesChanged,
    RulesAmended,
    BattleJoined,
    BattleSettled,
)


def fork(store: "Store", game: str, name: str, at: str, progress: Progress = silently) -> Answer:
    with reading(store, game) as history:
        seq = history.junction(at)
        with store.create(name) as log:
            forked = branch(history, seq, log, progress)
            set_apart(forked, history, seq)
    turn = forked.table.turn
    data = {"game": log.name, "parent": history.name, "event": seq, "turn": turn}
    return Answer(
        data,
        said(f"{log.name} is {history.name} as it was at event {seq}, with {turn} open."),
        warnings=shared_battles(forked.table),
    )


def shared_battles(table: AnyTable) -> list[Problem]:
    """A battle is a game of its own, so a copy of its campaign does not copy it."""
    desk = table.state.desk
    advice = "to fight it apart, call it off in the copy and engage again under another name"
    under_way = desk.battles if isinstance(desk, WarDesk) else ()
    return [
        Problem(f"the battle {name} is not copied, and both games will read its result; {advice}")
        for name in under_way
    ]


def branch(parent: History, seq: int, log: "Log", progress: Progress) -> Game:
    """A new game with its parent's events up to a point."""
    log.append(progress(parent.log.records(upto=seq), seq, "Copying events"))
    version = snapshot_version(parent.system)
    for at, state in takewhile(lambda snapshot: snapshot[0] <= seq, parent.log.snapshots(version)):
        log.save_snapshot(at, version, state)
    return Game(parent.system, parent.table(seq), log)


def set_apart(game: Game, parent: History, seq: int) -> None:
    """A branch keeps only seeds that its parent has shown, lest it give away the parent's dice."""
    seeds, shown = _seeds(parent, parent.table())
    game.play(Forked(parent.name, seq))
    _reopen(game, {turn: seeds[turn] for turn in shown}, shown, phrase=None)


def rewind(
    store: "Store", game: str, to: str, reason: str, new_dice: bool = False, keep_rulings: bool = False
) -> Answer:
    reason = checked_reason(reason, "a rewind needs a reason, which every player will see")
    with revising(store, game) as history:
        seq = history.junction(to)
        if seq == history.head.seq:
            raise Refusal(f"nothing has happened since {to}, so there is nothing to undo")
        source = history.while_standing(seq)  # an earlier rewind is undone by going to an event that it undid
        locked = go_back(history, seq, reason)
        if new_dice:
            _reopen(locked, {}, set(), phrase=None)
        else:
            then = source.table()
            (seeds, shown), (seeds_now, shown_now) = _seeds(source, then), _seeds(history, history.table())
            shown |= {turn for turn in shown_now if seeds_now[turn] == seeds.get(turn)}
            _reopen(locked, seeds, shown, then.state.desk.phrase)
        kinds = (OrdersSubmitted, *_GM_INPUTS) if keep_rulings else OrdersSubmitted
        kept = [
            move
            for move in moves(source.entries(seq, turn=locked.table.turn))
            if isinstance(move.given, kinds)
        ]
        failed = replay(locked, kept).failed
        spared = {move.recorded[0].seq for move in kept}
        line = history.line(seq)
        dropped = [
            entry
            for entry in history.entries(kinds=[kind_of(each) for each in _GM_INPUTS])
            if entry.seq not in spared and not lies_on(line, entry.seq)
        ]
    return _rewound(history, seq, locked.table, dropped, failed)


def go_back(history: History, seq: int, reason: str) -> Game:
    """Undo all that follows an event, in the sight of every player."""
    game = Game(history.system, history.table(seq), history.log)
    game.play(Rewound(seq, history.turn, game.table.turn, reason))
    return game


def keep_dice(game: Game, undone: History, today: AnyTable) -> None:
    """A history that is shorter than the one it replaces keeps its seeds, and says which were shown."""
    if game.table.turn != undone.turn:
        _reopen(game, *_seeds(undone, today), today.state.desk.phrase)


def _seeds(history: History, today: AnyTable) -> tuple[dict[Turn, str], set[Turn]]:
    """The seed of each turn that has one, and the turns whose seed the players have seen."""
    closed = (entry.event for entry in history.entries(kinds=["turn_closed"]))
    ran = {event.turn: event.seed for event in closed if isinstance(event, TurnClosed)}
    seeds = ran | today.state.desk.kept_seeds | {today.turn: today.state.desk.seed}
    return seeds, {*ran, *today.world.dice_known}


def _reopen(game: Game, seeds: dict[Turn, str], shown: set[Turn], phrase: str | None) -> None:
    """Open the turn again, keeping these seeds for it and the turns after it."""
    turn, ordinal = game.table.turn, game.table.calendar.ordinal
    kept = {each: seeds[each] for each in sorted(seeds, key=ordinal) if ordinal(each) >= ordinal(turn)}
    game.play(SeedsKept(kept, tuple(each for each in kept if each in shown)))
    game.play(SeedDrawn(turn, kept.get(turn) or dice.random_seed(), phrase))


def _rewound(
    history: History, seq: int, table: AnyTable, dropped: list[Entry], failed: list[Reversal]
) -> Answer:
    turn, known = table.turn, table.world.dice_known
    posted = [power.name for power in table.state.in_play() if power.posts_for(turn)]
    document = said(
        f"{history.name} is back at event {seq}, with {turn} open. "
        + (f"The orders of {listed(posted)} stand." if posted else "No power has orders in for it.")
        + " Orders for later turns are undone, and must be sent again." * (turn != history.turn),
        Section(
            "Also undone",
            [Bullets([Item(f"{entry.turn}: {_briefly(entry.event)}") for entry in dropped])],
        ),
    )
    warnings = [
        Problem(f"{each.power or 'the GM'}: '{each.text}' no longer applies: {each.message}")
        for each in failed
    ]
    if known:
        span = f"{known[0]} to {known[-1]}" if len(known) > 1 else known[0]
        warnings.append(Problem(f"the dice of {span} have been shown, and are kept"))
    data = {"game": history.name, "turn": turn, "event": seq, "orders_kept": posted}
    options = {f"--keep-rulings keeps the rulings of {turn}.": dropped, "--new-dice draws other dice.": known}
    advice = " ".join(option for option, applies in options.items() if applies)
    return Answer(data, document, warnings=warnings, advice=advice)


def _briefly(given: Event) -> str:
    return f"{given.power} joined." if isinstance(given, SheetSubmitted) else given.tell().rstrip()
