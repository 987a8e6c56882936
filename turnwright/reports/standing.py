"""Where a power stands: the blocks that `show` and its report share."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import groupby

from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure, signed
from turnwright.common.wording import goods, heading
from turnwright.events.economy import Plan
from turnwright.projections.board import AnyBoard
from turnwright.projections.state import Power
from turnwright.reports import deals
from turnwright.reports.extras import Extras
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


def standing(
    power: Power, board: AnyBoard, extras: Extras, due: Mapping[str, Turn], before: Power | None = None
) -> Iterator[Block]:
    yield Section("Ratings", [_ratings(power, before), Bullets([Item(m.tell()) for m in power.modifiers])])
    yield Section(
        "Tracks", [Facts([(name, recorded(power, f"tracks.{name}")) for name in power.group("tracks")])]
    )
    yield projects(power, due, board.calendar.noun)
    yield from extras.sections(power, board)
    yield from deals.power_sections(power, board)
    yield Section("Standing orders", [Bullets([Item(text) for text in power.standing])])
    waiting = [Item(f"{action.id}: {action.text}", goods(action.cost)) for action in power.actions.values()]
    yield Section("Waiting for the GM", [Bullets(waiting)])


def stocks(power: Power) -> Facts:
    return Facts([(heading(stock), recorded(power, f"stock.{stock}")) for stock in power.group("stock")])


def projects(power: Power, due: Mapping[str, Turn], noun: str) -> Section:
    alike = groupby(power.projects.values(), lambda p: (p.plan, p.into, p.paid, p.steps, due.get(p.id)))
    rows = [
        [
            str(plan),
            Figure(figure(1 + len(others)), f"projects.{first.id}.design", power.name),
            Figure(_paid(plan, paid), f"projects.{first.id}.paid", power.name),
            Figure(f"{steps} of {plan.turns}", f"projects.{first.id}.steps", power.name),
            Figure(when or "not in sight", f"projects.{first.id}.due", power.name),
            into or "",
        ]
        for (plan, into, paid, steps, when), (first, *others) in alike
    ]
    columns = ["Project", "Batches", "Paid, each", f"{noun.capitalize()}s", "Due", "Into"]
    return Section("Projects", [without_empty_columns(Table(columns, rows, numeric=(1, 2, 3)))])


def _paid(plan: Plan, paid: Decimal) -> str:
    return f"{figure(paid)} of {figure(plan.cost)}" if plan.cost else goods(plan.price) or "nothing"


def overview(powers: list[Power], board: AnyBoard) -> Iterator[Table]:
    """Every power's stocks and ratings, a power to a row."""
    for group in ("stock", "ratings"):
        fields = list(dict.fromkeys(f"{group}.{name}" for power in powers for name in power.group(group)))
        rows = [
            [
                power.name + " (retired)" * (not board.world.roster[power.name]),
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
