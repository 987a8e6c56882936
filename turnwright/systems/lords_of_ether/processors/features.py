"""What a power's advantages, disadvantages and traits do, and which of them go together."""

import math
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations

from turnwright.common import limits, names
from turnwright.common.numbers import Number, exact, figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, listed
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.events import Held
from turnwright.systems.lords_of_ether.orders import gm
from turnwright.systems.lords_of_ether.rulebook import (
    CATALOGUES,
    MAGIC,
    MEMBERS,
    Effect,
    Feature,
    Kind,
    Rules,
    Scaled,
)
from turnwright.systems.lords_of_ether.state import LordsContext, Realm

RULINGS = Orders()


def held(realm: Realm, rules: Rules) -> list[tuple[Held, Feature]]:
    features = rules.features
    return [(each, features[each.name]) for each in realm.features]


def granting(realm: Realm, rules: Rules, effect: Effect) -> str | None:
    """The name of the feature that has this effect on the power, if any does."""
    return next((each.name for each, feature in held(realm, rules) if effect in feature.effects), None)


def require(realm: Realm, rules: Rules, effect: Effect, what: str) -> None:
    if not granting(realm, rules, effect):
        sources = (name for name, feature in rules.features.items() if effect in feature.effects)
        raise Refusal(f"only a power with {listed(sources, 'or')} can {what}")


def factors(realm: Realm, rules: Rules, of: Scaled) -> dict[str, Decimal]:
    return {each.name: feature.factors[of] for each, feature in held(realm, rules) if of in feature.factors}


def scaled(value: Number, by: Mapping[str, Decimal]) -> Decimal:
    return exact(math.prod(by.values(), start=Decimal(value)))


def in_words(by: Mapping[str, Decimal]) -> str:
    return "".join(f" × {figure(factor)} for {why}" for why, factor in by.items())


def is_inept(realm: Realm, rules: Rules, *categories: str) -> bool:
    return any(
        "inept" in feature.effects and each.choice in categories for each, feature in held(realm, rules)
    )


def ceiling(realm: Realm, rules: Rules, category: str) -> tuple[int, str]:
    """The most points that a category may have, and the feature to blame if that is less than usual."""
    own = [
        (points, each.name)
        for each, feature in held(realm, rules)
        for side, points in feature.ceilings.items()
        if (side == "magic") == (category in MAGIC)
    ]
    return min([(rules.advancement.most, ""), *own])


def catalogue_of(name: str, rules: Rules) -> str:
    return next(catalogue for catalogue in CATALOGUES if name in rules.catalogue(catalogue))


def faults(features: Sequence[Held], kind: Kind, rules: Rules) -> Iterator[tuple[Held, str]]:
    """What is wrong with having these together, each fault with the feature to blame."""
    known, having = rules.features, {each.name for each in features}
    for each in features:
        feature = known[each.name]
        if feature.only not in (None, kind):
            yield each, f"{each.name} is only for a {feature.only}"
        elif kind == "transtellar" and feature.needs and feature.needs not in having:
            yield each, f"{each.name} needs the trait {feature.needs}"
    for first, second in combinations(features, 2):
        if clash := _clash(first, second, known[first.name], known[second.name]):
            yield second, clash
    traits = [each for each in features if each.name in rules.traits]
    if len(traits) > rules.start.traits:
        yield (
            traits[-1],
            f"a transtellar has at most {counted(rules.start.traits, 'trait')}, not {len(traits)}",
        )


def _clash(first: Held, second: Held, one: Feature, other: Feature) -> str:
    if first.name == second.name and names.key(first.choice) == names.key(second.choice):
        return f"{second} is there twice"
    if one.group and one.group == other.group:
        return f"{first} and {second} cannot go together, as a power has one {one.group}"
    if first.name in other.excludes or second.name in one.excludes:
        return f"{first} and {second} cannot go together"
    if one.bonus_as and other.bonus_as and first.choice == second.choice:
        return f"{first} and {second} change the same bonus: name another of {listed(MEMBERS)} in brackets"
    if clash := _moot(first, one, second, other) or _moot(second, other, first, one):
        return clash
    return ""


def _moot(flaw: Held, its: Feature, bar: Held, theirs: Feature) -> str:
    barred = theirs.ceilings.get("magic" if flaw.choice in MAGIC else "technology") == 0
    return f"{flaw} cannot go with {bar}, which leaves it none" if "inept" in its.effects and barred else ""


@RULINGS.on
def grant(order: gm.Grant, context: LordsContext) -> Outcome:
    realm, rules = context[order.power], context.rules
    _check_change(realm, [*realm.features, order.feature], rules)
    yield events.FeatureChanged(realm.name, order.feature, gained=True)
    return Receipt(rules.features[order.feature.name].text + _caveat(order.feature, rules))


@RULINGS.on
def revoke(order: gm.Revoke, context: LordsContext) -> Outcome:
    realm, wanted = context[order.power], order.feature
    named = [each for each in realm.features if each.name == wanted.name]
    meant = [
        each for each in named if not wanted.choice or names.key(each.choice) == names.key(wanted.choice)
    ]
    if len(meant) != 1:
        has = f"has {listed(map(str, named))}: say which" if named else f"does not have {wanted.name}"
        raise Refusal(f"{realm.name} {has}")
    _check_change(realm, [each for each in realm.features if each != meant[0]], context.rules)
    yield events.FeatureChanged(realm.name, meant[0], gained=False)
    return Receipt(_caveat(meant[0], context.rules).strip())


def _check_change(realm: Realm, features: Sequence[Held], rules: Rules) -> None:
    """A house rule may have made faults already, which are no bar to another change."""
    if len(features) > max(limits.FEATURES, len(realm.features)):
        raise Refusal(
            f"a power may have at most {limits.FEATURES} advantages, disadvantages and traits",
            code="over_limit",
        )
    old = {fault for _, fault in faults(realm.features, realm.kind, rules)}
    if new := [fault for _, fault in faults(features, realm.kind, rules) if fault not in old]:
        raise Refusal(*new)


def _caveat(each: Held, rules: Rules) -> str:
    feature = rules.features[each.name]
    opens = feature.gift or feature.ceilings or feature.fusion_points or "inept" in feature.effects
    return (
        " Its figures stay as they are: `adjust` changes them."
        if opens or "population" in feature.factors
        else ""
    )
