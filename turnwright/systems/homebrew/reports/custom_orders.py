"""The orders that a GM has defined, in the players' manual."""

from collections.abc import Iterator

from turnwright.campaign.custom_orders.rules import OrderResult, OrderRules
from turnwright.campaign.custom_orders.wording import lasting, pattern_of
from turnwright.common.wording import label, listed
from turnwright.orders.forms import usage
from turnwright.reports.model import Block, Facts, Paragraph, Section, Table, without_empty_columns
from turnwright.systems.homebrew.reports.wording import amounts
from turnwright.systems.homebrew.rulebook import Rules

_TABLES = {
    "gives": "you get {changes}",
    "target_gives": "the target gets {changes}",
    "modifies": "you have {changes}, {term}",
    "target_modifies": "the target has {changes}, {term}",
    "items": "your items change by {changes}",
    "target_items": "the target's items change by {changes}",
    "place_gives": "the place gets {changes}",
}


def custom_orders(rules: Rules) -> Iterator[Block]:
    if rules.orders:
        yield Paragraph(
            "You pay for these when you give them. All are then settled at once, on the figures as they "
            "stood before any of them. A target sees its figures change, but not who changed them."
        )
    yield from (_order(name, order, rules) for name, order in rules.orders.items())


def _order(name: str, order: OrderRules, rules: Rules) -> Section:
    roll = order.roll.text if order.roll else ""
    if order.roll and rules.is_hidden(order.roll, order):
        roll += "; only the GM sees it, and you learn the result"
    facts = [
        ("Write", usage(pattern_of(order.form))),
        ("Cost", amounts(order.cost) or "nothing"),
        ("Only when", order.when),
        (f"Most in a {rules.turn_name}", order.limit),
        ("Roll", roll),
    ]
    rows = [
        [result.in_words if order.roll else "", outcome, "; ".join(_effects(result, rules))]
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


def _effects(result: OrderResult, rules: Rules) -> Iterator[str]:
    term = lasting(result, rules.turn_name)
    for table, changes in result.tables.items():
        if changes:
            yield _TABLES[table].format(changes=amounts(dict(changes), signs=True), term=term)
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
