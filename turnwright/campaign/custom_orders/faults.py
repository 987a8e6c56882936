"""What can be wrong with the orders that a rulebook defines."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise

from turnwright.campaign.custom_orders.rules import (
    AMOUNT,
    ITEM,
    Band,
    OrderResult,
    OrderRules,
    OrdersRulebook,
    is_about_blanks,
    is_amount,
    is_item,
    of_target,
)
from turnwright.campaign.custom_orders.wording import form_faults, pattern_of, read_alike
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.structs import field_key
from turnwright.formulas import Formula, Reference
from turnwright.orders.forms import Form, expand, usage
from turnwright.orders.grammar import Order
from turnwright.projections.rulebook import Fault
from turnwright.projections.settings import Path


def order_faults(rules: OrdersRulebook) -> Iterator[Fault]:
    size = 0
    for name, order in rules.custom_orders.items():
        path = ("orders", name)
        yield from _name(path, "order")
        yield from ((((*path, "form")), fault) for fault in form_faults(order.form))
        if order.needs_target and not (order.has("target") or order.has("place")):
            yield (*path, "form"), "it has no target: add {target}, or {place} for that place's holder"
        if order.has("item") and not rules.item_names:
            yield (*path, "form"), "this game has no items to fill {item}"
        yield from _changes((*path, "cost"), order.cost, rules)
        for outcome, result in order.results.items():
            yield from _result((*path, "results", outcome), result, order, rules)
        yield from band_faults((*path, "results"), order.results)
        for where, formula in formulas_of(name, order):
            size += len(formula.text)
            yield from ((where, fault) for fault in dict.fromkeys(_formula(where, formula, order, rules)))
    if size > limits.FORMULA_TEXT:
        yield ("orders",), f"a rulebook's formulas may have at most {limits.FORMULA_TEXT:,} characters in all"


def order_doubts(rules: OrdersRulebook, built_in: Callable[[], Iterable[type[Order]]]) -> Iterator[Fault]:
    """Formulas that can be read in two ways, and forms that could be taken for another order."""
    taken: dict[str, list[tuple[Form, str]]] = {}  # by verb: each form, with its pattern

    def take(pattern: str) -> None:
        for form in expand(pattern):
            for verb in form.verbs:
                taken.setdefault(verb, []).append((form, pattern))

    if rules.custom_orders:
        for kind in built_in():
            for pattern in (*kind.forms, *kind.also):
                take(pattern)
    for name, order in rules.custom_orders.items():
        yield from ((path, doubt) for path, formula in formulas_of(name, order) for doubt in formula.doubts)
        [own] = expand(pattern_of(order.form))
        rivals = (each for verb in own.verbs for form, each in taken.get(verb, ()) if read_alike(own, form))
        if rival := next(rivals, None):
            yield (
                ("orders", name, "form"),
                f"it reads like the order `{usage(rival)}`, so give it other words",
            )
        take(pattern_of(order.form))


def formulas_of(name: str, order: OrderRules) -> Iterator[tuple[Path, Formula]]:
    path = ("orders", name)
    yield from (((*path, "cost", figure), formula) for figure, formula in order.cost.items())
    for key, formula in (("when", order.when), ("limit", order.limit), ("roll", order.roll)):
        if formula:
            yield (*path, key), formula
    for outcome, result in order.results.items():
        for key, changes in result.tables.items():
            yield from (((*path, "results", outcome, key, figure), each) for figure, each in changes.items())


def band_faults(path: Path, results: Mapping[str, Band]) -> Iterator[Fault]:
    for outcome, result in results.items():
        if result.least is not None and not result.covers(result.least):
            yield (*path, outcome), "`from` must not be above `to`"
    rising = sorted(results.items(), key=lambda pair: (pair[1].least is not None, pair[1].least))
    for (lower, low), (higher, high) in pairwise(rising):
        if low.most is None or high.least is None or high.least <= low.most:
            yield (*path, higher), f"its rolls overlap those of {lower}"


def _name(path: Path, what: str) -> Iterator[Fault]:
    try:
        names.checked(path[-1], what)
    except Refusal as refusal:
        yield path, str(refusal)


def _result(path: Path, result: OrderResult, order: OrderRules, rules: OrdersRulebook) -> Iterator[Fault]:
    yield from _name(path, "result")
    if not order.roll and (result.least, result.most) != (None, None):
        yield path, "the order has no `roll`, so leave `from` and `to` out of its result"
    yield from _changes((*path, "gives"), result.gives, rules)
    yield from _changes((*path, "target_gives"), result.target_gives, rules)
    yield from _modifiers(path, result, rules)
    yield from _items(path, result, order, rules)
    yield from _place(path, result, order, rules)
    for name in result.reveals:
        if not rules.path_of(name):
            yield (*path, "reveals"), _no_figure(name, rules)
    traits = rules.granted_traits
    for name in result.grants:
        if field_key(name) not in map(field_key, traits):
            hint = names.suggestion(name, traits)
            yield (*path, "grants"), f"there is no trait {names.quoted(name)} that an order can grant{hint}"


def _modifiers(path: Path, result: OrderResult, rules: OrdersRulebook) -> Iterator[Fault]:
    for key, changes in (("modifies", result.modifies), ("target_modifies", result.target_modifies)):
        yield from _changes((*path, key), changes, rules)
        for name in changes:
            if (rules.path_of(name) or "").startswith(("stock.", "secret.")):
                yield (
                    (*path, key, name),
                    f"only a rating that its power knows can be modified: `gives` can change {name}",
                )
    if result.turns and not (result.modifies or result.target_modifies):
        yield (*path, "turns"), "this is how long `modifies` and `target_modifies` last, and there are none"
    orders = {field_key(name): order for name, order in rules.custom_orders.items()}
    for name in result.ends:
        if not (ended := orders.get(field_key(name))):
            hint = names.suggestion(name, rules.custom_orders)
            yield (*path, "ends"), f"there is no order {names.quoted(name)}{hint}"
        elif any(each.target_modifies and not each.is_traced for each in ended.results.values()):
            yield (
                (*path, "ends"),
                f"what {name} does in secret cannot be ended: make that result `exposed` or `public`",
            )


def _items(path: Path, result: OrderResult, order: OrderRules, rules: OrdersRulebook) -> Iterator[Fault]:
    for key, changes in (("items", result.items), ("target_items", result.target_items)):
        for name in changes:
            if not (rules.item_named(name) or (name.lower() == ITEM and order.has(ITEM))):
                hint = names.suggestion(name, rules.item_names)
                yield (
                    (*path, key, name),
                    f"there is no item {names.quoted(name)} that an order can change{hint}",
                )


def _place(path: Path, result: OrderResult, order: OrderRules, rules: OrdersRulebook) -> Iterator[Fault]:
    if (result.place or result.place_gives) and not order.has("place"):
        yield (*path, "place" if result.place else "place_gives"), "the order's form has no {place}"
    for name in result.place_gives:
        if rules.item_named(name) in rules.building_names:
            yield (
                (*path, "place_gives", name),
                f"{name} is a building, which `items` and `target_items` change",
            )


def _changes(path: Path, changes: Iterable[str], rules: OrdersRulebook) -> Iterator[Fault]:
    seen = set()
    for name in changes:
        if not (figure := rules.path_of(name)):
            yield (*path, name), _no_figure(name, rules)
        elif figure in rules.derived:
            yield (*path, name), f"{name} follows from other figures, so change those"
        elif path[2:] == ("cost",) and rules.seen_by(figure) == "gm":
            yield (*path, name), f"{name} is the GM's secret, so it cannot be paid; `gives` can lower it"
        elif figure in seen:
            yield (*path, name), f"{names.quoted(name)} is already in this table"
        seen.add(figure)


def _formula(path: Path, formula: Formula, order: OrderRules, rules: OrdersRulebook) -> Iterator[str]:
    is_beforehand = path[2] in ("cost", "when", "limit")
    may_read_secrets = path[2] == "roll" or rules.changes_a_secret(path)
    if formula.rolls and is_beforehand:
        yield "this must be known beforehand, so it cannot roll dice"
    for reference in formula.references:
        name = of_target(reference) or reference.name
        if is_amount(reference, order) or is_item(reference, order):
            continue
        if is_beforehand and rules.counts_target_buildings(reference, order):
            yield f"the target's {name} is private, and a check would give it away: use it in `roll` instead"
        elif reference.function:
            yield from filter(None, [_function(reference, order, rules)])
        elif not (figure := rules.path_of(name)):
            yield "the order's form has no {amount}" if name.lower() == AMOUNT else _no_figure(name, rules)
        elif rules.seen_by(figure) == "gm" and (is_beforehand or not may_read_secrets):
            yield f"{name} is the GM's private figure, so only rolls and other secrets may use it"
        elif is_beforehand and rules.hides(reference, order):
            yield f"the target's {name} is private, and a check would give it away: use it in `roll` instead"


def _function(reference: Reference, order: OrderRules, rules: OrdersRulebook) -> str | None:
    if reference.function == "PLACE" and not order.has("place"):
        return "the order's form has no {place}"
    if reference.function == "DISTANCE" and not (order.has("place") or order.has("target")):
        return "the order's form has no {place} or {target}"
    return None if is_about_blanks(reference, order) else rules.function_fault(reference)


def _no_figure(name: str, rules: OrdersRulebook) -> str:
    return f"there is no figure {names.quoted(name)}{names.suggestion(name, rules.figure_paths)}"
