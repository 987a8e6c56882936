"""Bringing a game under way under its figures' new names."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, structs

from turnwright.campaign.intelligence.events import Finding
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.standing_orders.state import StandingOrders, standing_orders_of
from turnwright.common.problems import Refusal
from turnwright.common.wording import label
from turnwright.events.base import events_in
from turnwright.events.figures import FiguresRenamed, Modifier
from turnwright.orders.clauses import Clauses, Condition
from turnwright.processors.context import Events
from turnwright.processors.reading import OrderLine
from turnwright.projections.fold import Folds
from turnwright.projections.state import Power, World
from turnwright.systems.homebrew.census import Census
from turnwright.systems.homebrew.renaming import events
from turnwright.systems.homebrew.renaming.events import OwnFiguresRenamed, SecretFiguresRenamed
from turnwright.systems.homebrew.rulebook import Rules
from turnwright.systems.homebrew.state import HomeContext, Realm, Secrets

FOLDS = Folds()

# Wherever in the state a field has one of these names, it holds amounts by stock.
_BY_STOCK = ("goods", "owed", "cost", "price")


def follow_names(earlier: Rules, context: HomeContext) -> Events:
    if paths := context.rules.renamed_since(earlier):
        yield FiguresRenamed(paths)
        yield SecretFiguresRenamed(paths)
        for realm in context.state.powers.values():
            lines = {text: _reworded(text, realm, context) for text in standing_orders_of(realm)}
            yield OwnFiguresRenamed(realm.name, paths, {old: new for old, new in lines.items() if old != new})


def _reworded(text: str, realm: Realm, context: HomeContext) -> str:
    """A standing order as it would be echoed now. A former name is still read, so none can come to harm."""

    def side(word: str) -> str:
        name = context.rules.called_now(word)
        return word if name == word else label(name)

    try:
        line = OrderLine(text, realm, context)
    except Refusal:
        return text
    order = line.usual_spelling.removeprefix(line.clauses.around(""))
    conditions = (
        Condition(side(each.left), each.comparison, side(each.right)) for each in line.clauses.conditions
    )
    return Clauses(False, tuple(conditions), order).around(order)


@FOLDS.on
def figures_renamed(world: World, event: FiguresRenamed) -> None:
    census = Census.of(world)
    census.counts = _rekeyed(census.counts, event.paths)
    _rename_within(world, event.paths)


@FOLDS.on
def secret_figures_renamed(screen: Secrets, event: SecretFiguresRenamed) -> None:
    screen.secrets = {power: _rekeyed(own, event.paths) for power, own in screen.secrets.items()}
    _rename_within(screen, event.paths)


@FOLDS.on
def own_figures_renamed(power: Power, event: OwnFiguresRenamed) -> None:
    power.figures = _rekeyed(power.figures, event.paths)
    standing = StandingOrders.of(power)
    standing.lines = list(dict.fromkeys(event.standing_orders.get(text, text) for text in standing.lines))
    _rename_within(power, event.paths)


def _rename_within(holder: Struct, paths: Mapping[str, str]) -> None:
    names = {old.partition(".")[2]: new.partition(".")[2] for old, new in paths.items()}
    for field, value in structs.asdict(holder).items():
        setattr(holder, field, _renamed(value, names))


def _renamed(value: Any, names: Mapping[str, str], field: str = "") -> Any:
    """A part of the state, with the new names in its modifiers, intelligence, deals, prices and debts."""
    match value:
        case Modifier():
            return structs.replace(value, rating=names.get(value.rating, value.rating))
        case Struct():
            fields = {key: _renamed(each, names, key) for key, each in structs.asdict(value).items()}
            return structs.replace(value, **fields)
        case dict() if field in _BY_STOCK or any(isinstance(each, Finding) for each in value.values()):
            return _rekeyed(value, names)
        case dict():
            return {key: _renamed(each, names) for key, each in value.items()}
        case list() | tuple() if type(value) in (list, tuple):
            return type(value)(_renamed(each, names) for each in value)
    return value


def _rekeyed(table: Mapping[str, Any], keys: Mapping[str, str]) -> dict[str, Any]:
    return {keys.get(key, key): value for key, value in table.items()}


RENAMING = AnyMechanic(events=[FiguresRenamed, *events_in(events)], folds=[FOLDS])
