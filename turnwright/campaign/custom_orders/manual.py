"""The orders that a GM has defined, in the players' manual."""

from collections.abc import Iterator

from turnwright.campaign.custom_orders.figures import rules_of
from turnwright.campaign.custom_orders.rules import OrderResult, OrderRules, custom_orders_in
from turnwright.campaign.custom_orders.wording import lasting, pattern_of
from turnwright.common.wording import label, listed
from turnwright.orders.forms import usage
from turnwright.projections.view import AnyView
from turnwright.reports.amounts import amounts
from turnwright.reports.model import Block, Facts, Paragraph, Section, Table, without_empty_columns

_HOW_THEY_WORK = (
    "You pay for these when you give them. All are then settled at once, on the figures as they stood before "
    "any of them. A target sees its figures change, but not who changed them, unless the result says so. "
    "In a formula, `target.` before a figure's name means the target's."
)
_TABLES = {
    "gives": "you get {changes}",
    "target_gives": "the target gets {changes}",
    "modifies": "you have {changes}, {term}",
    "target_modifies": "the target has {changes}, {term}",
    "items": "your items change by {changes}",
    "target_items": "the target's items change by {changes}",
    "place_gives": "the place gets {changes}",
}


def own_orders(view: AnyView) -> Section:
    """It is empty in a game that has none."""
    blocks: list[Block] = [_order(name, order, view) for name, order in custom_orders_in(view.rules).items()]
    return Section("This game's own orders", [Paragraph(_HOW_THEY_WORK), *blocks] if blocks else [])


def _order(name: str, order: OrderRules, view: AnyView) -> Section:
    rules, noun = rules_of(view), view.calendar.noun
    roll = order.roll.text if order.roll else ""
    if order.roll and rules.is_hidden(order.roll, order):
        roll += "; only the GM sees it, and you learn the result"
    facts = [
        ("Write", usage(pattern_of(order.form))),
        ("Cost", amounts(order.cost) or "nothing"),
        ("Only when", order.when and (order.when_text or order.when)),
        (f"Most in a {noun}", order.limit),
        ("Roll", roll),
    ]
    rows = [
        [result.in_words if order.roll else "", outcome, "; ".join(_effects(result, noun))]
        for outcome, result in order.results.items()
    ]
    return Section(
        name,
        [
            *([Paragraph(order.text)] if order.text else []),
            Facts([(title, str(fact)) for title, fact in facts if fact]),
            without_empty_columns(Table(["Roll", "Result", "Effect"], rows)),
        ],
    )


def _effects(result: OrderResult, noun: str) -> Iterator[str]:
    term = lasting(result, noun)
    for table, changes in result.tables.items():
        if changes:
            yield _TABLES[table].format(changes=amounts(changes, signs=True), term=term)
    effects = [
        (result.grants, f"you gain {listed(result.grants)}"),
        (result.ends, f"it ends your {listed(result.ends)}"),
        (result.place == "taken", "you take the place"),
        (result.place == "freed", "the target loses the place, which anyone may then claim"),
        (result.reveals, f"you learn its {listed(map(label, result.reveals))}"),
        (result.is_traced, f"{'everyone' if result.public else 'the target'} learns that it was you"),
        (result.judged, "the GM decides what follows"),
    ]
    yield from (text for applies, text in effects if applies)
