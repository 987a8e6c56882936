"""A rulebook's formulas, worked out for one nation."""

import math
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from turnwright.campaign.diplomacy.state import enemies_of
from turnwright.common.dice_pools import Pool
from turnwright.common.numbers import exact
from turnwright.common.problems import Refusal
from turnwright.common.toml_writing import as_key
from turnwright.common.wording import label
from turnwright.events.base import GM, PUBLIC, Event, Step, audience_of
from turnwright.events.orders import Flagged, Warned
from turnwright.events.rolls import Throw
from turnwright.processors.dice import throw_pool
from turnwright.projections.settings import Path
from turnwright.systems.homebrew.events import DiceThrown, DiceThrownInSecret
from turnwright.systems.homebrew.formulas import Formula, Reference, Undefined, Worked, work_out
from turnwright.systems.homebrew.rulebook import named
from turnwright.systems.homebrew.state import HomeView, Realm, count_of, effective, is_foreseen


@dataclass(frozen=True)
class Sum:
    """A formula's value, with its working: first its own line, then those of the derived figures in it."""

    value: Decimal
    steps: tuple[Step, ...]
    filled: str = ""

    def __str__(self) -> str:
        return self.steps[0].text


@dataclass
class _Scope:
    realm: Realm
    view: HomeView
    purpose: str
    more_items: Mapping[str, int] = field(default_factory=dict)
    audience: str = GM  # whose dice it rolls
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
                self.derived[name] = fault
        worked = work_out(formula, self)
        behind = (
            Step(as_key(("derived", name)), f"{label(name)}: {each}")
            for name, each in reversed(self.derived.items())
            if isinstance(each, Worked)
        )
        return Sum(worked.value, (Step(as_key(rule), str(worked), self.uses), *behind), worked.filled)

    def value(self, reference: Reference) -> Decimal | Worked:
        return Decimal(self._asked(reference)) if reference.function else self._figure(reference.name)

    def roll(self, number: int, pool: Pool) -> int:
        if is_foreseen(self.view):
            self.guessed = True
            return math.floor(pool.average)
        self.throws.append(throw_pool(self.view, self.audience, f"{self.purpose}, roll {number}", pool))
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
                return bool(named(reference.name, view.world.holdings(realm.name)))
            case "DURING":
                return bool(named(reference.name, [calendar.parts[part]]))
            case "PLACES":
                return len(view.world.holdings(realm.name))
            case "WARS":
                return len(enemies_of(view.world, realm.name))
            case "YEAR":
                return calendar.year(view.turn)
        return part + 1


def evaluate_rule(
    formula: Formula, rule: Path, realm: Realm, view: HomeView, more_items: Mapping[str, int] | None = None
) -> Sum:
    """A formula that has no dice, or a refusal if it has no value. `COUNT` includes any `more_items`."""
    try:
        return _Scope(realm, view, "", more_items=more_items or {}).total(formula, rule)
    except Undefined as fault:
        raise Refusal(f"{_failure(formula, rule, fault)}; ask the GM") from None


def resolve(
    formula: Formula, rule: Path, realm: Realm, view: HomeView, *, secret: bool = False, dice_of: str = ""
) -> Generator[Event, None, Sum | None]:
    """A formula of the turn, which must go on: one with no value does nothing, and the GM is told.

    Its dice are keyed by the nation and the rule, unless `dice_of` names all who share them.
    """
    told = PUBLIC if dice_of else audience_of(realm.name)
    scope = _Scope(realm, view, f"{dice_of or realm.name}: {as_key(rule)}", audience=GM if secret else told)
    result = None
    try:
        result = scope.total(formula, rule)
    except Undefined as fault:
        message = f"{_failure(formula, rule, fault)}, so it did nothing."
        yield Flagged(f"{realm.name}: {message}") if secret else Warned(realm.name, message, for_gm=True)
    if throws := tuple(scope.throws):
        yield DiceThrownInSecret(throws) if secret else DiceThrown(realm.name, throws)
    if scope.guessed:
        yield Warned(realm.name, f"{as_key(rule)} waits on the dice, and is counted here with average rolls.")
    return result


def _failure(formula: Formula, rule: Path, fault: Undefined) -> str:
    return f"{as_key(rule)}, {formula}, has no value because {fault}"
