"""Opening a battle, fighting it out, and drawing it. The other commands treat it as they do any game."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from turnwright.battles.combat import Combat
from turnwright.battles.events import BattleOpened, SideShared
from turnwright.battles.reports import BattlePresenter
from turnwright.battles.state import BattleTable, Ground
from turnwright.commands import turns
from turnwright.commands.answer import Answer, Progress, Source, said, silently, viewer_named
from turnwright.commands.editions import Edition, Settings, edition, named_system
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.game import Game, Rehearsal, atomic, reading
from turnwright.processors.table import AnyTable
from turnwright.reports.formats.maps import map_svg, map_text
from turnwright.reports.model import Code
from turnwright.systems import System

if TYPE_CHECKING:
    from turnwright.store import Store


@atomic
def open_battle(
    store: "Store",
    name: str,
    file: Source,
    rules: str | Source | None = None,
    seed: str | None = None,
    settings: Settings = (),
    shared: Iterable[SideShared] = (),
) -> Answer:
    chosen = battle_edition(file, rules)
    with store.create(name) as log:
        game = Game(chosen.system, chosen.system.empty_table(), log)
        game.play(chosen.start(settings))
        deploy(game, file)
        for side in shared:
            game.play(side)
        game.open_first_turn(seed)
    sides = list(game.table.world.roster)
    data = {"game": log.name, "system": chosen.system.name, "turn": game.table.turn, "sides": sides}
    return Answer(
        data,
        said(f"Opened the battle {log.name}, between {listed(sides)}. Its first round is open."),
    )


def rehearse_battle(file: Source, rules: str | Source | None = None, settings: Settings = ()) -> Rehearsal:
    """A battle that exists only in memory."""
    game = battle_edition(file, rules).rehearsal(settings)
    deploy(game, file)
    return game


def run_round(store: "Store", battle: str) -> Answer:
    _check_is_battle(store, battle)
    return turns.run(store, battle)


def fight_out(store: "Store", battle: str, progress: Progress = silently) -> Answer:
    """Run every round that is left. Orders that are in for the open round are followed."""
    check_fights(_check_is_battle(store, battle), "run its rounds one by one")
    return turns.run(store, battle, limits.TURNS, lambda rounds, _, task: progress(rounds, None, task))


def draw(
    store: "Store", battle: str, at: str | None = None, viewer: str | None = None, svg: bool = False
) -> Answer:
    """The field at a point, with the moves of the round that led to it."""
    with reading(store, battle) as history:
        presenter = BattlePresenter(combat_of(history.system, history.name))
        board = as_battle(history.table(history.point(at)))
        opened = history.opening_of(history.calendar.add(board.turn, -1))
        before = as_battle(history.table(opened)) if opened else None
    drawing = (map_svg if svg else map_text)(presenter.map(board, viewer_named(viewer, board), before))
    return Answer({"game": history.name, "turn": board.turn, "map": drawing}, said(Code(drawing)))


def battle_edition(file: Source, rules: str | Source | None) -> Edition:
    system = named_system(file, "a battle file")
    chosen = edition(rules or system.name)
    with file.blamed():
        combat_of(system, system.name)
        if chosen.system is not system:
            raise Refusal(f"this is a battle of {system.name}, and the rulebook is for {chosen.system.name}")
    return chosen


def deploy(game: Rehearsal, file: Source) -> None:
    with file.blamed():
        game.play(BattleOpened(file.text))


def combat_of(system: System, name: str) -> Combat[Any]:
    if system.combat is None:
        raise Refusal(f"{name} is a campaign, and not a battle")
    return system.combat


def check_fights(combat: Combat[Any], instead: str) -> None:
    if not combat.fights:
        raise Refusal(f"{combat.name} leaves the fighting to the table, so cannot be played out: {instead}")


def as_battle(table: AnyTable) -> BattleTable:
    assert isinstance(table.world, Ground)
    return cast(BattleTable, table)


def _check_is_battle(store: "Store", name: str) -> Combat[Any]:
    with reading(store, name) as history:
        return combat_of(history.system, history.name)
