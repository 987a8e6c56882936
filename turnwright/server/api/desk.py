"""What the GM does from turn to turn."""

from pydantic import Field

from turnwright.commands import gm, order_schema, reports, rulings, setup, turns
from turnwright.commands.actors import Actor
from turnwright.commands.results import AnyResult
from turnwright.commands.unplayed import unplayed
from turnwright.server.api.bodies import Body, GameName, Line, Placed, Text, Version, source
from turnwright.server.api.replies import WithMap
from turnwright.server.api.routing import Routes

routes = Routes("the GM's desk")


class Rulings(Text, Placed):
    version: Version = None


class Verdict(Placed):
    power: Line
    action: Line
    approved: bool
    reply: str = Field(description="It is kept as it is written, and may have paragraphs.")
    version: Version = None


class Run(Placed):
    hold: bool | None = Field(
        None, description="Keep the results until the update. Otherwise as the clock says."
    )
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


@routes.get("/status", gm.status)
def status(actor: Actor, game: GameName) -> AnyResult:
    return gm.status(actor, game)


@routes.get("/inbox", gm.inbox)
def inbox(actor: Actor, game: GameName) -> AnyResult:
    return gm.inbox(actor, game)


@routes.post("/inbox", gm.answer)
def answer_action(actor: Actor, game: GameName, body: Verdict) -> AnyResult:
    return gm.answer(actor, game, body.power, body.action, body.approved, body.reply, body.version)


@routes.get("/unplayed", unplayed)
def unplayed_powers(actor: Actor, game: GameName) -> AnyResult:
    """The powers with no player. Orders that are sent for one take the place of the computer's `plan`."""
    return unplayed(actor, game)


@routes.get("/preview", turns.preview)
def preview(actor: Actor, game: GameName, power: str | None = None) -> AnyResult:
    """What running the turn would do, on dice that are thrown away."""
    return turns.preview(actor, game, power=power or None)


@routes.post("/run", turns.run)
def run_turn(actor: Actor, game: GameName, body: Run) -> AnyResult:
    """With the `version` from `/status`, the turn is not run if orders have come in since."""
    return turns.run(actor, game, version=body.version, hold=body.hold)


@routes.get("/summary", reports.summary)
def summary(actor: Actor, game: GameName, with_map: WithMap, turn: str | None = None) -> AnyResult:
    return reports.summary(actor, game, turn, with_map)


@routes.post("/powers", setup.join)
def join(actor: Actor, game: GameName, body: Text) -> AnyResult:
    """Adds a power from its sheet."""
    return setup.join(actor, game, source("the sheet", body.text))


@routes.get("/rulings", rulings.listing)
def list_rulings(actor: Actor, game: GameName) -> AnyResult:
    """The GM's orders that have been carried out in the open turn, as they were typed."""
    return rulings.listing(actor, game)


@routes.get("/rulings/phrases", order_schema.for_gm)
def ruling_phrases(actor: Actor, game: GameName) -> AnyResult:
    return order_schema.for_gm(actor, game)


@routes.post("/rulings/check", gm.check_rulings)
def check_rulings(actor: Actor, game: GameName, body: Text) -> AnyResult:
    """Records nothing."""
    return gm.check_rulings(actor, game, source("the rulings", body.text))


@routes.post("/rulings", gm.rule)
def rule(actor: Actor, game: GameName, body: Rulings) -> AnyResult:
    """The GM's orders, carried out at once, all or none. `GET /rulings` gives the `version`."""
    return gm.rule(actor, game, source("the rulings", body.text), body.version)


@routes.post("/settings", gm.set_house_rule)
def change_setting(actor: Actor, game: GameName, body: Setting) -> AnyResult:
    """`GET /rulings` gives the `version`, as `rules_version`."""
    return gm.set_house_rule(actor, game, body.key, body.value, body.reason, body.version)


@routes.post("/rolls", gm.roll)
def roll(actor: Actor, game: GameName, body: Roll) -> AnyResult:
    return gm.roll(actor, game, body.dice, body.label, body.secret, body.witness)
