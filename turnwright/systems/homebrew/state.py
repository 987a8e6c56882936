"""The state of a GM's own game."""

from decimal import Decimal
from typing import Any

from msgspec import field

from turnwright.campaign.forces.state import Batch, Force, Military
from turnwright.events.figures import Modifier
from turnwright.processors.context import GameContext
from turnwright.projections.state import GmState, Power, World
from turnwright.projections.view import GameView
from turnwright.systems.homebrew import events
from turnwright.systems.homebrew.events import Design
from turnwright.systems.homebrew.rulebook import Rules


class Country(World):
    owners: dict[str, str] = field(default_factory=dict)  # by place

    def holdings(self, power: str) -> list[str]:
        return [place for place, owner in self.owners.items() if owner == power]

    def public_names(self) -> list[str]:
        return [*super().public_names(), *self.owners]


class Secrets(GmState):
    secrets: dict[str, dict[str, Decimal]] = field(default_factory=dict)  # by power and path
    modifiers: dict[str, list[Modifier]] = field(default_factory=dict)  # on secret ratings, by power


class Realm(Power):
    least_rating = None

    military: Military[Batch, Force[Batch], Design] = field(default_factory=Military)
    traits: list[str] = field(default_factory=list)
    claims: dict[str, dict[str, Decimal]] = field(default_factory=dict)  # this turn's, with their prices
    ceding: dict[str, str] = field(default_factory=dict)  # this turn
    parcels: list[events.ItemsSent] = field(default_factory=list)  # this turn
    arrived: list[str] = field(default_factory=list)  # the forces that have arrived this turn

    def public_fields(self) -> dict[str, Any]:
        return super().public_fields() | {"traits": self.traits}

    def own_names(self) -> list[str]:
        return [*super().own_names(), *self.group("items")]


HomeView = GameView[Country, Realm, Rules]
HomeContext = GameContext[Country, Realm, Rules]


def secrets_in(view: HomeView) -> Secrets:
    assert isinstance(view.state.gm, Secrets)
    return view.state.gm


def held(realm: Realm, path: str, view: HomeView) -> Decimal:
    """A figure as it is recorded, wherever that is."""
    if not path.startswith("secret."):
        return realm[path]
    return secrets_in(view).secrets.get(realm.name, {}).get(path, view.rules.figure(path).start)


def secret_modifiers(realm: Realm, view: HomeView) -> list[Modifier]:
    return list(secrets_in(view).modifiers.get(realm.name, ()))


def effective(realm: Realm, path: str, view: HomeView) -> Decimal:
    """A stock or a rating as formulas take it: a rating has its modifiers."""
    group, _, name = path.partition(".")
    if group == "secret":
        figures = {f"ratings.{name}": held(realm, path, view)}
        return Realm(realm.name, figures=figures, modifiers=secret_modifiers(realm, view)).rating(name)
    return realm.rating(name) if group == "ratings" else realm[path]


def count_of(realm: Realm, item: str, rules: Rules) -> int:
    if rules.items[item].mob:
        return sum(batch.design == item for batch in realm.military.batches())
    return int(realm[f"items.{item}"])


def is_foreseen(view: HomeView) -> bool:
    """Whether this is a power's own look ahead, which has neither the dice nor the GM's secrets."""
    return not view.state.gm.seed
