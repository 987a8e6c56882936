"""Starting a game, and bringing powers into it."""

import secrets
from typing import TYPE_CHECKING, TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.inputs import Source
from turnwright.commands.maps.first_map import lay_first_map
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.rules.editions import Settings, edition
from turnwright.common.calendar import Turn
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.game import SheetSubmitted
from turnwright.game import Game, InMemoryGame, playing, reading
from turnwright.processors.decide import read_sheet
from turnwright.reports.model import Table

if TYPE_CHECKING:
    from turnwright.store import Store
    from turnwright.store.people import Person


class Started(TypedDict):
    game: str
    system: str
    turn: Turn


class Joined(TypedDict):
    game: str
    power: str
    turn: Turn


class StoredGame(TypedDict):
    game: str
    system: str
    turn: Turn
    ended: bool
    archived: bool
    events: int


class StoredGames(TypedDict):
    games: list[StoredGame]


@command(Permission.GAME_CREATOR)
def new(
    grant: Grant,
    name: str,
    rules: str | Source,
    start: str | None = None,
    seed: str | None = None,
    settings: Settings = (),
    public: bool = False,
) -> Result[Started]:
    chosen = edition(rules)
    if chosen.system.combat:
        raise Refusal(
            f"{chosen.system.name} is a system of battles, each of which is opened from a battle file"
        )
    started = chosen.start(settings, start)
    with grant.store.create(name) as log:
        game = Game(chosen.system, chosen.system.empty_context(), log)
        game.play(started)
        game.open_first_turn(seed)
        if artwork := lay_first_map(game):
            log.attachments.add(artwork)
    seat_creator(grant.store, log.name, grant.person, public)
    return Result(
        {"game": log.name, "system": started.system, "turn": started.turn},
        untitled(f"Started {log.name}, a game of {game.context.rules.title}. {started.turn} is open."),
    )


@command(Permission.GM)
def join(grant: Grant, game: str, sheet: Source) -> Result[Joined]:
    with playing(grant.store, game) as played:
        power = admit(played, sheet)
    return joined(played, power)


def joined(game: Game, power: str, *more: str) -> Result[Joined]:
    turn = game.context.turn
    return Result(
        {"game": game.log.name, "power": power, "turn": turn},
        untitled(f"{power} joined {game.log.name} in {turn}.", *more),
    )


@query(Permission.STORE_OWNER)
def games(grant: Grant) -> Result[StoredGames]:
    found: list[StoredGame] = []
    for name in grant.store.games():
        with reading(grant.store, name) as history:
            found.append(
                {
                    "game": name,
                    "system": history.system.name,
                    "turn": history.turn,
                    "ended": bool(history.view("").world.ended),
                    "archived": history.log.is_archived,
                    "events": history.head.seq,
                }
            )
    table = Table(
        ["Game", "Rules", "Open turn", "Events"],
        [[each["game"], each["system"], _stage(each), str(each["events"])] for each in found],
        numeric=(3,),
    )
    return Result({"games": found}, untitled(table if found else f"The store holds {counted(0, 'game')}."))


def _stage(game: StoredGame) -> str:
    if game["archived"]:
        return "archived"
    return "over" if game["ended"] else game["turn"]


def seat_creator(store: "Store", game: str, creator: "Person | None", public: bool = False) -> None:
    """Make whoever created a game its GM. The host and the store's owner are GMs of every game already."""
    from turnwright.store.people import People, Seat  # slow to import

    with store.connected(write=True) as connection:
        if creator and not creator.is_host:
            People(connection).seat(Seat(game, creator, "gm", None))
        if public:
            People(connection).publish(game, True)


def sheet_input(sheet: Source) -> SheetSubmitted:
    with sheet.blamed():
        return SheetSubmitted(read_sheet(sheet.text)[1], sheet.text, secrets.token_hex(8))


def admit(game: InMemoryGame, sheet: Source) -> str:
    given = sheet_input(sheet)
    with sheet.blamed():
        game.play(given)
    return given.power
