"""Opening a battle, fighting it out, and drawing it. The other commands treat it as they do any game."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypedDict, cast

from turnwright.battles.combat import Combat
from turnwright.battles.events import BattleOpened, SideShared
from turnwright.battles.reports import BattlePresenter
from turnwright.battles.state import BattleContext, Ground
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.games.setup import seat_creator
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.play import turns
from turnwright.commands.powers import viewer_named
from turnwright.commands.results import Progress, Result, silently, untitled
from turnwright.commands.rules.editions import Edition, Settings, edition, named_system
from turnwright.common import limits
from turnwright.common.calendar import Turn
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.game import Game, InMemoryGame, reading
from turnwright.processors.context import AnyContext
from turnwright.reports.formats.maps import map_svg, map_text
from turnwright.reports.model import Code
from turnwright.systems import System

if TYPE_CHECKING:
    from turnwright.store import Store


class OpenedBattle(TypedDict):
    game: str
    system: str
    turn: Turn
    sides: list[str]


class BattleMap(TypedDict):
    game: str
    turn: Turn
    map: str


@command(Permission.GAME_CREATOR)
def open_battle(
    grant: Grant,
    name: str,
    file: Source,
    rules: str | Source | None = None,
    seed: str | None = None,
    settings: Settings = (),
) -> Result[OpenedBattle]:
    """A battle that belongs to no campaign."""
    result = create_battle(grant.store, name, file, rules, seed, settings)
    seat_creator(grant.store, result.data["game"], grant.person)
    return result


def create_battle(
    store: "Store",
    name: str,
    file: Source,
    rules: str | Source | None = None,
    seed: str | None = None,
    settings: Settings = (),
    shared: Iterable[SideShared] = (),
) -> Result[OpenedBattle]:
    chosen = battle_edition(file, rules)
    with store.create(name) as log:
        game = Game(chosen.system, chosen.system.empty_context(), log)
        game.play(chosen.start(settings))
        deploy(game, file)
        for side in shared:
            game.play(side)
        game.open_first_turn(seed)
    sides = list(game.context.world.roster)
    data: OpenedBattle = {
        "game": log.name,
        "system": chosen.system.name,
        "turn": game.context.turn,
        "sides": sides,
    }
    return Result(
        data,
        untitled(f"Opened the battle {log.name}, between {listed(sides)}. Its first round is open."),
    )


def battle_in_memory(
    file: Source, rules: str | Source | None = None, settings: Settings = ()
) -> InMemoryGame:
    """A battle that exists only in memory."""
    game = battle_edition(file, rules).in_memory(settings)
    deploy(game, file)
    return game


@command(Permission.GM, for_turn=True, atomic=False)
def run_round(grant: Grant, game: str) -> Result[turns.TurnsRun]:
    _check_is_battle(grant.store, game)
    return turns.run.using(grant, game)


@command(Permission.GM, for_turn=True, atomic=False)
def fight_out(grant: Grant, game: str, progress: Progress = silently) -> Result[turns.TurnsRun]:
    """Run every round that is left. Orders that are in for the open round are followed."""
    check_fights(_check_is_battle(grant.store, game), "run its rounds one by one")
    return turns.run.using(grant, game, limits.TURNS, lambda rounds, _, task: progress(rounds, None, task))


@query(Permission.PLAYER_OR_GM, opens=True)
def draw(grant: Grant, game: str, at: str | None = None, svg: bool = False) -> Result[BattleMap]:
    """The field at a point, with the moves of the round that led to it."""
    with reading(grant.store, game) as history:
        presenter = BattlePresenter(combat_of(history.system, history.name))
        view = as_battle(history.context(history.point(at)))
        opened = history.opening_of(history.calendar.add(view.turn, -1))
        before = as_battle(history.context(opened)) if opened else None
    drawing = (map_svg if svg else map_text)(presenter.map(view, viewer_named(grant.viewer, view), before))
    return Result({"game": history.name, "turn": view.turn, "map": drawing}, untitled(Code(drawing)))


def battle_edition(file: Source, rules: str | Source | None) -> Edition:
    system = named_system(file, "a battle file")
    chosen = edition(rules or system.name)
    with file.blamed():
        combat_of(system, system.name)
        if chosen.system is not system:
            raise Refusal(f"this is a battle of {system.name}, and the rulebook is for {chosen.system.name}")
    return chosen


def deploy(game: InMemoryGame, file: Source) -> None:
    with file.blamed():
        game.play(BattleOpened(file.text))


def combat_of(system: System, name: str) -> Combat[Any]:
    if system.combat is None:
        raise Refusal(f"{name} is a campaign, and not a battle")
    return system.combat


def check_fights(combat: Combat[Any], instead: str) -> None:
    if not combat.fights:
        raise Refusal(f"{combat.name} leaves the fighting to the table, so cannot be played out: {instead}")


def as_battle(context: AnyContext) -> BattleContext:
    assert isinstance(context.world, Ground)
    return cast(BattleContext, context)


def _check_is_battle(store: "Store", name: str) -> Combat[Any]:
    with reading(store, name) as history:
        return combat_of(history.system, history.name)
