"""The state of a GM's own game."""

from decimal import Decimal
from typing import Any

from msgspec import field

from turnwright.events.economy import Modifier
from turnwright.processors.table import Table
from turnwright.projections.board import Board
from turnwright.projections.forces import Armed, Batch, Force
from turnwright.projections.war import Theatre, WarDesk
from turnwright.systems.homebrew import events
from turnwright.systems.homebrew.events import Design
from turnwright.systems.homebrew.rulebook import Rules


class Country(Theatre):
    owners: dict[str, str] = field(default_factory=dict)  # by place

    def holdings(self, power: str) -> list[str]:
        return [place for place, owner in self.owners.items() if owner == power]

    def public_names(self) -> list[str]:
        return [*super().public_names(), *self.owners]


class Screen(WarDesk):
    secrets: dict[str, dict[str, Decimal]] = field(default_factory=dict)  # by power and path
    modifiers: dict[str, list[Modifier]] = field(default_factory=dict)  # on secret ratings, by power


class Realm(Armed[Batch, Force[Batch], Design]):
    least_rating = None

    traits: list[str] = field(default_factory=list)
    claims: dict[str, dict[str, Decimal]] = field(default_factory=dict)  # this turn's, with their prices
    ceding: dict[str, str] = field(default_factory=dict)  # this turn
    parcels: list[events.ItemsSent] = field(default_factory=list)  # this turn
    arrived: list[str] = field(default_factory=list)  # the forces that have arrived this turn

    def public_fields(self) -> dict[str, Any]:
        return super().public_fields() | {"traits": self.traits}

    def own_names(self) -> list[str]:
        return [*super().own_names(), *self.group("items")]


HomeBoard = Board[Country, Realm, Rules]
HomeTable = Table[Country, Realm, Rules]


def screen(board: HomeBoard) -> Screen:
    assert isinstance(board.state.desk, Screen)
    return board.state.desk


def held(realm: Realm, path: str, board: HomeBoard) -> Decimal:
    """A figure as it is recorded, wherever that is."""
    if not path.startswith("secret."):
        return realm[path]
    return screen(board).secrets.get(realm.name, {}).get(path, board.rules.figure(path).start)


def secret_modifiers(realm: Realm, board: HomeBoard) -> list[Modifier]:
    return list(screen(board).modifiers.get(realm.name, ()))


def effective(realm: Realm, path: str, board: HomeBoard) -> Decimal:
    """A stock or a rating as formulas take it: a rating has its modifiers."""
    group, _, name = path.partition(".")
    if group == "secret":
        figures = {f"ratings.{name}": held(realm, path, board)}
        return Realm(realm.name, figures=figures, modifiers=secret_modifiers(realm, board)).rating(name)
    return realm.rating(name) if group == "ratings" else realm[path]


def count_of(realm: Realm, item: str, rules: Rules) -> int:
    if rules.items[item].mob:
        return sum(batch.design == item for batch in realm.batches())
    return int(realm[f"items.{item}"])


def is_foreseen(board: HomeBoard) -> bool:
    """Whether this is a power's own look ahead, which has neither the dice nor the GM's secrets."""
    return not board.state.desk.seed
