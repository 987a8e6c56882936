"""What the GM does from turn to turn."""

from pydantic import Field

from turnwright.campaign.actions.events import ActionRoll
from turnwright.commands.actors import Actor
from turnwright.commands.desk import actions, closing, readiness, rolls, rulings
from turnwright.commands.desk.answers import Answer
from turnwright.commands.desk.unplayed import unplayed
from turnwright.commands.editor import order_schema
from turnwright.commands.games import setup
from turnwright.commands.play import turns
from turnwright.commands.results import AnyResult
from turnwright.commands.views import reports
from turnwright.common import limits
from turnwright.server.api.bodies import Body, GameName, Line, Placed, Text, Version, source
from turnwright.server.api.replies import WithMap
from turnwright.server.api.routing import Routes

routes = Routes("the GM's desk")

_HIGHEST_TARGET = 10**9


class Rulings(Text, Placed):
    version: Version = None


class DecidingRoll(Body):
    dice: Line
    target: int | None = Field(
        None, ge=-_HIGHEST_TARGET, le=_HIGHEST_TARGET, description="Below this total, the action fails."
    )
    reply_if_failed: str = ""
    effects_if_failed: str = ""


class WrittenAnswer(Body):
    power: Line
    action: Line
    approved: bool
    reply: str = Field(description="It is kept as it is written, and may have paragraphs.")
    effects: str = Field("", description="GM's orders, one a line, which need give no reason.")
    roll: DecidingRoll | None = None
    version: Version = None

    def answer(self) -> Answer:
        roll = ActionRoll(**self.roll.model_dump()) if self.roll else None
        return Answer(self.power, self.action, self.approved, self.reply, self.version, self.effects, roll)


class Verdict(WrittenAnswer, Placed):
    pass


class TurnPlan(Body):
    orders: dict[Line, str] = Field(
        default_factory=dict,
        max_length=limits.POWERS,
        description="By power, a post that replaces its orders.",
    )
    answers: list[WrittenAnswer] = Field(default_factory=list, max_length=limits.OPEN_ACTIONS)
    battles: list[Line] = Field(
        default_factory=list,
        max_length=limits.POWERS,
        description="Places where enemies have met, and are to fight.",
    )

    def plan(self) -> closing.Plan:
        orders = [
            (power, source(f"the orders for {power}", text).text) for power, text in self.orders.items()
        ]
        return closing.Plan(orders, [each.answer() for each in self.answers], self.battles)


class Run(Placed):
    hold: bool | None = Field(
        None, description="Keep the results until the update. Otherwise as the clock says."
    )
    version: Version = None


class Closing(TurnPlan, Run):
    pass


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


@routes.get("/status", readiness.status)
def status(actor: Actor, game: GameName) -> AnyResult:
    return readiness.status(actor, game)


@routes.get("/inbox", actions.inbox)
def inbox(actor: Actor, game: GameName) -> AnyResult:
    return actions.inbox(actor, game)


@routes.post("/inbox", rulings.answer)
def answer_action(actor: Actor, game: GameName, body: Verdict) -> AnyResult:
    """The reply, the roll and the effects are done whole or not at all."""
    said = body.answer()
    return rulings.answer(
        actor, game, said.power, said.action, said.approved, said.reply, said.version, said.effects, said.roll
    )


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


@routes.post("/close/preview", closing.preview)
def preview_closing(actor: Actor, game: GameName, body: TurnPlan) -> AnyResult:
    """What `/close` would do, on dice that are thrown away."""
    return closing.preview(actor, game, body.plan())


@routes.post("/close", closing.close)
def close_turn(actor: Actor, game: GameName, body: Closing) -> AnyResult:
    """Runs the turn with these orders, answers and battles. If any is refused, nothing is done."""
    return closing.close(actor, game, body.plan(), body.hold, body.version)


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


@routes.post("/rulings/check", rulings.check_rulings)
def check_rulings(actor: Actor, game: GameName, body: Text) -> AnyResult:
    """Records nothing."""
    return rulings.check_rulings(actor, game, source("the rulings", body.text))


@routes.post("/rulings", rulings.rule)
def rule(actor: Actor, game: GameName, body: Rulings) -> AnyResult:
    """The GM's orders, carried out at once, all or none. `GET /rulings` gives the `version`."""
    return rulings.rule(actor, game, source("the rulings", body.text), body.version)


@routes.post("/settings", rulings.set_house_rule)
def change_setting(actor: Actor, game: GameName, body: Setting) -> AnyResult:
    """`GET /rulings` gives the `version`, as `rules_version`."""
    return rulings.set_house_rule(actor, game, body.key, body.value, body.reason, body.version)


@routes.post("/rolls", rolls.roll)
def roll(actor: Actor, game: GameName, body: Roll) -> AnyResult:
    return rolls.roll(actor, game, body.dice, body.label, body.secret, body.witness)
