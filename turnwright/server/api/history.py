"""Looking back, changing course, and exporting a game."""

from functools import partial
from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.history import (
    export_import,
    forks,
    mend,
    queries,
    replays,
    rewinds,
    slips,
    spreadsheets,
    verification,
)
from turnwright.commands.results import AnyResult
from turnwright.server.api.bodies import Body, GameName, Line, Placed, Settings, Text, source
from turnwright.server.api.replies import download
from turnwright.server.api.routing import Routes
from turnwright.server.context import HEAVY_WORK

routes = Routes("history")

_JSON_LINES, _CSV = "application/jsonl", "text/csv"


class Fork(Body):
    name: Line
    at: Line = "now"


class Rewind(Placed):
    to: Line
    reason: Line
    new_dice: bool = False
    keep_rulings: bool = False


class Mend(Text, Placed):
    power: Line
    orders_of: Line | None = Field(None, description="The turn whose orders these are. With none, a sheet.")
    reason: Line
    remedy: mend.Remedy = "preview"
    version: Line | None = Field(None, description="Of the text that you started from, as GET gave it.")


class Replay(Body):
    start: Line | None = None
    settings: Settings


@routes.get("/log", queries.log)
def log(
    actor: Actor,
    game: GameName,
    power: str | None = None,
    turn: str | None = None,
    kind: Annotated[list[str] | None, Query()] = None,
    text: str | None = None,
    undone: bool = False,
    last: Annotated[int, Query(ge=1, le=10_000)] = 1_000,
) -> AnyResult:
    return queries.log(actor, game, queries.Filter(power, turn, kind or (), text, undone, last))


@routes.get("/diff", queries.diff)
def diff(actor: Actor, game: GameName, first: str, second: str = "now") -> AnyResult:
    return queries.diff(actor, game, first, second)


@routes.get("/verify", verification.verify, HEAVY_WORK)
def verify(actor: Actor, game: GameName, head: str | None = None) -> AnyResult:
    """A player checks their own export, which needs no trust in this server."""
    return verification.verify(actor, game, head or None)


@routes.get("/export", export_import.export, HEAVY_WORK, download=_JSON_LINES)
def export(actor: Actor, game: GameName) -> Response:
    """The game as JSON Lines, as far as you may know it."""
    return download(_JSON_LINES, ".jsonl", partial(export_import.export, actor, game))


@routes.get("/csv", spreadsheets.to_csv, HEAVY_WORK, download=_CSV)
def spreadsheet(
    actor: Actor, game: GameName, sheet: Literal["accounts", "ratings"], decimal_comma: bool = False
) -> Response:
    write = partial(spreadsheets.to_csv, actor, game, sheet, decimal_comma=decimal_comma)
    return download(_CSV, f" {sheet}.csv", write)


@routes.post("/forks", forks.fork, HEAVY_WORK)
def fork(actor: Actor, game: GameName, body: Fork) -> AnyResult:
    """The new game has no players, and no GM but you."""
    return forks.fork(actor, game, body.name, body.at)


@routes.post("/rewind", rewinds.rewind)
def rewind(actor: Actor, game: GameName, body: Rewind) -> AnyResult:
    return rewinds.rewind(actor, game, body.to, body.reason, body.new_dice, body.keep_rulings)


@routes.get("/rewinds", rewinds.listing)
def list_rewinds(actor: Actor, game: GameName) -> AnyResult:
    """The last ten. A rewind to one's `event` takes it back."""
    return rewinds.listing(actor, game)


@routes.get("/mend", slips.as_recorded)
def recorded_input(actor: Actor, game: GameName, power: str, orders_of: str | None = None) -> AnyResult:
    """A power's sheet, or its orders for a turn that has run, as sent or as last corrected."""
    return slips.as_recorded(actor, game, power, orders_of)


@routes.post("/mend", mend.mend, HEAVY_WORK)
def mend_input(actor: Actor, game: GameName, body: Mend) -> AnyResult:
    """Replaces an old sheet or old orders. The `preview` remedy changes nothing."""
    correction = body.power, source("the correction", body.text), body.orders_of, body.reason
    if body.remedy == "preview":
        return mend.preview(actor, game, *correction, version=body.version)
    return mend.mend(actor, game, *correction, body.remedy, version=body.version)


@routes.post("/replay", replays.replay, HEAVY_WORK)
def replay(actor: Actor, game: GameName, body: Replay) -> AnyResult:
    """Runs the recorded inputs again, perhaps under other settings, and compares. Records nothing."""
    return replays.replay(actor, game, body.start, list(body.settings.items()))
