"""The actions that wait for the GM's answer."""

from decimal import Decimal
from typing import TypedDict

from turnwright.campaign.actions.answers import unanswered
from turnwright.campaign.actions.state import actions_of
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.play.forecasts import forecasts_in
from turnwright.commands.results import Result, untitled
from turnwright.common.versions import version_of
from turnwright.common.wording import goods
from turnwright.game import reading
from turnwright.reports.model import Bullets, Item, Paragraph
from turnwright.reports.views import visible_powers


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
