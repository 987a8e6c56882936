"""Battles. Each is a game of its own, so its orders, reports and history are under that game's routes."""

from typing import Annotated

from fastapi import Response
from pydantic import Field

from turnwright.commands.answer import Answer
from turnwright.commands.people import overview
from turnwright.commands.war import aftermath, battles, engage, odds
from turnwright.commands.war.force_odds import force_odds
from turnwright.common import limits
from turnwright.game import reading, rehearsal_of
from turnwright.server.api.acting import Act
from turnwright.server.api.bodies import Body, Line, Placed, Settings, Text, Version, source
from turnwright.server.api.games import seat_founder
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import GM, Founder, Reader
from turnwright.server.visits import HEAVY_WORK
from turnwright.store import Store

router = routes("battles", "/api")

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


@router.post("/battles")
def open_battle(body: NewBattle, visit: Founder, act: Act) -> Response:
    """Opens a battle of no campaign, from its file."""

    def command(store: Store) -> Answer:
        file, settings = source("the battle file", body.text), list(body.settings.items())
        answer = battles.open_battle(store, body.name, file, settings=settings)
        seat_founder(store, answer.data["game"], visit)
        return answer

    return act(command)


@router.get("/games/{game}/battles")
def list_battles(seat: Reader) -> Response:
    """A campaign's battles that you have a part in, and for the GM the places where enemies meet."""
    return reply(seat.visit.request, overview.battles(seat.store, seat.access))


@router.get("/games/{game}/battles/file")
def battle_file(seat: GM, place: str) -> Response:
    return reply(seat.visit.request, engage.battle_file(seat.store, seat.game, place))


@router.post("/games/{game}/battles")
def engage_forces(body: Engagement, seat: GM, act: Act) -> Response:
    def command(store: Store) -> Answer:
        file = source("the battle file", body.text) if body.text else None
        return engage.engage(store, seat.game, body.place, body.forces, body.name, file, version=body.version)

    return act.at(seat.game, body, command)


@router.get("/games/{game}/battles/result")
def battle_result(seat: GM, battle: str) -> Response:
    """The losses, as GM's orders that can be edited before they are settled."""
    return reply(seat.visit.request, aftermath.result(seat.store, seat.game, battle))


@router.post("/games/{game}/battles/settle")
def settle(body: Settlement, seat: GM, act: Act) -> Response:
    edited = source("the result", body.text) if body.text else None
    return act(lambda store: aftermath.settle(store, seat.game, body.battle, edited, body.version))


@router.post("/games/{game}/battles/call-off")
def call_off(body: Fought, seat: GM, act: Act) -> Response:
    return act(lambda store: aftermath.call_off(store, seat.game, body.battle, body.version))


@router.post("/games/{game}/fight-out", dependencies=HEAVY_WORK)
def fight_out(body: Placed, seat: GM, act: Act) -> Response:
    """Doctrine plays every round that is left of this battle."""
    return act.at(seat.game, body, lambda store: battles.fight_out(store, seat.game))


@router.get("/games/{game}/map")
def battle_map(seat: Reader, at: str | None = None) -> Response:
    """This battle's field, as SVG."""
    return reply(seat.visit.request, battles.draw(seat.store, seat.game, at, seat.viewer, svg=True))


@router.post("/games/{game}/odds", dependencies=HEAVY_WORK)
def reckon_odds(body: Chances, seat: Reader) -> Response:
    """From what you may know. Records nothing."""
    trials = odds.Trials(body.trials, seconds=_ODDS_SECONDS)
    if body.forces:
        return reply(seat.visit.request, force_odds(seat.store, seat.game, *body.forces, trials, seat.viewer))
    with reading(seat.store, seat.game) as history:
        battle = rehearsal_of(history)
    orders = source("the orders", body.text) if body.text else None
    return reply(seat.visit.request, odds.odds(battle, seat.game, orders, trials, seat.viewer))
