"""How two states differ, field by field."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import figure, signed
from turnwright.events.corrections import Change
from turnwright.events.envelope import encode
from turnwright.projections.view import AnyView, GameView
from turnwright.reports.model import Block, Section, Table, without_empty_columns
from turnwright.reports.presenter import Presenter
from turnwright.reports.views import as_seen, visible_powers, world_view


class Difference(Frozen):
    power: str | None  # None is the game itself
    field: str
    before: Any
    after: Any


def world_differences(before: AnyView, after: AnyView, presenter: Presenter) -> list[Difference]:
    old, new = (
        world_view(view, presenter) | {"commitment": None} | presenter.compared_world(view)
        for view in (before, after)
    )
    return list(_compare(None, old, new))


def power_differences(
    before: AnyView, after: AnyView, presenter: Presenter, viewer: str | None = None
) -> list[Difference]:
    if encode(before.state) == encode(after.state):
        return []
    old, new = (
        {
            power.name: presenter.compared_view(as_seen(power, view, viewer), view)
            for power in visible_powers(view, viewer)
        }
        for view in (before, after)
    )
    found: list[Difference] = []
    for name in sorted(old | new, key=names.key):
        if name in old and name in new:
            found += _compare(name, old[name], new[name])
        elif (joined := name in after.world.roster) != (name in before.world.roster):
            found.append(Difference(name, "joined", not joined, joined))
    return found


def own_differences(name: str, before: AnyView, after: AnyView, presenter: Presenter) -> list[Difference]:
    """How one power differs, worked out from nothing but what it may know."""
    views = (GameView(game_view.state.seen_by(name), game_view.rulebook) for game_view in (before, after))
    old, new = (presenter.compared_view(view[name], view) for view in views)
    return list(_compare(name, old, new))


def all_differences(before: AnyView, after: AnyView, presenter: Presenter) -> list[Difference]:
    """For the GM: those of the game, of each power, and of what is kept from the powers."""
    found = [*world_differences(before, after, presenter), *power_differences(before, after, presenter)]
    for name in in_both(before, after):
        old, new = (presenter.secrets(view[name], view) for view in (before, after))
        found += _compare(name, old, new)
    return found


def in_both(before: AnyView, after: AnyView) -> list[str]:
    return sorted(before.world.roster.keys() & after.world.roster.keys(), key=names.key)


def in_words(differences: Iterable[Difference]) -> tuple[Change, ...]:
    return tuple(Change(each.field, shown(each.before), shown(each.after)) for each in differences)


def difference_blocks(differences: list[Difference], before: str, after: str) -> Iterator[Block]:
    for power in dict.fromkeys(difference.power for difference in differences):
        rows = [
            [each.field, shown(each.before), shown(each.after), change(each.before, each.after)]
            for each in differences
            if each.power == power
        ]
        table = Table(
            ["Field", before, after, "Change"],
            rows,
            numeric=(1, 2, 3) if all(row[3] for row in rows) else (3,),
        )
        yield Section(power or "The game", [without_empty_columns(table)])


def shown(value: object) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case int() | Decimal():
            return figure(value)
        case list():
            return "; ".join(map(shown, value)) or "none"
        case dict():
            return ", ".join(f"{name} {shown(item)}" for name, item in value.items() if item) or "none"
    return str(value)


def change(before: Any, after: Any) -> str:
    numbers = all(type(value) in (int, Decimal, type(None)) for value in (before, after))
    return signed((after or 0) - (before or 0)) if numbers and (before or after) else ""


def _compare(
    power: str | None, old: Mapping[str, Any], new: Mapping[str, Any], under: str = ""
) -> Iterator[Difference]:
    for name in {**old, **new}:
        before, after = old.get(name), new.get(name)
        came_or_went = under and None in (before, after)  # a whole design or force is one difference
        if (isinstance(before, dict) or isinstance(after, dict)) and not came_or_went:
            yield from _compare(power, before or {}, after or {}, f"{under}{name}.")
        elif before != after and (before or after):
            yield Difference(power, under + name, before, after)
