"""Who has sent orders for the open turn, and what will come of them."""

from typing import TypedDict

from turnwright.campaign.actions.answers import unanswered
from turnwright.campaign.actions.state import actions_of
from turnwright.campaign.control.events import Controller
from turnwright.campaign.control.state import Control
from turnwright.commands.actors import Grant
from turnwright.commands.clock.deadlines import ClockView, clock_view, outlook
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.play.forecasts import forecasts_in
from turnwright.commands.play.turns import version_of_orders
from turnwright.commands.results import Result
from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure
from turnwright.common.wording import counted
from turnwright.game import reading
from turnwright.reports.model import Document, Paragraph, Table, without_empty_columns
from turnwright.scheduling.clock import shared_clock, turns_missed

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
