"""What the GM does from turn to turn."""

from fastapi import Response
from pydantic import Field

from turnwright.commands import gm, reports, seen, setup, turns
from turnwright.commands.answer import Answer
from turnwright.commands.phrasebook import phrasebook
from turnwright.server.api.acting import Act
from turnwright.server.api.bodies import Body, Line, Placed, Text, Version, source
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import GM
from turnwright.store import Store

router = routes("the GM's desk")


class Rulings(Text, Placed):
    version: Version = None


class Verdict(Placed):
    power: Line
    action: Line
    approved: bool
    reply: str = Field(description="It is kept as it is written, and may have paragraphs.")
    version: Version = None


class Run(Placed):
    version: Version = None


class Setting(Placed):
    key: Line
    value: Line = Field(description="TOML, or a bare word.")
    reason: Line
    version: Version = None


class Roll(Body):
    dice: Line
    label: Line
    secret: bool = False
    witness: Line | None = Field(None, description="A power that sees a secret roll.")


@router.get("/status")
def status(seat: GM) -> Response:
    return reply(seat.visit.request, gm.status(seat.store, seat.game))


@router.get("/inbox")
def inbox(seat: GM) -> Response:
    return reply(seat.visit.request, gm.inbox(seat.store, seat.game))


@router.post("/inbox")
def answer_action(body: Verdict, seat: GM, act: Act) -> Response:
    verdict = body.power, body.action, body.approved, body.reply, body.version
    return act.at(seat.game, body, lambda store: gm.answer(store, seat.game, *verdict))


@router.get("/preview")
def preview(seat: GM, power: str | None = None) -> Response:
    """What running the turn would do, on dice that are thrown away."""
    return reply(seat.visit.request, turns.preview(seat.store, seat.game, power=power or None))


@router.post("/run")
def run_turn(body: Run, seat: GM, act: Act) -> Response:
    """With the `version` from `/status`, the turn is not run if orders have come in since."""
    return act.at(seat.game, body, lambda store: turns.run(store, seat.game, version=body.version))


@router.get("/summary")
def summary(seat: GM, turn: str | None = None) -> Response:
    return reply(seat.visit.request, reports.summary(seat.store, seat.game, turn))


@router.post("/powers")
def join(body: Text, seat: GM, act: Act) -> Response:
    """Adds a power from its sheet."""
    return act(lambda store: setup.join(store, seat.game, source("the sheet", body.text)))


@router.get("/rulings")
def list_rulings(seat: GM) -> Response:
    """The GM's orders that have been carried out in the open turn, as they were typed."""
    return reply(seat.visit.request, seen.rulings(seat.store, seat.game))


@router.get("/rulings/phrases")
def ruling_phrases(seat: GM) -> Response:
    return reply(seat.visit.request, phrasebook(seat.store, seat.game, None))


@router.post("/rulings/check")
def check_rulings(body: Text, seat: GM) -> Response:
    """Records nothing."""
    answer = gm.rule(seat.store, seat.game, source("the rulings", body.text), dry_run=True)
    return reply(seat.visit.request, answer)


@router.post("/rulings")
def rule(body: Rulings, seat: GM, act: Act) -> Response:
    """The GM's orders, carried out at once, all or none. `GET /rulings` gives the `version`."""

    def command(store: Store) -> Answer:
        seen.check_rulings_seen(store, seat.game, body.version, body.text)
        return gm.rule(store, seat.game, source("the rulings", body.text))

    return act.at(seat.game, body, command)


@router.post("/settings")
def change_setting(body: Setting, seat: GM, act: Act) -> Response:
    """`GET /rulings` gives the `version`, as `rules_version`."""

    def command(store: Store) -> Answer:
        seen.check_rules_seen(store, seat.game, body.version, body.key)
        return gm.set_house_rule(store, seat.game, body.key, body.value, body.reason)

    return act.at(seat.game, body, command)


@router.post("/rolls")
def roll(body: Roll, seat: GM, act: Act) -> Response:
    return act(lambda store: gm.roll(store, seat.game, body.dice, body.label, body.secret, body.witness))
