"""A rulebook's formulas, worked out for one nation."""

import math
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from turnwright.campaign.deals.state import deals_of
from turnwright.campaign.diplomacy.state import enemies_of, relations_of
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.state import holdings_of, owners_of
from turnwright.common.dice_pools import Pool
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import exact, figure, total
from turnwright.common.problems import Refusal
from turnwright.common.structs import field_key
from turnwright.common.toml_writing import as_key
from turnwright.common.wording import counted, label
from turnwright.events.base import GM, PUBLIC, Event, Step, audience_of
from turnwright.events.orders import Flagged, Warned
from turnwright.events.rolls import Throw
from turnwright.formulas import Formula, Reference, Undefined, Worked, work_out
from turnwright.formulas.evaluation import rounded, value_of
from turnwright.formulas.linearity import is_linear_in
from turnwright.formulas.tokens import COMPARING
from turnwright.processors.dice import throw_pool
from turnwright.projections.settings import Path
from turnwright.systems.homebrew.census import counted_beside
from turnwright.systems.homebrew.events import DiceThrown, DiceThrownInSecret
from turnwright.systems.homebrew.rulebook import named
from turnwright.systems.homebrew.state import HomeView, Realm, count_of, effective, holds, is_foreseen

_MOST_SHOWN = 5  # places whose working a sum over many of them keeps


class Sum(Frozen):
    """A formula's value, with its working: first its own line, then those of the derived figures in it."""

    value: Decimal
    steps: tuple[Step, ...]
    filled: str = ""

    def __str__(self) -> str:
        return self.steps[0].text


@dataclass(frozen=True)
class Site:
    """The place that a formula is about."""

    place: str
    distance: int = 0  # of a claim to it
    own_dice: bool = False  # the rule's dice are rolled afresh for it
    # In a battle there: what each function of battles gives, by its name and the item that it names, if any.
    battle: Mapping[tuple[str, str], Decimal] = field(default_factory=dict)


@dataclass
class _Scope:
    realm: Realm
    view: HomeView
    purpose: str
    more_items: Mapping[str, int] = field(default_factory=dict)
    audience: str = GM  # whose dice it rolls
    site: Site | None = None
    averaged: Sequence[str] = ()  # the places whose average stands for the place in question
    uses: dict[str, Decimal] = field(default_factory=dict)
    throws: list[Throw] = field(default_factory=list)
    guessed: bool = False
    derived: dict[str, Worked | Undefined] = field(default_factory=dict)

    def total(self, formula: Formula, rule: Path) -> Sum:
        rules = self.view.rules
        for name in rules.behind(formula):
            try:
                self.derived[name] = work_out(rules.formulas[name], self)
            except Undefined as fault:  # which matters only if the formula comes to need it
                self.derived[name] = fault.with_traceback(None)
        worked = work_out(formula, self)
        behind = (
            Step(as_key(("derived", name)), f"{label(name)}: {each}")
            for name, each in reversed(self.derived.items())
            if isinstance(each, Worked)
        )
        return Sum(worked.value, (Step(as_key(rule), str(worked), self.uses), *behind), worked.filled)

    def total_over(self, places: Sequence[str], formula: Formula, rule: Path) -> Sum:
        """Unless there are dice, places whose figures are alike are worked out once."""
        if len(places) > _MOST_SHOWN and is_linear_in("PLACE", formula):
            return self._total_by_average(places, formula, rule)
        read = [self.figure_by_place(each.name) for each in formula.references if each.function == "PLACE"]
        alike: dict[object, list[str]] = {}
        for place in places:
            kind = place if formula.rolls else tuple([values.get(place, 0) for values in read])
            alike.setdefault(kind, []).append(place)
        amounts: list[Decimal] = []
        steps: list[Step] = []
        for first, *others in alike.values():
            self.site = Site(first, own_dice=True)
            if len(steps) < _MOST_SHOWN:
                each = self.total(formula, rule)
                where = f"{first} and {len(others):,} like it, each" if others else first
                steps.append(Step(as_key(rule), f"{where}: {each}", self.uses))
                amounts.append(each.value * (len(others) + 1))
            else:
                amounts.append(value_of(formula, self) * (len(others) + 1))
        value = total(amounts)
        return Sum(
            value, (*steps, Step(as_key(rule), f"{counted(len(places), 'place')} give {figure(value)}"))
        )

    def _total_by_average(self, places: Sequence[str], formula: Formula, rule: Path) -> Sum:
        self.averaged = places
        average = self.total(formula, rule)
        value = rounded(work_out(formula, self).unrounded * len(places))
        steps = [f"the average place: {average}", f"{counted(len(places), 'place')} give {figure(value)}"]
        return Sum(value, tuple(Step(as_key(rule), text, self.uses) for text in steps))

    def value(self, reference: Reference) -> Decimal | Worked:
        if reference.function in ("PLACE", "TOTAL"):
            return self._of_places(reference)
        if reference.function in COMPARING:
            return self._compared(reference)
        if self.site and (reference.function, field_key(reference.name)) in self.site.battle:
            return self.site.battle[reference.function, field_key(reference.name)]
        return Decimal(self._asked(reference)) if reference.function else self._figure(reference.name)

    def roll(self, number: int, pool: Pool) -> int:
        if is_foreseen(self.view):
            self.guessed = True
            return math.floor(pool.average)
        where = f" at {self.site.place}" if self.site and self.site.own_dice else ""
        self.throws.append(
            throw_pool(self.view, self.audience, f"{self.purpose}{where}, roll {number}", pool)
        )
        return pool.total(self.throws[-1].faces)

    def _figure(self, name: str) -> Decimal | Worked:
        path = self.view.rules.path(name)
        group, _, name = path.partition(".")
        if group == "derived":
            if isinstance(worked := self.derived[name], Undefined):
                raise worked
            return worked
        value = effective(self.realm, path, self.view)
        self.uses[path] = exact(value)
        return value

    def _compared(self, reference: Reference) -> Decimal:
        own, others = counted_beside(self.realm, self.view.rules.path(reference.name), self.view.world)
        if reference.function == "WORLD":
            return total([own, *others])
        return Decimal(1 + sum(other > own for other in others))

    def _of_places(self, reference: Reference) -> Decimal | Worked:
        values = self.figure_by_place(reference.name)
        if reference.function == "TOTAL":
            return total(values.get(place, 0) for place in holdings_of(self.view.world, self.realm.name))
        if self.averaged:
            mean = Fraction(total([values.get(place, 0) for place in self.averaged])) / len(self.averaged)
            return Worked(reference.name, "", rounded(mean), mean)
        return Decimal(values.get(self.site.place, 0) if self.site else 0)

    def figure_by_place(self, name: str) -> Mapping[str, Decimal | int]:
        """A figure of the map, or else how many of a building the nation has in each place."""
        chart, items = chart_of(self.view), self.view.rules.items
        if values := chart.figures.get(field_key(name)):
            return values
        if (item := named(name, items)) and items[item].per_place:
            return {place: built.get(item, 0) for place, built in self.realm.buildings.items()}
        if chart.layout.places:
            raise Undefined(f"no place on the map has a figure {name}")
        return {}

    def _asked(self, reference: Reference) -> int:
        realm, view, calendar = self.realm, self.view, self.view.calendar
        part = calendar.ordinal(view.turn) % len(calendar.parts)
        match reference.function:
            case "COUNT":
                item = named(reference.name, view.rules.items) or ""
                count = count_of(realm, item, view.rules) + self.more_items.get(item, 0)
                self.uses[f"items.{item}"] = Decimal(count)
                return count
            case "HAS":
                return bool(named(reference.name, realm.traits))
            case "OWNS":
                return holds(realm, reference.name, view)
            case "DURING":
                return bool(named(reference.name, [calendar.parts[part]]))
            case "PLACES":
                return len(holdings_of(view.world, realm.name))
            case "DISTANCE":
                return self.site.distance if self.site else 0
            case "WARS" | "ALLIES" | "DEALS" | "NEIGHBOURS":
                return _ties(reference.function, realm, view)
            case "YEAR":
                return calendar.year(view.turn)
        return part + 1


def _ties(function: str, realm: Realm, view: HomeView) -> int:
    """How many ties of one kind a nation has with others."""
    match function:
        case "WARS":
            return len(enemies_of(view.world, realm.name))
        case "ALLIES":
            relations = relations_of(view.world, realm.name).items()
            return sum(kind == "alliance" and view.world.roster[other] for other, kind in relations)
        case "DEALS":
            return sum(bool(each.struck) for each in deals_of(realm).values())
    return len(_neighbours(realm.name, view))


def _neighbours(nation: str, view: HomeView) -> set[str]:
    """Those whose land borders a nation's. A state on the map that no one plays counts too."""
    borders, owners = chart_of(view).layout.neighbours, owners_of(view.world)
    near = {
        owners.get(other) for place in holdings_of(view.world, nation) for other in borders.get(place, ())
    }
    return {owner for owner in near if owner and owner != nation and view.world.roster.get(owner, True)}


def evaluate_rule(
    formula: Formula,
    rule: Path,
    realm: Realm,
    view: HomeView,
    more_items: Mapping[str, int] | None = None,
    site: Site | None = None,
) -> Sum:
    """A formula that has no dice, or a refusal if it has no value. `COUNT` includes any `more_items`."""
    try:
        return _Scope(realm, view, "", more_items=more_items or {}, site=site).total(formula, rule)
    except Undefined as fault:
        raise Refusal(f"{_failure(formula, rule, fault)}; ask the GM") from None


def value_for(formula: Formula, realm: Realm, view: HomeView, site: Site | None = None) -> Decimal:
    """The value of a formula that has no dice, or else `Undefined`."""
    return _Scope(realm, view, "", site=site).total(formula, ("derived",)).value


def resolve(
    formula: Formula,
    rule: Path,
    realm: Realm,
    view: HomeView,
    *,
    secret: bool = False,
    dice_of: str = "",
    site: Site | None = None,
    places: Sequence[str] = (),
) -> Generator[Event, None, Sum | None]:
    """A formula of the turn, which must go on: one with no value does nothing, and the GM is told.

    Its dice are keyed by the nation and the rule, unless `dice_of` names all who share them.
    With `places`, it is worked out for each of them, and added up.
    """
    if not (formula.references or formula.rolls or places):
        with suppress(Undefined):
            return _constant(formula, rule)
    told = PUBLIC if dice_of else audience_of(realm.name)
    scope = _Scope(
        realm, view, f"{dice_of or realm.name}: {as_key(rule)}", audience=GM if secret else told, site=site
    )
    result = None
    try:
        result = scope.total_over(places, formula, rule) if places else scope.total(formula, rule)
    except Undefined as fault:
        message = f"{_failure(formula, rule, fault)}, so it did nothing."
        yield Flagged(f"{realm.name}: {message}") if secret else Warned(realm.name, message, for_gm=True)
    if throws := tuple(scope.throws):
        yield DiceThrownInSecret(throws) if secret else DiceThrown(realm.name, throws)
    if scope.guessed:
        yield Warned(realm.name, f"{as_key(rule)} waits on the dice, and is counted here with average rolls.")
    return result


class _NoScope:
    def value(self, reference: Reference) -> Decimal:
        raise AssertionError("a constant names no figure")

    def roll(self, number: int, pool: Pool) -> int:
        raise AssertionError("a constant has no dice")


@lru_cache(maxsize=4096)
def _constant(formula: Formula, rule: Path) -> Sum:
    """Most limits, yields and upkeep are plain numbers, and ask nothing of any scope."""
    worked = work_out(formula, _NoScope())
    return Sum(worked.value, (Step(as_key(rule), str(worked), {}),), worked.filled)


def _failure(formula: Formula, rule: Path, fault: Undefined) -> str:
    return f"{as_key(rule)}, {formula}, has no value because {fault}"
