"""Battles. Each is a game of its own, so its orders, reports and history are under that game's routes."""

from typing import Annotated

from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.results import AnyResult
from turnwright.commands.war import accounts, aftermath, battles, engage, examples, listing, odds
from turnwright.commands.war.force_odds import force_odds
from turnwright.common import limits
from turnwright.server.api.bodies import Body, GameName, Line, Placed, Settings, Text, Version, source
from turnwright.server.api.routing import Routes
from turnwright.server.context import HEAVY_WORK

routes = Routes("battles", "/api")

_ODDS_SECONDS = 20  # the largest battle would otherwise hold a thread for over an hour
_Trials = Annotated[int, Field(ge=1, le=limits.WEB_TRIALS)]


class NewBattle(Text):
    name: Line
    settings: Settings


class Engagement(Placed):
    place: Line | None = None
    forces: list[tuple[Line, Line]] = Field([], description="Powers and forces, if not all at the place.")
    name: Line | None = None
    text: str | None = Field(None, description="The battle file, if it has been edited.")
    version: Version = None


class Settlement(Body):
    battle: Line
    text: str | None = Field(None, description="The result as GM's orders, if they have been edited.")
    version: Version = None


class Fought(Body):
    battle: Line
    version: Version = None


class Chances(Body):
    text: str | None = Field(None, description="In a battle: orders for all sides, to try one round.")
    forces: tuple[tuple[Line, Line], tuple[Line, Line]] | None = Field(None, description="In a campaign.")
    trials: _Trials = 200


@routes.post("/battles", battles.open_battle)
def open_battle(actor: Actor, body: NewBattle) -> AnyResult:
    """Opens a battle of no campaign, from its file."""
    return battles.open_battle(
        actor, body.name, source("the battle file", body.text), settings=list(body.settings.items())
    )


@routes.get("/battles/examples", examples.examples)
def example_battles(actor: Actor) -> AnyResult:
    """Battle files to open as they are, or to start from."""
    return examples.examples(actor)


@routes.get("/games/{game}/battles/accounts", accounts.accounts)
def battle_accounts(actor: Actor, game: GameName, turn: str | None = None) -> AnyResult:
    """The battles that were fought with a turn, as you saw them. With no turn, the last that had any."""
    return accounts.accounts(actor, game, turn)


@routes.get("/games/{game}/battles", listing.battles)
def list_battles(actor: Actor, game: GameName) -> AnyResult:
    """A campaign's battles that you have a part in, and for the GM the places where enemies meet."""
    return listing.battles(actor, game)


@routes.get("/games/{game}/battles/file", engage.battle_file)
def battle_file(actor: Actor, game: GameName, place: str) -> AnyResult:
    return engage.battle_file(actor, game, place)


@routes.post("/games/{game}/battles", engage.engage)
def engage_forces(actor: Actor, game: GameName, body: Engagement) -> AnyResult:
    file = source("the battle file", body.text) if body.text else None
    return engage.engage(actor, game, body.place, body.forces, body.name, file, version=body.version)


@routes.get("/games/{game}/battles/result", aftermath.result)
def battle_result(actor: Actor, game: GameName, battle: str) -> AnyResult:
    """The losses, as GM's orders that can be edited before they are settled."""
    return aftermath.result(actor, game, battle)


@routes.post("/games/{game}/battles/settle", aftermath.settle)
def settle(actor: Actor, game: GameName, body: Settlement) -> AnyResult:
    edited = source("the result", body.text) if body.text else None
    return aftermath.settle(actor, game, body.battle, edited, body.version)


@routes.post("/games/{game}/battles/call-off", aftermath.call_off)
def call_off(actor: Actor, game: GameName, body: Fought) -> AnyResult:
    return aftermath.call_off(actor, game, body.battle, body.version)


@routes.post("/games/{game}/fight-out", battles.fight_out, HEAVY_WORK)
def fight_out(actor: Actor, game: GameName, body: Placed) -> AnyResult:
    """Doctrine plays every round that is left of this battle."""
    return battles.fight_out(actor, game)


@routes.get("/games/{game}/map", battles.draw)
def battle_map(actor: Actor, game: GameName, at: str | None = None) -> AnyResult:
    """This battle's field, as SVG."""
    return battles.draw(actor, game, at, svg=True)


@routes.post("/games/{game}/odds", odds.of_battle, HEAVY_WORK)
def reckon_odds(actor: Actor, game: GameName, body: Chances) -> AnyResult:
    """From what you may know. Records nothing."""
    trials = odds.Trials(body.trials, seconds=_ODDS_SECONDS)
    if body.forces:
        return force_odds(actor, game, *body.forces, trials)
    return odds.of_battle(actor, game, source("the orders", body.text) if body.text else None, trials)
