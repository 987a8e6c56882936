"""The lines that a power might write, found from the forms of its orders and their arguments' choices."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from turnwright.campaign.map.claims import Claim, claimable
from turnwright.common.problems import Refusal
from turnwright.orders.forms import Argument, Form, expand
from turnwright.orders.grammar import ArgumentType, Order
from turnwright.processors.arguments import all_powers
from turnwright.processors.context import AnyContext

_AMOUNTS = ("1", "10", "100", "1000")
_MOST_FOUND = 400  # of one kind of order
_MOST_TRIED = 40  # of one kind of order, in one turn


def moves(power: str, view: AnyContext) -> list[str]:
    """Lines that can be read, though they may yet be refused. None has free text or names another power."""
    found: list[str] = []
    for kind in view.orders.grammar.kinds:
        if not getattr(kind, "clerical", False):
            barest = expand(kind.forms[0])[-1]
            lines = _lines(kind, barest, {}, {"power": power}, view)
            found += _share_of_turn(list(islice(lines, _MOST_FOUND)), view)
    return found


def _share_of_turn(lines: list[str], view: AnyContext) -> list[str]:
    """Where there are too many to try at once, each has its chance in some turn."""
    shares = max(1, -(-len(lines) // _MOST_TRIED))
    return lines[view.calendar.ordinal(view.turn) % shares :: shares]


def _lines(
    kind: type[Order], form: Form, texts: Mapping[str, str], found: Mapping[str, Any], view: AnyContext
) -> Iterator[str]:
    grammar = view.orders.grammar
    arguments = (form.arguments[index] for index in grammar.reading_order(form))
    blank = next((argument for argument in arguments if argument.field not in texts), None)
    if blank is None:
        yield form.fill(texts)
        return
    argument_type = grammar.argument_types[blank.type]
    options = (
        claimable(found["power"], view) if kind is Claim else _options(blank, argument_type, found, view)
    )
    for text in options:
        with suppress(Refusal):
            value = argument_type.read(text, view, found)
            yield from _lines(kind, form, {**texts, blank.field: text}, {**found, blank.field: value}, view)


def _options(
    blank: Argument, argument_type: ArgumentType[Any], found: Mapping[str, Any], view: AnyContext
) -> Sequence[str]:
    if argument_type.open or argument_type.choices is all_powers or blank.type == "rival":
        return ()
    if choices := list(argument_type.choices(view, found)):
        return choices
    if blank.type == "count":
        return _AMOUNTS[:1]  # more are had by giving the order again
    return [amount for amount in _AMOUNTS if view.orders.grammar.has_shape(blank.type, amount)]
