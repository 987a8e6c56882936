"""The order by which a player reorders the queue of projects."""

from turnwright.campaign.projects.events import ProjectsPrioritized
from turnwright.campaign.projects.state import projects_of
from turnwright.common.wording import counted
from turnwright.orders.player import PowerOrder
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt

ORDERS = Orders()


class Prioritize(PowerOrder):
    forms = ("prioritize|prioritise {project}",)
    clerical = True
    project: str


@ORDERS.on
def prioritize(order: Prioritize, context: AnyContext) -> Outcome:
    ids = tuple(
        id
        for id, project in projects_of(context[order.power]).items()
        if project.plan.design == order.project
    )
    yield ProjectsPrioritized(order.power, ids)
    return Receipt(f"{counted(len(ids), 'project')} now first in the queue")
