"""Event tables, rolled on the turn's committed dice."""

import math
from collections.abc import Generator

from turnwright.common.numbers import signed
from turnwright.common.wording import label, listed
from turnwright.events.base import Event
from turnwright.events.orders import Flagged
from turnwright.formulas import Formula
from turnwright.processors.context import Events
from turnwright.systems.homebrew.events import Befell, BefellInPublic
from turnwright.systems.homebrew.processors.evaluation import Sum, resolve
from turnwright.systems.homebrew.processors.figures import apply, gain_trait
from turnwright.systems.homebrew.rulebook import Rules, named
from turnwright.systems.homebrew.state import HomeContext, Realm


def roll_events(realm: Realm, context: HomeContext) -> Events:
    for name, events in context.rules.events.items():
        if events.when:
            test = yield from _rolled(name, "when", events.when, realm, context)
            if not (test and test.value):
                continue
        if roll := (yield from _rolled(name, "roll", events.roll, realm, context)):
            for outcome, result in events.results.items():
                if result.covers(math.floor(roll.value)):
                    yield from _befall(name, outcome, roll, realm, context)


def _rolled(
    name: str, key: str, formula: Formula, realm: Realm, context: HomeContext
) -> Generator[Event, None, Sum | None]:
    dice_of = "all nations" if context.rules.events[name].shared else ""
    secret = _reads_a_secret(formula, context.rules)
    return resolve(formula, ("events", name, key), realm, context, secret=secret, dice_of=dice_of)


def _befall(name: str, outcome: str, roll: Sum, realm: Realm, context: HomeContext) -> Events:
    events, rules = context.rules.events[name], context.rules
    result, rule = events.results[outcome], ("events", name, "results", outcome, "gives")
    seen = yield from apply(result.gives, rule, f"{name}: {outcome}", realm, context)
    effects = listed(f"{signed(by)} {label(path)}" for path, by in seen.items())
    shown = not _reads_a_secret(events.roll, rules)
    notes = "; ".join(filter(None, [f"rolled {roll}" if shown else "", effects]))
    working = roll.steps if shown else ()
    yield Befell(realm.name, name, outcome, result.text, notes and f"({notes})", working=working)
    for trait in filter(None, (named(each, rules.traits) for each in result.grants)):
        if trait not in realm.traits:
            yield from gain_trait(realm, trait, context)
    if events.visibility == "public":
        yield BefellInPublic(realm.name, name, outcome)
    if result.judged:
        yield Flagged(f"{realm.name} rolled {outcome} on {name}, with {roll}. {result.text}".strip())


def _reads_a_secret(formula: Formula, rules: Rules) -> bool:
    figures = (reference.name for reference in formula.references if not reference.function)
    return any(rules.path(name).startswith("secret.") for name in figures)
