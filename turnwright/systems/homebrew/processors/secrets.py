"""The ratings that only the GM knows: moving them in from a spreadsheet, and modifying them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.structs import field_key
from turnwright.common.wording import label
from turnwright.events.base import Cause, because
from turnwright.events.moving_in import SecretsMovedIn
from turnwright.orders import gm
from turnwright.processors import rulings as shared
from turnwright.processors.slots import one_of
from turnwright.processors.table import Events, Outcome, Receipt
from turnwright.processors.turn import check_joined
from turnwright.systems.homebrew.events import SecretModifierAdded, SecretModifierEnded
from turnwright.systems.homebrew.processors.figures import add, check_limits
from turnwright.systems.homebrew.rulebook import Rules
from turnwright.systems.homebrew.state import (
    HomeTable,
    Realm,
    Screen,
    effective,
    held,
    screen,
    secret_modifiers,
)

INPUTS = Registry("given")
RULINGS = Registry("order")


def _ratings(realm: Realm, table: HomeTable) -> list[str]:
    return [path.partition(".")[2] for path in table.rules.group("ratings", "secret")]


def _modifiers(realm: Realm, table: HomeTable) -> Iterable[str]:
    return dict.fromkeys(each.name for each in [*realm.modifiers, *secret_modifiers(realm, table)])


SLOTS = {"rating": one_of("rating", _ratings), "modifier": one_of("modifier", _modifiers)}


def secret_at(rules: Rules, field: Sequence[str]) -> str | None:
    """The secret rating that a field of a sheet names, if it does."""
    path = rules.paths.get(field_key(field[-1]), "")
    return path if list(field[:-1]) == ["ratings"] and path.startswith("secret.") else None


@INPUTS.on
def move_in(given: SecretsMovedIn, table: HomeTable) -> Events:
    """All are entered before any is checked, since one may be the limit of another."""
    check_joined(given.name, table)
    # Only the desk changes, and copying every power for each that moves in would be slow.
    desk = Screen(secrets={given.name: dict(screen(table).secrets.get(given.name, {}))})
    trial = table.engine.table(replace(table.state, desk=desk))
    outcomes = list(trial.apply(because(Cause("sheet", ""), _entered(given, trial))))
    for path, value in given.figures.items():
        try:
            check_limits(trial[given.name], path, value, trial)
        except Refusal as refusal:
            raise Refusal(f"{label(path)}: {refusal}") from None
    yield given
    yield from outcomes


def _entered(given: SecretsMovedIn, table: HomeTable) -> Events:
    realm = table[given.name]
    for path, value in given.figures.items():
        yield from add(realm, path, value - held(realm, path, table), "Opening figure", table)


@RULINGS.on
def modify(order: gm.Modify, table: HomeTable) -> Outcome:
    if not (path := table.rules.path(order.rating)).startswith("secret."):
        return (yield from shared.modify(order, table))
    modifier = shared.modifier_of(order, table)
    yield SecretModifierAdded(order.power, modifier)
    value = figure(effective(table[order.power], path, table))
    return Receipt(f"{order.rating} counts as {value} {modifier.term}, in secret")


@RULINGS.on
def lift(order: gm.Lift, table: HomeTable) -> Outcome:
    for modifier in secret_modifiers(table[order.power], table):
        if modifier.name == order.modifier:
            yield SecretModifierEnded(order.power, modifier)
    return (yield from shared.lift(order, table))


def end_modifiers(realm: Realm, table: HomeTable) -> Events:
    ordinal = table.calendar.ordinal
    for modifier in secret_modifiers(realm, table):
        if modifier.until and ordinal(modifier.until) <= ordinal(table.turn):
            yield SecretModifierEnded(realm.name, modifier)
