"""The orders that a power might give, found from their forms and their arguments' choices."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import Any, TypeVar

from turnwright.campaign.computer.drafts import Draft, Move
from turnwright.campaign.custom_orders.orders import CustomOrder
from turnwright.campaign.deals.answers import DealAnswer
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.claims import Claim, claimable
from turnwright.campaign.map.colours import ChooseColour
from turnwright.campaign.map.paths import rings
from turnwright.campaign.map.state import holdings_of
from turnwright.campaign.orders_phase import Pass
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.orders.forms import Argument, Form, expand
from turnwright.orders.grammar import Order
from turnwright.processors.arguments import all_powers

T = TypeVar("T")

_GOLDEN_RATIO = 0.618034
_LARGEST_FIRST_SIZE = 100
_SIZES = tuple(digit * 10**zeros for zeros in range(9) for digit in (1, 2, 5))
_MOST_FOUND = 200  # of one kind of order
_OWN_PLACES = 2
_NO_MOVES = (DealAnswer, ChooseColour, Pass)


class Option(Frozen):
    """One order in each size that the power could give, from the smallest. Most have only one."""

    sizes: Iterator[Move]  # found as they are asked for
    smallest: Move
    is_counted: bool  # its size is a count of things, each as good as the last, and not an amount


def options(draft: Draft, targets: Sequence[str], most: int) -> list[Option]:
    """Every kind of order has its share of `most`. Where there are more, each has its chance in some turn."""
    turn = draft.view.calendar.ordinal(draft.view.turn)
    by_kind = [
        _Search(kind, draft, targets, turn).options()
        for kind in _rotated(list(draft.view.orders.grammar.kinds), turn)
        if not (getattr(kind, "clerical", False) or issubclass(kind, _NO_MOVES))
    ]
    return list(islice(filter(None, chain.from_iterable(zip_longest(*by_kind))), most))


def _rotated(items: Sequence[T], turn: int) -> list[T]:
    """Steps of the golden ratio spread the starting points evenly, whatever the number of items."""
    first = int(turn * _GOLDEN_RATIO % 1 * len(items))
    return [*items[first:], *items[:first]]


class _Search:
    """Fills in the barest form of one kind of order. None has free text, and only a GM's own has a target."""

    def __init__(self, kind: type[Order], draft: Draft, targets: Sequence[str], turn: int) -> None:
        self._kind, self._draft, self._targets, self._turn = kind, draft, targets, turn
        self._grammar = draft.view.orders.grammar
        self._form: Form = expand(kind.forms[0])[-1]
        self._arguments = [self._form.arguments[index] for index in self._grammar.reading_order(self._form)]

    def options(self) -> Iterator[Option]:
        is_counted = any(argument.type == "count" for argument in self._arguments)
        for move in islice(self._filled({}, {"power": self._draft.power}), _MOST_FOUND):
            sizes = self._allowed(move, is_counted)
            if smallest := next(sizes, None):
                yield Option(chain([smallest], sizes), smallest, is_counted)

    def _allowed(self, first: Move, is_counted: bool) -> Iterator[Move]:
        """An amount may be too small as well as too large, and a count only too large."""
        has_begun = is_counted
        for size in _SIZES if any(map(self._is_number, self._arguments)) else [1]:
            move = first if size == 1 else self._resized(first, size)
            if move and self._draft.allows(move):
                has_begun = True
                yield move
            elif has_begun or size >= _LARGEST_FIRST_SIZE:
                return

    def _resized(self, move: Move, size: int) -> Move | None:
        texts = {**move.texts, **{each.field: str(size) for each in self._arguments if self._is_number(each)}}
        found: dict[str, Any] = {"power": self._draft.power}
        try:
            for argument in self._arguments:
                found[argument.field] = self._read(argument, texts[argument.field], found)
        except Refusal:
            return None
        return Move(self._kind(**found), self._form, texts)

    def _filled(self, texts: Mapping[str, str], found: Mapping[str, Any]) -> Iterator[Move]:
        if len(texts) == len(self._arguments):
            yield Move(self._kind(**found), self._form, texts)
            return
        blank = self._arguments[len(texts)]
        for text in _rotated(self._choices(blank, found), self._turn):
            with suppress(Refusal):
                value = self._read(blank, text, found)
                yield from self._filled({**texts, blank.field: text}, {**found, blank.field: value})

    def _read(self, argument: Argument, text: str, found: Mapping[str, Any]) -> object:
        return self._grammar.argument_types[argument.type].read(text, self._draft.view, found)

    def _choices(self, blank: Argument, found: Mapping[str, Any]) -> Sequence[str]:
        argument_type = self._grammar.argument_types[blank.type]
        if self._kind is Claim:
            return claimable(self._draft.power, self._draft.view)
        is_custom = issubclass(self._kind, CustomOrder)
        if blank.type == "rival":
            return self._targets if is_custom else ()
        if blank.type == "land":
            return self._places_near() if is_custom else self._own_places()
        if argument_type.open or argument_type.choices is all_powers:
            return ()
        return ["1"] if self._is_number(blank) else list(argument_type.choices(self._draft.view, found))

    def _own_places(self) -> list[str]:
        """A few, which change from turn to turn."""
        return _rotated(list(holdings_of(self._draft.view.world, self._draft.power)), self._turn)[
            :_OWN_PLACES
        ]

    def _places_near(self) -> list[str]:
        layout = chart_of(self._draft.view).layout
        near = rings(holdings_of(self._draft.view.world, self._draft.power), layout)
        by_distance = dict.fromkeys(chain((place for ring in near for place in sorted(ring)), layout.places))
        return list(islice(by_distance, _MOST_FOUND))

    def _is_number(self, argument: Argument) -> bool:
        return argument.type in ("count", "amount", "number")
