"""Actions, as a field of `show` and as sections of reports."""

from collections.abc import Iterator
from typing import Any

from turnwright.campaign.actions.state import actions_of
from turnwright.campaign.display import AnyDisplay, Position, ShowFields
from turnwright.common.wording import goods
from turnwright.events.orders import Action
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Bullets, Item, Section


def action_view(action: Action) -> dict[str, Any]:
    return {"id": action.id, "text": action.text, "cost": action.cost, "public": action.public}


def _fields(power: Power, view: AnyView) -> ShowFields:
    return {"actions": [action_view(action) for action in actions_of(power).values()]}


def _compared_fields(power: Power, view: AnyView) -> ShowFields:
    waiting = actions_of(power).items()
    return {"actions": {id: f"{action.text} ({goods(action.cost) or 'free'})" for id, action in waiting}}


def _sections(power: Power, view: AnyView) -> Iterator[Section]:
    waiting = [Item(f"{each.id}: {each.text}", goods(each.cost)) for each in actions_of(power).values()]
    yield Section("Waiting for the GM", [Bullets(waiting)])


def _to_judge(power: Power, view: AnyView) -> Iterator[Item]:
    for action in actions_of(power).values():
        terms = filter(None, ["public" if action.public else "secret", goods(action.cost)])
        yield Item(f"{power.name} {action.id}: {action.text}", "; ".join(terms))


DISPLAY = AnyDisplay(
    position=Position.WAITING,
    power_fields=_fields,
    compared_fields=_compared_fields,
    power_sections=_sections,
    to_judge=_to_judge,
)
