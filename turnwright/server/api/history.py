"""Looking back, changing course, and carrying a game away."""

from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import Field

from turnwright.commands.answer import Answer
from turnwright.commands.history import (
    carry,
    forks,
    lookback,
    mend,
    proof,
    replays,
    rewinds,
    slips,
    spreadsheets,
)
from turnwright.server.api.acting import Act, check_place
from turnwright.server.api.bodies import Body, Line, Placed, Settings, Text, source
from turnwright.server.api.games import seat_founder
from turnwright.server.api.replies import download, reply, routes
from turnwright.server.seats import GM, Reader
from turnwright.server.visits import HEAVY_WORK
from turnwright.store import Store

router = routes("history")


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


@router.get("/log")
def log(
    seat: Reader,
    power: str | None = None,
    turn: str | None = None,
    kind: Annotated[list[str] | None, Query()] = None,
    text: str | None = None,
    undone: bool = False,
    last: Annotated[int, Query(ge=1, le=10_000)] = 1_000,
) -> Response:
    wanted = lookback.Filter(power, turn, kind or (), text, undone, last)
    return reply(seat.visit.request, lookback.log(seat.store, seat.game, wanted, seat.viewer))


@router.get("/diff")
def diff(seat: Reader, first: str, second: str = "now") -> Response:
    return reply(seat.visit.request, lookback.diff(seat.store, seat.game, first, second, viewer=seat.viewer))


@router.get("/verify", dependencies=HEAVY_WORK)
def verify(seat: GM, head: str | None = None) -> Response:
    """A player checks their own export, which needs no trust in this server."""
    return reply(seat.visit.request, proof.verify(seat.store, seat.game, head or None))


@router.get("/export", dependencies=HEAVY_WORK)
def export(seat: Reader) -> Response:
    """The game as JSON Lines, as far as you may know it."""
    return download(
        f"{seat.game}.jsonl",
        "application/jsonl",
        lambda write: carry.export(seat.store, seat.game, write, seat.viewer),
    )


@router.get("/csv", dependencies=HEAVY_WORK)
def spreadsheet(seat: Reader, sheet: Literal["accounts", "ratings"], decimal_comma: bool = False) -> Response:
    return download(
        f"{seat.game} {sheet}.csv",
        "text/csv",
        lambda write: spreadsheets.to_csv(seat.store, seat.game, sheet, write, seat.viewer, decimal_comma),
    )


@router.post("/forks", dependencies=HEAVY_WORK)
def fork(body: Fork, seat: GM, act: Act) -> Response:
    """The new game has no players, and no GM but you."""

    def command(store: Store) -> Answer:
        answer = forks.fork(store, seat.game, body.name, body.at)
        seat_founder(store, answer.data["game"], seat.visit)
        return answer

    return act(command)


@router.post("/rewind")
def rewind(body: Rewind, seat: GM, act: Act) -> Response:
    return act.at(
        seat.game,
        body,
        lambda store: rewinds.rewind(
            store, seat.game, body.to, body.reason, body.new_dice, body.keep_rulings
        ),
    )


@router.get("/mend")
def recorded_input(seat: GM, power: str, orders_of: str | None = None) -> Response:
    """A power's sheet, or its orders for a turn that has run, as sent or as last corrected."""
    return reply(seat.visit.request, slips.as_recorded(seat.store, seat.game, power, orders_of))


@router.post("/mend", dependencies=HEAVY_WORK)
def mend_input(body: Mend, seat: GM, act: Act) -> Response:
    """Replaces an old sheet or old orders. The `preview` remedy changes nothing."""
    given = source("the correction", body.text)

    def command(store: Store) -> Answer:
        return mend.mend(
            store,
            seat.game,
            body.power,
            given,
            body.orders_of,
            body.reason,
            body.remedy,
            version=body.version,
        )

    if body.remedy != "preview":
        return act.at(seat.game, body, command)
    check_place(seat.glance.place, body)
    return reply(seat.visit.request, command(seat.store))


@router.post("/replay", dependencies=HEAVY_WORK)
def replay(body: Replay, seat: GM) -> Response:
    """Runs the recorded inputs again, perhaps under other settings, and compares. Records nothing."""
    answer = replays.replay(seat.store, seat.game, body.start, list(body.settings.items()))
    return reply(seat.visit.request, answer)
