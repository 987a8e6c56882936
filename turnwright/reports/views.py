"""State as plain data: what `show` gives as JSON, and what `explain` and `diff` look into."""

from collections.abc import Mapping
from typing import Any

from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.problems import Refusal
from turnwright.events.orders import Action
from turnwright.projections.board import AnyBoard
from turnwright.projections.state import Power
from turnwright.reports import deals
from turnwright.reports.extras import Extras
from turnwright.reports.presenter import Presenter


def power_view(
    power: Power, board: AnyBoard, extras: Extras, due: Mapping[str, Turn] | None = None
) -> dict[str, Any]:
    view: dict[str, Any] = {
        "name": power.name,
        "in_play": board.world.roster.get(power.name, False),
        "tracks": {},
    }
    for path, value in power.figures.items():
        group, _, name = path.partition(".")
        if name:
            view.setdefault(group, {})[name] = value
        else:
            view[group] = value
    return view | {
        "effective": {name: power.rating(name) for name in power.group("ratings")},
        "modifiers": [
            {"name": m.name, "rating": m.rating, "by": m.by, "percent": m.percent, "until": m.until}
            for m in power.modifiers
        ],
        "projects": [
            {
                "id": project.id,
                "kind": project.plan.kind,
                "design": project.plan.design,
                "paid": project.paid,
                "cost": project.plan.cost or project.paid,
                "steps": project.steps,
                "turns": project.plan.turns,
                "into": project.into,
                **({} if due is None else {"due": due.get(project.id)}),
            }
            for project in power.projects.values()
        ],
        "standing_orders": list(power.standing),
        "actions": [action_view(action) for action in power.actions.values()],
        **deals.power_details(power),
        **extras.details(power, board),
    }


def world_view(board: AnyBoard, presenter: Presenter) -> dict[str, Any]:
    world = board.world
    return {
        "system": world.system,
        "turn": world.turn,
        "commitment": world.commitment,
        "roster": {name: world.roster[name] for name in sorted(world.roster, key=names.key)},
        "house_rules": dict(world.house_rules),
        **presenter.world_view(board),
    }


def action_view(action: Action) -> dict[str, Any]:
    return {"id": action.id, "text": action.text, "cost": action.cost, "public": action.public}


def visible_powers(board: AnyBoard, viewer: str | None) -> list[Power]:
    """The powers whose books someone may read. No viewer means the GM."""
    everyone = [board[name] for name in sorted(board.world.roster, key=names.key)]
    return [power for power in everyone if viewer in (None, power.name) or board.rules.books.open]


def as_seen(power: Power, board: AnyBoard, viewer: str | None) -> Power:
    """A power as someone may see it. Open books show what it has, and never what it intends."""
    if viewer in (None, power.name):
        return power
    if not board.rules.books.open:
        raise Refusal(f"{viewer} cannot see {power.name}'s books")
    return power.published()
