"""The state of a GM's own game."""

from decimal import Decimal
from typing import Any

from msgspec import field

from turnwright.campaign.forces.state import Batch, Force, Military
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.state import MapWorld, owners_of
from turnwright.events.figures import Modifier
from turnwright.processors.context import GameContext
from turnwright.projections.state import GmState, Power
from turnwright.projections.view import GameView
from turnwright.systems.homebrew import events
from turnwright.systems.homebrew.events import Design
from turnwright.systems.homebrew.rulebook import Rules


class Country(MapWorld):
    """A GM's own game adds nothing to what every map has."""


class Secrets(GmState):
    secrets: dict[str, dict[str, Decimal]] = field(default_factory=dict)  # by power and path
    modifiers: dict[str, list[Modifier]] = field(default_factory=dict)  # on secret ratings, by power


class Realm(Power):
    least_rating = None

    military: Military[Batch, Force[Batch], Design] = field(default_factory=Military)
    traits: list[str] = field(default_factory=list)
    parcels: list[events.ItemsSent] = field(default_factory=list)  # this turn
    buildings: dict[str, dict[str, int]] = field(default_factory=dict)  # by place and item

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


def holds(realm: Realm, place: str, view: HomeView) -> bool:
    """The place is named as in the rulebook, and may have been renamed since."""
    return owners_of(view.world).get(chart_of(view).known(place) or "") == realm.name


def is_foreseen(view: HomeView) -> bool:
    """Whether this is a power's own look ahead, which has neither the dice nor the GM's secrets."""
    return not view.state.gm.seed
