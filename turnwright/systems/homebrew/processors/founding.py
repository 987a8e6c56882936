"""From a sheet to a nation."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from msgspec.structs import replace

from turnwright.campaign.economy.rulings import track_field
from turnwright.campaign.forces.batches import check_batch_room
from turnwright.campaign.forces.events import ForcePlaced, HomeSet
from turnwright.campaign.forces.production import enlist
from turnwright.campaign.forces.state import RESERVE
from turnwright.campaign.founding import Founding
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import PlaceChangedHands
from turnwright.campaign.map.ownership import check_is_land
from turnwright.campaign.map.paths import rings
from turnwright.campaign.map.state import Territory, holdings_of, owners_of
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.toml import Document
from turnwright.common.wording import label
from turnwright.events.base import Event
from turnwright.processors.accounts import change, opening
from turnwright.processors.context import Events
from turnwright.systems.homebrew.events import TraitGained
from turnwright.systems.homebrew.geography import first_owners
from turnwright.systems.homebrew.processors import building, buildings
from turnwright.systems.homebrew.processors.figures import check_limits, gain_trait
from turnwright.systems.homebrew.rulebook import Rules, named
from turnwright.systems.homebrew.sheet import Sheet
from turnwright.systems.homebrew.state import Country, HomeContext, Realm, Secrets


def found(document: Document, name: str, context: HomeContext, moved_in: bool = False) -> list[Event]:
    founding = _Founding(document, name, context, moved_in)
    return [*founding.recorded(), *(PlaceChangedHands(place, name) for place in founding.places)]


def chosen(text: str, known: Iterable[str], what: str) -> str:
    known = list(known)
    return named(text, known) or names.choose(text, known, what)


def check_compatible(trait: str, realm: Realm, rules: Rules) -> None:
    if trait in realm.traits:
        raise Refusal(f"{realm.name} already has {trait}")
    for other in realm.traits:
        if named(other, rules.traits[trait].excludes) or named(trait, rules.traits[other].excludes):
            raise Refusal(f"{trait} and {other} rule each other out")


class _Founding(Founding[Country, Realm, Rules]):
    def __init__(self, document: Document, name: str, context: HomeContext, moved_in: bool) -> None:
        super().__init__(document, name, context, moved_in)
        self.sheet = document.read(Sheet)
        self.places = self._places()
        # Its formulas see its places and reach its secret ratings, on copies that the game does not share.
        state = self.context.state
        owners = {**owners_of(context.world), **dict.fromkeys(self.places, self.name)}
        state.world = replace(
            context.world, territory=Territory(owners, Territory.of(context.world).capitals)
        )
        state.gm = Secrets(seed=context.state.gm.seed)

    def events(self) -> Events:
        given = {**self._given("stock", self.sheet.stock), **self._given("ratings", self.sheet.ratings)}
        for path in self.rules.group("stock", "ratings"):
            yield opening(self.name, path, given.get(path, self.rules.figure(path).start))
        for name, value in self.named("tracks", self.sheet.tracks, "track"):
            with self.entry("tracks", name):
                yield opening(self.name, track_field(name, self.power, self.context), value)
        home = self.name
        with self.entry("home"):
            home = self.place(self.sheet.home or self._first_place())
        yield HomeSet(self.name, home)
        yield from self._items(("items",), self.sheet.items, None)
        yield from self._forces()
        yield from self._traits()
        for path, value in given.items():
            if path.startswith("ratings."):
                with self.entry(*path.split(".", 1)):
                    check_limits(self.power, path, value, self.context)
        yield from self._projects()

    def _places(self) -> list[str]:
        """In a game that moves in, land has changed hands, so the spreadsheet outranks first owners."""
        owners, chart = owners_of(self.context.world), chart_of(self.context)
        as_listed = self.moved_in and bool(self.sheet.places)
        promised = {} if as_listed else first_owners(self.rules, chart)
        own = [p for p, first in promised.items() if names.same(first, [self.name]) and p not in owners]
        for index, text in enumerate(self.sheet.places):
            with self.entry("places", index):
                check_is_land(place := chart.find(text), self.context)
                if names.same(owners.get(place, ""), [self.name]):  # the map has given it already
                    continue
                if (owner := owners.get(place) or promised.get(place)) and place not in own:
                    raise Refusal(f"{place} belongs to {owner}")
                own.append(place)
        return list(dict.fromkeys(own)) or self._free_start()

    def _free_start(self) -> list[str]:
        """On a rulebook's generated map, a landless nation takes the free start furthest from all others."""
        world, owners = self.context.world, owners_of(self.context.world)
        if not self.rules.map or self.moved_in or holdings_of(world, self.name):
            return []
        layout = chart_of(self.context).layout
        free = [
            each for each in Territory.of(world).starts if not (each in owners or layout.places[each].is_sea)
        ]
        distances = {place: steps for steps, ring in enumerate(rings(owners, layout)) for place in ring}
        return sorted(free, key=lambda start: -distances.get(start, 0))[:1]

    def _first_place(self) -> str:
        """The home of a nation whose sheet gives none. With no borders, its own name is a place."""
        if not chart_of(self.context).has_borders:
            return self.name
        held = holdings_of(self.context.world, self.name)
        capital = Territory.of(self.context.world).capitals.get(self.name, "")
        return capital if capital in held else next(iter(held), self.name)

    def _given(self, group: str, values: Mapping[str, Decimal]) -> dict[str, Decimal]:
        given = {}
        what, known = (
            ("stock", self.rules.stock_names) if group == "stock" else ("rating", self.rules.ratings)
        )
        for text, value in values.items():
            with self.entry(group, text):
                if not named(text, known) and named(text, [*self.rules.stock_names, *self.rules.ratings]):
                    raise Refusal(f"{text} goes under [{'ratings' if group == 'stock' else 'stock'}]")
                path = self.rules.path(chosen(self.rules.called_now(text), known, what))
                if path.startswith("secret."):
                    raise Refusal(f"the GM keeps {text} from its nation, and sets it with `adjust`")
                if path in given:
                    raise Refusal(f"{label(path)} is given twice")
                given[path] = value
        return given

    def _items(self, path: tuple[str, ...], counts: Mapping[str, int], force: str | None) -> Events:
        """What they gave is already in the sheet's figures."""
        for text, count in counts.items():
            with self.entry(*path, text):
                name = chosen(text, self.rules.items, "item")
                if not self.rules.items[name].kept:
                    raise Refusal(f"{name} is not kept once it is built")
                check_batch_room(self.power, count)
                yield from building.known(self.power, name)
                if not self.rules.items[name].mob:
                    yield from change(self.power, f"items.{name}", count, "Opening figure")
                    yield from buildings.raise_at(self.power, name, count, None, self.context)
                elif count:
                    yield from enlist(self.power, name, count, force, self.context.turn)

    def _forces(self) -> Events:
        for name, force in self.named("forces", self.sheet.forces, "force"):
            with self.entry("forces", name):
                name = names.same(name, self.power.military.forces) or name
                yield ForcePlaced(self.name, name, self.place(force.location or self.power.military.home))
                yield from self._items(("forces", name, "items"), force.items, name)
                yield from self._items(("forces", name, "batches"), force.batches, name)

    def _traits(self) -> Events:
        for index, text in enumerate(self.sheet.traits):
            with self.entry("traits", index):
                trait = chosen(text, self.rules.traits, "trait")
                check_compatible(trait, self.power, self.rules)
                if self.moved_in:  # what it gave is already in the figures
                    yield TraitGained(self.name, trait)
                    continue
                if self.rules.traits[trait].earned:
                    raise Refusal(f"{trait} is only earned in play, or granted by the GM")
                yield from gain_trait(self.power, trait, self.context)
        spent, allowed = sum(self.rules.traits[t].points for t in self.power.traits), self.rules.trait_points
        if allowed is not None and spent > allowed and not self.moved_in:
            with self.entry("traits"):
                raise Refusal(f"these come to {spent} points, and a nation has {allowed}")

    def _projects(self) -> Events:
        for index, entry in enumerate(self.sheet.projects):
            with self.entry("projects", index):
                plan, _ = building.plan_for(
                    self.power, chosen(entry.design, self.rules.items, "item"), self.context
                )
                into = entry.into and names.choose(
                    entry.into, [RESERVE, *self.power.military.forces], "force"
                )
                count = entry.count or entry.batches
                building.check_space(self.power, count)
                plan = replace(plan, turns=max(plan.turns, entry.turns_left or 0))
                yield from building.start(self.power, plan, count, into, self.context, entry.turns_left)
