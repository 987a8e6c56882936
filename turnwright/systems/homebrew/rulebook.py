"""The shape of a GM's own rulebook. Each title and description is what its form shows."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from typing import Annotated, Literal, Self

from msgspec import Meta, field
from msgspec.structs import force_setattr

from turnwright.campaign.custom_orders.rules import OrdersRulebook, OrderTable
from turnwright.campaign.map.packing import Chart
from turnwright.campaign.map.rules import GeneratedMap, MapRules
from turnwright.common import limits, toml
from turnwright.common.calendar import Calendar, Turn
from turnwright.common.problems import Refusal
from turnwright.common.quantities import Whole
from turnwright.common.structs import field_key
from turnwright.common.wording import label
from turnwright.events.revision import Amendment
from turnwright.formulas import Formula, Reference
from turnwright.projections.rulebook import Books, Fault, Rule, Transfers
from turnwright.systems.homebrew import geography
from turnwright.systems.homebrew.entries import (
    Battle,
    Changes,
    Entries,
    EventTable,
    Figure,
    Item,
    Land,
    Names,
    PlaceRules,
    Prose,
    Sample,
    Terrain,
    Trait,
    Victory,
    Visibility,
    Words,
    on_form,
)

_EVERY_STOCK = Transfers(sendable=())
_TURN = "turn"
_YEAR = ("Q1", "Q2", "Q3", "Q4")
_game, _figures, _formulas = (partial(on_form, section=name) for name in ("Game", "Figures", "Formulas"))


class Rules(OrdersRulebook, kw_only=True, dict=True):
    title: Annotated[str, Meta(max_length=limits.NAME_LENGTH), _game("Title")] = "the GM's own rules"
    credit: Annotated[Words, _game("Credit", "It ends the manual.")] = ""
    about: Annotated[Words, _game("Introduction", "It opens the players' manual.", style="prose")] = ""
    parts: Annotated[
        tuple[str, ...], Meta(min_length=1, max_length=limits.CALENDAR), _game("Turns of the year")
    ] = field(default=_YEAR, name="calendar")
    turn_name: Annotated[str, _game("A turn is called")] = _TURN
    first_year: Annotated[int, Meta(ge=0, le=limits.YEAR), _game("First year")] = 1
    first_turn: Annotated[
        str,
        Meta(max_length=limits.NAME_LENGTH),
        _game("First turn", "To start in mid-year, name one of its turns."),
    ] = ""
    notes: Annotated[
        dict[str, Prose], Entries, _game("Your own sections", "They close the manual.", noun="section")
    ] = field(default_factory=dict)

    stock_names: Annotated[Names, _figures("Stocks", "What a nation saves, spends and trades.")] = field(
        default=(), name="stocks"
    )
    ratings: Annotated[Names, _figures("Ratings", "What a nation is.")] = ()
    figures: Annotated[dict[str, Figure], _figures("Starts, limits and visibility", noun="figure")] = field(
        default_factory=dict
    )

    each_turn: Annotated[
        Changes, _formulas("Each turn", "Added to each figure in this order, before orders.", noun="figure")
    ] = field(default_factory=dict)
    each_year: Annotated[Changes, _formulas("Each year", "Added as the year ends.", noun="figure")] = field(
        default_factory=dict
    )
    formulas: Annotated[
        dict[str, Formula],
        Meta(max_length=limits.FIGURES),
        _formulas("Derived figures", "Named formulas, which other formulas can use.", noun="name"),
    ] = field(default_factory=dict, name="derived")

    items: Annotated[dict[str, Item], Entries, on_form("What can be built", section="Items", noun="item")] = (
        field(default_factory=dict)
    )
    battle: Annotated[Battle, on_form("Battles", section="Items")] = Battle()
    trait_points: Annotated[
        Whole | None, on_form("Points to spend on traits", "With none, there is no limit.", section="Traits")
    ] = None
    traits: Annotated[dict[str, Trait], Entries, on_form("Traits", section="Traits", noun="trait")] = field(
        default_factory=dict
    )
    map: Annotated[
        GeneratedMap | None,
        on_form("A generated map", "Give a seed, and one is made as the game begins.", section="Places"),
    ] = None
    places: Annotated[dict[str, PlaceRules], Entries, on_form("Places", section="Places", noun="place")] = (
        field(default_factory=dict)
    )
    terrain: Annotated[dict[str, Terrain], Entries, on_form("Terrains", section="Places", noun="terrain")] = (
        field(default_factory=dict)
    )
    land: Annotated[Land, on_form("Claims and conquest", section="Places")] = Land()
    events: Annotated[
        dict[str, EventTable], Entries, on_form("Event tables", section="Events", noun="table")
    ] = field(default_factory=dict)
    victory: Annotated[Victory, on_form("How the game ends", section="Victory")] = Victory()
    orders: Annotated[OrderTable, on_form("Orders of your own", section="Orders", noun="order")] = field(
        default_factory=dict
    )
    sample: Annotated[Sample, on_form("The sample nation", section="Sample")] = Sample()

    books: Books = Books(open=False)
    transfers: Transfers = _EVERY_STOCK
    rule: dict[str, Rule] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.transfers is _EVERY_STOCK:
            force_setattr(self, "transfers", Transfers(sendable=self.stock_names))

    @classmethod
    def calendar_in(cls, text: str) -> Calendar:
        return _calendar(text)

    @property
    def stocks(self) -> Mapping[str, tuple[str, ...]]:
        return {name: tuple(map(label, self.figure(name).was)) for name in self.stock_names}

    @property
    def opening_turn(self) -> Turn:
        part = named(self.first_turn, self.parts) or self.parts[0]
        return calendar_of(self.parts, self.turn_name).turn(self.first_year, self.parts.index(part))

    @cached_property
    def former_names(self) -> dict[str, str]:
        """Today's name of each figure that has been renamed, by the key of each name that it had."""
        today = {path.partition(".")[2]: self.figure(path) for path in self.paths.values()}
        return {field_key(old): name for name, terms in today.items() for old in terms.was}

    def called_now(self, name: str) -> str:
        return self.former_names.get(field_key(name), name)

    def renamed_since(self, earlier: "Rules") -> dict[str, str]:
        """The new path of each figure that has another name, but is of the same kind, by its old path."""
        paths = {old: self.path_of(self.called_now(old.partition(".")[2])) for old in earlier.paths.values()}
        return {
            old: new
            for old, new in paths.items()
            if new and new != old and new.partition(".")[0] == old.partition(".")[0]
        }

    def changes_from(self, earlier: Self) -> tuple[Amendment, ...]:
        from turnwright.systems.homebrew.reports.changes import amendments

        return tuple(amendments(earlier, self))

    @property
    def derived(self) -> tuple[str, ...]:
        """Items that fight are counted from the forces."""
        fighters = (f"items.{name}" for name, item in self.items.items() if item.mob)
        return (*(f"derived.{name}" for name in self.formulas), *fighters)

    @property
    def battles_decided_by(self) -> Literal["gm", "doctrine", "formula"]:
        return self.battle.decided_by

    @cached_property
    def map_rules(self) -> MapRules:
        return MapRules(self.land, self.terrain)

    @cached_property
    def written_chart(self) -> Chart:
        return geography.written_chart(self)

    @property
    def generated_map(self) -> GeneratedMap | None:
        return self.map

    @property
    def custom_orders(self) -> OrderTable:
        return self.orders

    @cached_property
    def figure_paths(self) -> dict[str, str]:
        return {path.partition(".")[2]: path for path in self.group("stock", "ratings", "secret", "derived")}

    def path_of(self, name: str) -> str | None:
        return self.paths.get(field_key(name))

    def seen_by(self, path: str) -> Visibility:
        return "public" if self.is_public(path) else self.figure(path).visibility

    @property
    def item_names(self) -> list[str]:
        return list(self.items)

    @property
    def building_names(self) -> list[str]:
        return [name for name, item in self.items.items() if item.per_place]

    @property
    def granted_traits(self) -> list[str]:
        return list(self.traits)

    def function_fault(self, reference: Reference) -> str | None:
        from turnwright.systems.homebrew.faults import function_in_order

        return function_in_order(reference, self)

    def paragraph(self, rule: str) -> Rule | None:
        """Each setting is a rule of its own."""
        return Rule(origin="source", text="", settings=(rule,))

    def faults(self) -> Iterator[Fault]:
        from turnwright.systems.homebrew.faults import faults

        yield from super().faults()
        yield from faults(self)

    def doubts(self) -> Iterator[Fault]:
        from turnwright.systems.homebrew.faults import doubts

        return doubts(self)

    def check_follows(self, earlier: Self, has_powers: bool) -> None:
        if (self.parts, self.turn_name) != (earlier.parts, earlier.turn_name):
            raise Refusal("a game keeps the calendar of the rulebook that it began with")
        if not has_powers:
            return
        for table in ("items", "traits", "places"):
            if gone := [name for name in getattr(earlier, table) if name not in getattr(self, table)]:
                raise Refusal(f"{gone[0]} is in play, so it must stay among the {table}, by that name")
        kept = {*self.paths.values(), *self.renamed_since(earlier)}
        if lost := [path for path in earlier.paths.values() if path not in kept]:
            raise Refusal(
                f"{label(lost[0])} is in play, so it must stay the kind of figure that it is; "
                "if it has a new name, list the old one under that figure's `was`"
            )
        for name, item in earlier.items.items():
            if bool(item.mob) != bool(self.items[name].mob):
                raise Refusal(f"whether {name} fights cannot change in play; add another item")
            if item.per_place and not self.items[name].per_place:
                raise Refusal(f"{name} is in play as a building, so it must stay one")

    @cached_property
    def paths(self) -> dict[str, str]:
        """Each figure's path in `show`, by the key of its name. `secret` holds the GM's own ratings."""
        paths = {field_key(name): f"derived.{name}" for name in self.formulas}
        for name in self.ratings:
            group = "secret" if self.figure(name).visibility == "gm" else "ratings"
            paths[field_key(name)] = f"{group}.{name}"
        return paths | {field_key(name): f"stock.{name}" for name in self.stock_names}

    def path(self, name: str) -> str:
        return self.paths[field_key(name)]

    def group(self, *groups: str) -> list[str]:
        """The paths of the figures under some headings."""
        return [path for group in groups for path in self.paths.values() if path.startswith(f"{group}.")]

    def figure(self, name: str) -> Figure:
        """The terms of a figure, given by its name or its path."""
        return self._terms.get(field_key(name.rpartition(".")[2]), _PLAIN)

    def is_public(self, name: str) -> bool:
        visibility = self.figure(name).visibility
        return visibility == "public" or (self.books.open and visibility != "gm")

    @cached_property
    def compared(self) -> list[str]:
        """The paths of the figures that `RANK` or `WORLD` reads, or a check of an order's target."""
        from turnwright.systems.homebrew.faults import compared_figures

        return compared_figures(self)

    def behind(self, formula: Formula) -> list[str]:
        """The derived figures that a formula needs, each after those that it needs itself."""
        order: dict[str, None] = {}
        for name in self.derived_in(formula):
            order |= dict.fromkeys([*self._behind(name), name])
        return list(order)

    def derived_in(self, formula: Formula) -> list[str]:
        paths = (self.paths.get(field_key(r.name), "") for r in formula.references if not r.function)
        return [path.removeprefix("derived.") for path in paths if path.startswith("derived.")]

    def _behind(self, name: str) -> list[str]:
        if name not in self._needs:
            self._needs[name] = self.behind(self.formulas[name])
        return self._needs[name]

    @cached_property
    def _needs(self) -> dict[str, list[str]]:
        return {}

    @cached_property
    def _terms(self) -> dict[str, Figure]:
        return {field_key(name): figure for name, figure in self.figures.items()}


_PLAIN = Figure()


def named(text: str, known: Iterable[str]) -> str | None:
    """The name that a rulebook means, where a space, a hyphen and an underscore are alike."""
    wanted = field_key(text)
    return next((name for name in known if field_key(name) == wanted), None)


@lru_cache(maxsize=32)
def _calendar(text: str) -> Calendar:
    """Read apart from the rest, so that a game's history can be followed whatever its rules come to."""
    data = {field_key(key): value for key, value in toml.Document(text).data.items()}
    return calendar_of(tuple(data.get("calendar", _YEAR)), data.get("turn_name", _TURN))


def calendar_of(parts: tuple[str, ...], noun: str) -> Calendar:
    return Calendar(parts, noun, tuple((f"{noun} {part}",) for part in parts if part.isdigit()))
