"""State as plain data: what `show` gives as JSON, and what `explain` and `diff` look into."""

from typing import Any

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.presenter import Presenter


def world_view(view: AnyView, presenter: Presenter) -> dict[str, Any]:
    world = view.world
    return {
        "system": world.system,
        "turn": world.turn,
        "commitment": world.commitment,
        "roster": {name: world.roster[name] for name in sorted(world.roster, key=names.key)},
        "house_rules": dict(world.house_rules),
        **presenter.world_view(view),
    }


def visible_powers(view: AnyView, viewer: str | None) -> list[Power]:
    """The powers whose books someone may read. No viewer means the GM."""
    everyone = [view[name] for name in sorted(view.world.roster, key=names.key)]
    return [power for power in everyone if viewer in (None, power.name) or view.rules.books.open]


def as_seen(power: Power, view: AnyView, viewer: str | None) -> Power:
    """A power as someone may see it. Open books show what it has, and never what it intends."""
    if viewer in (None, power.name):
        return power
    if not view.rules.books.open:
        raise Refusal(f"{viewer} cannot see {power.name}'s books", code="forbidden")
    return power.published()
