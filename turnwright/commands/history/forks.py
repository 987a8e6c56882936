"""Making a separate game from a point of another."""

from itertools import takewhile
from typing import TYPE_CHECKING

from turnwright.commands.answer import Answer, Progress, said, silently
from turnwright.common.problems import Problem
from turnwright.events.revision import Forked
from turnwright.game import Game, reading
from turnwright.history import History, snapshot_version
from turnwright.processors.table import AnyTable
from turnwright.projections.war import WarDesk

if TYPE_CHECKING:
    from turnwright.store import Log, Store
from turnwright.commands.history.seeds import keep_shown_dice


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
    game.play(Forked(parent.name, seq))
    keep_shown_dice(game, parent)
