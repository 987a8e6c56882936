"""The state of a GM's own game."""

from decimal import Decimal
from typing import Any, Self

from msgspec import field

from turnwright.campaign.forces.state import Batch, Force, Military
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.state import MapWorld, owners_of
from turnwright.events.figures import Modifier
from turnwright.events.succession import Renaming
from turnwright.processors.context import GameContext
from turnwright.projections.estate import Estate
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

    def secrets_of(self, power: str) -> dict[str, Decimal]:
        return self.secrets.get(power, {})

    def rename(self, renaming: Renaming) -> None:
        super().rename(renaming)
        self.secrets, self.modifiers = renaming.keys(self.secrets), renaming.keys(self.modifiers)


class Army(Military[Batch, Force[Batch], Design]):
    singly = True


class Realm(Power):
    least_rating = None
    sparse = ("items.",)

    military: Army = field(default_factory=Army)
    traits: list[str] = field(default_factory=list)
    parcels: list[events.ItemsSent] = field(default_factory=list)  # this turn
    buildings: dict[str, dict[str, int]] = field(default_factory=dict)  # by place and item

    def public_fields(self) -> dict[str, Any]:
        return super().public_fields() | {"traits": self.traits}

    def own_names(self) -> list[str]:
        return [*super().own_names(), *self.group("items")]

    def portion(self, path: str, estate: Estate) -> Decimal | None:
        """Items go with their force or their place, and those that have neither are divided."""
        group, _, item = path.partition(".")
        if group != "items":
            return super().portion(path, estate)
        in_forces = {name: len(force.of(item)) for name, force in self.military.forces.items()}
        in_places = {place: items.get(item, 0) for place, items in self.buildings.items()}
        loose = self[path] - sum(in_forces.values()) - sum(in_places.values())
        taken = [
            *map(in_forces.__getitem__, estate.forces),
            *map(in_places.__getitem__, filter(estate.has, in_places)),
        ]
        return sum(taken) + estate.part_of(loose)

    def bequeath(self, heir: Self, estate: Estate) -> None:
        super().bequeath(heir, estate)
        if not estate.is_whole:
            heir.traits = list(self.traits)
        for place in list(filter(estate.has, self.buildings)):
            heir.buildings[place] = self.buildings.pop(place)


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
