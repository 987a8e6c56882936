"""Changing a nation's figures by the rulebook's formulas, and holding them within their limits."""

from collections.abc import Generator, Sequence
from decimal import Decimal

from msgspec.structs import replace

from turnwright.common import limits
from turnwright.common.numbers import ZERO, Number, exact, figure
from turnwright.common.problems import Refusal
from turnwright.common.toml_writing import as_key
from turnwright.common.wording import label
from turnwright.events.base import Event, Step
from turnwright.events.figures import SecretChanged
from turnwright.processors.accounts import change, change_to, opening, pay
from turnwright.processors.context import Events
from turnwright.projections.settings import Path
from turnwright.systems.homebrew.entries import Changes
from turnwright.systems.homebrew.events import TraitGained
from turnwright.systems.homebrew.processors.evaluation import Site, Sum, evaluate_rule, resolve
from turnwright.systems.homebrew.state import HomeContext, HomeView, Realm, count_of, held, is_foreseen

Price = dict[str, Sum]  # by stock, for one of something


def add(realm: Realm, path: str, by: Number, memo: str, context: HomeContext, *working: Step) -> Events:
    before = held(realm, path, context)
    if abs(after := before + by) > limits.AMOUNT:
        after = Decimal(limits.AMOUNT).copy_sign(after)
        working = (*working, Step("limits", f"no figure passes {limits.AMOUNT:,}"))
    if not path.startswith("secret."):
        yield from change(realm, path, after - before, memo, *working)
    elif after != before:
        yield SecretChanged(realm.name, path, exact(after - before), exact(after), memo, working=working)


def apply(
    changes: Changes,
    rule: Path,
    memo: str,
    realm: Realm,
    context: HomeContext,
    times: int = 1,
    occasion: str = "",
    site: Site | None = None,
    places: Sequence[str] = (),
) -> Generator[Event, None, dict[str, Decimal]]:
    """Add each formula to its figure, in order, and give back what the nation can see of that.

    An `occasion` gives other dice to a rule that applies more than once in a turn. `site` and `places` are
    as for `resolve`.
    """
    seen = {}
    for name, formula in changes.items():
        path = context.rules.path(name)
        if (secret := path.startswith("secret.")) and is_foreseen(context):
            continue
        dice_of = f"{realm.name}, {occasion}" if occasion else ""
        if each := (
            yield from resolve(
                formula,
                (*rule, name),
                realm,
                context,
                secret=secret,
                dice_of=dice_of,
                site=site,
                places=places,
            )
        ):
            before = held(realm, path, context)
            yield from add(realm, path, each.value * times, memo, context, *multiplied(each, times))
            if not path.startswith("stock."):
                yield from hold(realm, path, context)
            if not secret and realm[path] != before:
                seen[path] = realm[path] - before
    return seen


def multiplied(each: Sum, times: int) -> tuple[Step, ...]:
    product = f"{figure(times)} × {figure(each.value)} = {figure(each.value * times)}"
    return each.steps if times == 1 else (*each.steps, Step(each.steps[0].rule, product))


def price_of(changes: Changes, rule: Path, realm: Realm, view: HomeView, site: Site | None = None) -> Price:
    """What something costs now, which is never below 0."""
    sums = {
        name: evaluate_rule(formula, (*rule, name), realm, view, site=site)
        for name, formula in changes.items()
    }
    return {view.rules.path(name).partition(".")[2]: each for name, each in sums.items() if each.value > 0}


def amounts(price: Price, times: int = 1) -> dict[str, Decimal]:
    return {stock: exact(each.value * times) for stock, each in price.items()}


def pay_for(realm: Realm, price: Price, memo: str, times: int = 1) -> Events:
    """Pay in full or refuse, with each stock's own working."""
    for stock, payment in zip(price, pay(realm, amounts(price, times), memo), strict=True):
        yield replace(payment, working=multiplied(price[stock], times))


def hold(realm: Realm, path: str, context: HomeContext) -> Events:
    terms, name = context.rules.figure(path), path.partition(".")[2]
    for key, bound, side, pick in (("max", terms.max, "Above", min), ("min", terms.min, "Below", max)):
        rule, secret = ("figures", name, key), path.startswith("secret.")
        if bound and (limit := (yield from resolve(bound, rule, realm, context, secret=secret))):
            value = held(realm, path, context)
            if excess := value - pick(value, limit.value):
                memo = f"{side} the limit on {label(path)}"
                yield from add(realm, path, -excess, memo, context, *limit.steps)


def check_limits(realm: Realm, path: str, value: Decimal, view: HomeView) -> None:
    terms, name = view.rules.figure(path), path.partition(".")[2]
    for key, bound, sign, words in (("min", terms.min, -1, "least"), ("max", terms.max, 1, "most")):
        if (
            bound
            and (value - (limit := evaluate_rule(bound, ("figures", name, key), realm, view).value)) * sign
            > 0
        ):
            raise Refusal(f"it must be at {words} {figure(limit)}, not {figure(value)}")


def hold_stocks(realm: Realm, context: HomeContext) -> Events:
    """Bring stocks within their limits. It waits for the turn's end, so that a surplus can be spent."""
    for path in context.rules.group("stock"):
        yield from hold(realm, path, context)


def gain_trait(realm: Realm, trait: str, context: HomeContext) -> Events:
    yield TraitGained(realm.name, trait)
    yield from apply(context.rules.traits[trait].gives, ("traits", trait, "gives"), trait, realm, context)


def recompute_derived(realm: Realm, context: HomeContext) -> Events:
    """Add any figure that is new to the rules, keep ratings within limits, and record derived figures."""
    rules = context.rules
    for path in rules.group("stock", "ratings"):
        if path not in realm.figures:
            yield opening(realm.name, path, rules.figure(path).start)
    for path in rules.group("ratings") if is_foreseen(context) else rules.group("ratings", "secret"):
        yield from hold(realm, path, context)
    for item in rules.items:
        if rules.items[item].kept:
            yield from _record(realm, f"items.{item}", count_of(realm, item, rules), "Counted in the forces")
    for name, formula in rules.formulas.items():
        try:
            worked = evaluate_rule(formula, ("derived", name), realm, context)
        except Refusal as fault:
            worked = Sum(ZERO, (Step(as_key(("derived", name)), f"shown as 0: {fault}"),))
        yield from _record(realm, f"derived.{name}", worked.value, "Worked out", *worked.steps)


def recompute_for_next_turn(realm: Realm, context: HomeContext) -> Events:
    """These figures are read while the next turn is open, so those that follow the calendar look ahead."""
    world = replace(context.world, turn=context.calendar.add(context.turn, 1))
    return recompute_derived(realm, context.engine.context(replace(context.state, world=world)))


def _record(realm: Realm, path: str, value: Number, memo: str, *working: Step) -> Events:
    if path in realm.figures:
        yield from change_to(realm, path, value, memo, *working)
    else:
        yield opening(realm.name, path, value, *working)
