"""Giving a published game orders of the GM's own, from a form. They become a house rule."""

from collections.abc import Mapping
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from turnwright.campaign.custom_orders.manual import own_orders
from turnwright.campaign.custom_orders.rules import OrdersRulebook, OrderTable
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.desk.rulings import check_rules_seen
from turnwright.commands.inputs import Source, checked_reason
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Nothing, Result, untitled
from turnwright.commands.workshop.forms import field_for
from turnwright.common import toml
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.common.structs import dotted
from turnwright.common.toml import Document as Toml
from turnwright.common.toml_writing import as_file, as_key, as_toml
from turnwright.events.rulings import HouseRuleGiven
from turnwright.game import InMemoryGame, in_memory, playing, reading
from turnwright.projections.settings import with_house_rules
from turnwright.projections.view import AnyView
from turnwright.reports.builder import FormField, Group, Named

_KEY = "orders"
_ONLY_IN_OWN_GAME = ("items", "target_items", "grants")


class OrdersForm(Frozen):
    field: FormField
    text: str  # the orders in force, as a file
    figures: list[str]  # the names that a formula may use


def form_of(view: AnyView) -> OrdersForm:
    figures, orders = list(_rules_of(view).figure_paths), _in_force(view)
    field = field_for(_KEY, "Orders", inspect.type_info(OrderTable))
    return OrdersForm(_without_items(field), as_file({_KEY: orders}) if orders else "", figures)


@query(Permission.GM)
def check(grant: Grant, game: str, orders: Source) -> Result[Nothing]:
    """What the players' manual would say of them."""
    with reading(grant.store, game) as history:
        trial = in_memory(history)
    closing = (
        "This is not in force yet." if _enact(trial, orders, "a trial") else "Nothing is changed so far."
    )
    return Result({}, untitled(own_orders(trial.context), closing))


@command(Permission.GM, for_turn=True)
def define(
    grant: Grant, game: str, orders: Source, reason: str, version: str | None = None
) -> Result[Nothing]:
    """The file's `[orders]` take the place of all those in force. `version` is that of the rules."""
    check_rules_seen(grant.store, game, version, _KEY)
    reason = checked_reason(reason, "say why the rules change, as the players will be told")
    with playing(grant.store, game, this_turn=True) as played:
        if not _enact(played, orders, reason):
            raise Refusal("these are the orders in force already, so nothing was recorded")
    return Result({}, untitled(f"The orders are in force from {played.context.turn}."))


def _enact(game: InMemoryGame, file: Source, reason: str) -> bool:
    """Gives False if nothing would change. Players are told of one order alone if only that one changes."""
    with file.blamed():
        document = Toml(file.text)
        if stray := next((key for key in document.data if key != _KEY), None):
            raise Refusal(document.problem("this takes only tables such as [orders.Spy]", stray))
        old, new = _in_force(game.context), document.data.get(_KEY, {})
        _check_sound(document, game.context)
        changed = [name for name in old | new if old.get(name) != new.get(name)]
        if len(changed) == 1 and new.get(changed[0]) != {}:
            game.play(HouseRuleGiven(as_key([_KEY, *changed]), as_toml(new.get(changed[0], {})), reason))
        elif changed:
            game.play(HouseRuleGiven(_KEY, as_toml(new), reason))
    return bool(changed)


def _check_sound(document: Toml, view: AnyView) -> None:
    """A house rule is checked as it is played too, but its faults then have no lines for a form to mark."""
    data = with_house_rules(view.world.rulebook, view.world.house_rules) | {_KEY: document.data.get(_KEY, {})}
    rules = toml.convert(data, type(_rules_of(view)), document.line)
    faults = list(rules.faults()) or [each for each in rules.doubts() if each[0][0] == _KEY]
    if faults:
        raise Refusal(*(document.problem(f"{dotted(path)}: {fault}", *path) for path, fault in faults))


def _rules_of(view: AnyView) -> OrdersRulebook:
    if not isinstance(view.rules, OrdersRulebook):
        raise Refusal(f"{view.rules.title} cannot have orders of your own")
    return view.rules


def _in_force(view: AnyView) -> dict[str, Mapping[str, Any]]:
    return dict(with_house_rules(view.world.rulebook, view.world.house_rules).get(_KEY, {}))


def _without_items(field: FormField) -> FormField:
    if isinstance(field, Named):
        return replace(field, value=_without_items(field.value))
    if isinstance(field, Group):
        kept = (each for each in field.fields if each.key not in _ONLY_IN_OWN_GAME)
        return replace(field, fields=[_without_items(each) for each in kept])
    return field
