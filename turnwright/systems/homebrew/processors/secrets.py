"""The ratings that only the GM knows: moving them in from a spreadsheet, and modifying them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from turnwright.campaign.economy import modifiers
from turnwright.campaign.economy.modifiers import Lift, Modify, modifier_of
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.structs import field_key
from turnwright.common.wording import label
from turnwright.events.base import Cause, because
from turnwright.events.moving_in import SecretsMovedIn
from turnwright.processors.arguments import one_of
from turnwright.processors.context import Events
from turnwright.processors.handlers import Inputs, Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.processors.turn import check_joined
from turnwright.systems.homebrew.events import SecretModifierAdded, SecretModifierEnded
from turnwright.systems.homebrew.processors.figures import add, check_limits
from turnwright.systems.homebrew.rulebook import Rules
from turnwright.systems.homebrew.state import (
    HomeContext,
    Realm,
    Secrets,
    effective,
    held,
    secret_modifiers,
    secrets_in,
)

INPUTS = Inputs()
RULINGS = Orders()


def _ratings(realm: Realm, context: HomeContext) -> list[str]:
    return [path.partition(".")[2] for path in context.rules.group("ratings", "secret")]


def _modifiers(realm: Realm, context: HomeContext) -> Iterable[str]:
    return dict.fromkeys(each.name for each in [*realm.modifiers, *secret_modifiers(realm, context)])


ARGUMENTS = {"rating": one_of("rating", _ratings), "modifier": one_of("modifier", _modifiers)}


def secret_at(rules: Rules, field: Sequence[str]) -> str | None:
    """The secret rating that a field of a sheet names, if it does."""
    path = rules.paths.get(field_key(field[-1]), "")
    return path if list(field[:-1]) == ["ratings"] and path.startswith("secret.") else None


@INPUTS.on
def move_in(given: SecretsMovedIn, context: HomeContext) -> Events:
    """All are entered before any is checked, since one may be the limit of another."""
    check_joined(given.name, context)
    # Only the GM's state changes, and copying every power for each that moves in would be slow.
    gm_state = Secrets(secrets={given.name: dict(secrets_in(context).secrets.get(given.name, {}))})
    trial = context.engine.context(replace(context.state, gm=gm_state))
    outcomes = list(trial.apply(because(Cause("sheet", ""), _entered(given, trial))))
    for path, value in given.figures.items():
        try:
            check_limits(trial[given.name], path, value, trial)
        except Refusal as refusal:
            raise Refusal(f"{label(path)}: {refusal}") from None
    yield given
    yield from outcomes


def _entered(given: SecretsMovedIn, context: HomeContext) -> Events:
    realm = context[given.name]
    for path, value in given.figures.items():
        yield from add(realm, path, value - held(realm, path, context), "Opening figure", context)


@RULINGS.on
def modify(order: Modify, context: HomeContext) -> Outcome:
    if not (path := context.rules.path(order.rating)).startswith("secret."):
        return (yield from modifiers.modify(order, context))
    modifier = modifier_of(order, context)
    yield SecretModifierAdded(order.power, modifier)
    value = figure(effective(context[order.power], path, context))
    return Receipt(f"{order.rating} counts as {value} {modifier.term}, in secret")


@RULINGS.on
def lift(order: Lift, context: HomeContext) -> Outcome:
    for modifier in secret_modifiers(context[order.power], context):
        if modifier.name == order.modifier:
            yield SecretModifierEnded(order.power, modifier)
    return (yield from modifiers.lift(order, context))


def end_modifiers(realm: Realm, context: HomeContext) -> Events:
    ordinal = context.calendar.ordinal
    for modifier in secret_modifiers(realm, context):
        if modifier.until and ordinal(modifier.until) <= ordinal(context.turn):
            yield SecretModifierEnded(realm.name, modifier)
