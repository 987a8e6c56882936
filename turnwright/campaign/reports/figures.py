"""A power's figures, as the blocks that `show` and the reports share."""

from collections.abc import Iterator, Sequence
from typing import Any

from turnwright.campaign.display import AnyDisplay
from turnwright.common.numbers import figure, signed
from turnwright.common.wording import heading
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import (
    Block,
    Bullets,
    Facts,
    Figure,
    Item,
    Section,
    Table,
    without_empty_columns,
)


def recorded(power: Power, field: str) -> Figure:
    return Figure(figure(power[field]), field, power.name)


def figure_fields(power: Power, game_view: AnyView) -> dict[str, Any]:
    view: dict[str, Any] = {
        "name": power.name,
        "in_play": game_view.world.roster.get(power.name, False),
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
    }


def standing(
    power: Power, view: AnyView, displays: Sequence[AnyDisplay], before: Power | None = None
) -> Iterator[Block]:
    yield Section("Ratings", [_ratings(power, before), Bullets([Item(m.tell()) for m in power.modifiers])])
    yield Section(
        "Tracks", [Facts([(name, recorded(power, f"tracks.{name}")) for name in power.group("tracks")])]
    )
    for display in displays:
        yield from display.power_sections(power, view)


def stocks(power: Power) -> Facts:
    return Facts([(heading(stock), recorded(power, f"stock.{stock}")) for stock in power.group("stock")])


def overview(powers: list[Power], view: AnyView) -> Iterator[Table]:
    """Every power's stocks and ratings, a power to a row."""
    for group in ("stock", "ratings"):
        fields = list(dict.fromkeys(f"{group}.{name}" for power in powers for name in power.group(group)))
        rows = [
            [
                power.name + ("" if view.world.roster[power.name] else " (retired)"),
                *(recorded(power, field) for field in fields),
            ]
            for power in powers
        ]
        yield Table([group.capitalize(), *map(heading, fields)], rows, numeric=range(1, len(fields) + 1))


def _ratings(power: Power, before: Power | None) -> Table:
    rows = []
    for name, value in power.group("ratings").items():
        change = value - before[f"ratings.{name}"] if before else 0
        modified = figure(power.rating(name)) if power.rating(name) != value else ""
        field = f"ratings.{name}"
        moved = Figure(signed(change) if change else "", field, power.name)
        rows.append(
            [heading(name), recorded(power, field), moved, Figure(modified, f"effective.{name}", power.name)]
        )
    return without_empty_columns(
        Table(["Rating", "Now", "Change", "With modifiers"], rows, numeric=(1, 2, 3))
    )
