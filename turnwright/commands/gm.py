"""The GM's commands in play: rulings, who has sent orders, the inbox and story rolls."""

from decimal import Decimal
from typing import TypedDict

from turnwright.campaign.actions.answers import unanswered
from turnwright.campaign.actions.events import ActionRoll, AnswerGiven
from turnwright.campaign.actions.state import actions_of
from turnwright.campaign.control.events import Controller
from turnwright.campaign.control.state import Control
from turnwright.commands.actors import Grant
from turnwright.commands.deadlines import ClockView, clock_view, outlook
from turnwright.commands.declaring import command, query
from turnwright.commands.desk.answers import Answer
from turnwright.commands.forecasts import forecasts_in
from turnwright.commands.orders import VerdictView, verdict_view
from turnwright.commands.permissions import Permission
from turnwright.commands.results import (
    Result,
    Source,
    checked_reason,
    untitled,
    viewer_named,
)
from turnwright.commands.rulings import check_rules_seen, check_rulings_seen
from turnwright.commands.turns import version_of_orders
from turnwright.common.calendar import Turn
from turnwright.common.dice_pools import read_sum
from turnwright.common.numbers import figure
from turnwright.common.problems import Problem, Refusal
from turnwright.common.text import checked
from turnwright.common.versions import version_of
from turnwright.common.wording import counted, goods
from turnwright.events.rolls import AnyRolled, RollCalled
from turnwright.events.rulings import HouseRuleGiven, RulingsGiven
from turnwright.game import InMemoryGame, in_memory, playing, reading
from turnwright.processors.ruling_files import sort_rulings, verdicts
from turnwright.reports.model import Bullets, Document, Item, Paragraph, Table, without_empty_columns
from turnwright.reports.views import visible_powers
from turnwright.scheduling.clock import shared_clock, turns_missed


class Ruled(TypedDict):
    turn: Turn
    orders: list[VerdictView]


_UNSENT: dict[Controller, str] = {"player": "not yet", "gm": "yours to give", "computer": "the computer's"}


class PowerStatus(TypedDict):
    power: str
    control: Controller
    sent: bool
    ready: bool
    lines: int
    refused: int
    turns_missed: int
    actions: int


class Status(TypedDict):
    game: str
    turn: Turn
    powers: list[PowerStatus]
    waiting: list[str]
    clock: ClockView
    version: str


class WaitingAction(TypedDict):
    power: str
    id: str
    text: str
    cost: dict[str, Decimal]
    public: bool
    paid: bool
    version: str


class Inbox(TypedDict):
    game: str
    actions: list[WaitingAction]


class StoryRoll(TypedDict):
    game: str
    id: str
    faces: list[int]
    total: int


@query(Permission.GM)
def check_rulings(grant: Grant, game: str, rulings: Source) -> Result[Ruled]:
    with reading(grant.store, game) as history:
        return apply_rulings(in_memory(history), rulings, "Nothing was recorded.")


@command(Permission.GM, for_turn=True)
def rule(grant: Grant, game: str, rulings: Source, version: str | None = None) -> Result[Ruled]:
    """`version` is that of the open turn's rulings, as the GM saw them."""
    check_rulings_seen(grant.store, game, version, rulings.text)
    with playing(grant.store, game, this_turn=True) as played:
        return apply_rulings(played, rulings, "Recorded.")


def apply_rulings(game: InMemoryGame, rulings: Source, closing: str) -> Result[Ruled]:
    with rulings.blamed():
        post = sort_rulings(rulings.text, game.context)
        if not post.orders and not post.problems:
            raise Refusal("there are no orders in it", *post.warnings)
        judged = verdicts(game.play(RulingsGiven(rulings.text)))
    items = [Item(f"Line {cause.line}: {verdict.understood}", verdict.message) for cause, verdict in judged]
    unrun = [
        Problem(f"this is {line.role}, so it was not carried out", line.number) for line in post.set_aside
    ]
    data: Ruled = {"turn": game.context.turn, "orders": [verdict_view(*pair) for pair in judged]}
    return Result(data, untitled(Bullets(items), closing), warnings=[*post.warnings, *unrun])


@command(Permission.GM, for_turn=True)
def answer(
    grant: Grant,
    game: str,
    power: str,
    action: str,
    approved: bool,
    reply: str,
    version: str | None = None,
    effects: str = "",
    roll: ActionRoll | None = None,
) -> Result[Ruled]:
    """Answer an action by its id, whole or not at all. `version` is that of the action as the GM read it."""
    with playing(grant.store, game, this_turn=True) as played:
        written = Answer(power, action, approved, reply, version, effects, roll)
        return _recorded(played, written.as_input(played.context))


@command(Permission.GM, for_turn=True)
def set_house_rule(
    grant: Grant, game: str, key: str, value: str, reason: str, version: str | None = None
) -> Result[Ruled]:
    """`version` is that of the rules, as the GM saw them."""
    check_rules_seen(grant.store, game, version, key)
    given = HouseRuleGiven(
        checked(key).strip(), checked(value).strip(), checked_reason(reason, "give a reason")
    )
    with playing(grant.store, game, this_turn=True) as played:
        return _recorded(played, given)


def _recorded(game: InMemoryGame, given: AnswerGiven | HouseRuleGiven) -> Result[Ruled]:
    events = game.play(given)
    judged = verdicts(events)
    data: Ruled = {"turn": game.context.turn, "orders": [verdict_view(*pair) for pair in judged]}
    rolls = [Item(event.tell()) for event in events if isinstance(event, AnyRolled)]
    items = [Item(verdict.understood, verdict.message) for _, verdict in judged]
    return Result(data, untitled(Bullets([*rolls, *items]), "Recorded."))


@query(Permission.GM)
def status(grant: Grant, game: str) -> Result[Status]:
    with reading(grant.store, game) as history:
        context, forecasts = history.shared_context(), forecasts_in(history)
        clock = shared_clock(history)
        missed = turns_missed(context.state.in_play(), history)
    powers: list[PowerStatus] = []
    sent, ready = clock.sides_in(clock.sent), clock.sides_in(clock.ready)
    for power in context.state.in_play():
        forecast = forecasts.of(power.name)
        powers.append(
            {
                "power": power.name,
                "control": Control.of(power).by,
                "sent": power.name in sent,
                "ready": power.name in ready,
                "lines": forecast.lines,
                "refused": forecast.refused,
                "turns_missed": missed[power.name],
                "actions": len(actions_of(power)) + len(unanswered(forecast.actions, power, context)),
            }
        )
    rows = [
        [
            p["power"],
            "sent" if p["sent"] else _UNSENT[p["control"]],
            "ready" if p["ready"] else "",
            *(str(count or "") for count in (p["lines"], p["refused"], p["turns_missed"], p["actions"])),
        ]
        for p in powers
    ]
    columns = ["Power", "Orders", "Ready", "Lines", "To be refused", "Turns missed", "Actions to answer"]
    waiting = clock.missing
    subtitle = f"{figure(len(clock.powers) - len(waiting))} of {counted(len(clock.powers), 'power')} in"
    if clock.ready:
        subtitle += f", {figure(len(clock.ready))} ready"
    document = Document(
        f"{history.name}: {context.turn}",
        [
            without_empty_columns(Table(columns, rows, numeric=range(3, 7))),
            Paragraph(outlook(clock) if clock.set_at else ""),
        ],
        subtitle,
    )
    data: Status = {
        "game": history.name,
        "turn": context.turn,
        "powers": powers,
        "waiting": waiting,
        "clock": clock_view(clock),
        "version": version_of_orders(context),
    }
    return Result(data, document)


@query(Permission.GM)
def inbox(grant: Grant, game: str) -> Result[Inbox]:
    with reading(grant.store, game) as history:
        context, forecasts = history.shared_context(), forecasts_in(history)
    actions: list[WaitingAction] = []
    items = []
    for power in visible_powers(context, None):
        upcoming = forecasts.of(power.name).actions if context.world.roster[power.name] else ()
        for action in (*actions_of(power).values(), *unanswered(upcoming, power, context)):
            paid = action.id in actions_of(power)
            actions.append(
                {
                    "power": power.name,
                    "id": action.id,
                    "text": action.text,
                    "cost": action.cost,
                    "public": action.public,
                    "paid": paid,
                    "version": version_of(action),
                }
            )
            cost = f"{goods(action.cost)} {'paid' if paid else 'to pay'}" if action.cost else ""
            detail = [
                "public" if action.public else "secret",
                cost,
                "" if paid else "in orders that have yet to run",
            ]
            items.append(Item(f"{power.name} {action.id}: {action.text}", "; ".join(filter(None, detail))))
    advice = (
        "Answer with `approve POWER ID: REPLY` or `refuse POWER ID: REPLY`."
        if items
        else "The inbox is empty."
    )
    return Result(
        {"game": history.name, "actions": actions}, untitled(Bullets(items), Paragraph(advice, "quiet"))
    )


@command(Permission.GM)
def roll(
    grant: Grant, game: str, dice: str, label: str, secret: bool = False, witness: str | None = None
) -> Result[StoryRoll]:
    wanted = read_sum(dice)
    label = checked_reason(label, "say what the roll is for")
    with playing(grant.store, game, this_turn=True) as locked:
        witness = viewer_named(witness, locked.context)
        *_, rolled = locked.play(RollCalled.of(wanted, label, secret or bool(witness), witness))
    assert isinstance(rolled, AnyRolled)
    result = rolled.roll
    faces = [face for each in result.throws for face in each.faces]
    data: StoryRoll = {
        "game": locked.log.name,
        "id": result.purpose.removeprefix("roll "),
        "faces": faces,
        "total": result.total,
    }
    return Result(data, untitled(str(result)))
