"""Which order a line means, once what people write after an order is allowed for."""

import re
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice

from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.orders.clauses import read_clauses
from turnwright.orders.doubts import doubt_in, doubt_in_name
from turnwright.orders.endings import ends_as_a_sentence, spellings, unhurried, unstopped, written_price
from turnwright.orders.forms import Tangled, next_colon
from turnwright.orders.grammar import Unreadable, Wanted
from turnwright.orders.line_reader import Ambiguous, LineReader, Reading
from turnwright.orders.openings import after_a_subject, verb_of
from turnwright.processors.bargains import check_asks_nothing, check_no_bargain, concerns_another
from turnwright.processors.context import AnyContext
from turnwright.processors.order_book import OrderBook
from turnwright.processors.prices import check_is_price, stock_meant
from turnwright.projections.state import Power

BETWEEN_ORDERS = regex(r"[,;.] (?:and |then )*| (?:and|then) ", re.IGNORECASE)

_LONGEST_SUBJECT = 8  # in words
_MOST_NAMES = 20  # of known names that are masked in a line before it is searched for doubtful words
_REMARK = regex(r" (\([^()]*\)|//.*|- .*)$")


def read_order(text: str, book: OrderBook, context: AnyContext, **given: str) -> tuple[Reading, str]:
    """The order that a line means, and the spelling of the line that gave it."""
    return OrderReader(book, context, given).read(text)


class OrderReader:
    """Reads a line, and any corrections suggested for it, under one limit on the work done."""

    def __init__(self, book: OrderBook, context: AnyContext, given: dict[str, str]) -> None:
        self._book, self._context, self._power = book, context, given.get("power")
        self._reader = LineReader(book.grammar, context, given)

    def read(self, typed: str) -> tuple[Reading, str]:
        text = self._without_subject(typed)
        reading, spelling = self._first_sound_spelling(text)
        if reading.has_open_text and not re.search('[:"“]', text):  # a new name would swallow the rest
            _check_one_order(text, self._book)
        self._check_new_names(reading, is_sentence=verb_of(typed) not in self._book.grammar.verbs)
        price = written_price(text)
        if price and spelling == price.order and self._power:
            check_is_price(price, self._context)
            check_no_bargain(reading.order, price, self._context)
        return reading, typed.removesuffix(text.removeprefix(spelling))

    def _first_sound_spelling(self, text: str) -> tuple[Reading, str]:
        faults = {}
        priced = not self._book.grammar.has_verb(text, lambda kind: not kind.priced)
        price = None if priced else written_price(text)
        for spelling in dict.fromkeys([self._likeliest(text, priced), *spellings(text)]):
            if price and spelling == price.order:
                continue
            try:
                return self._reader.read(spelling), spelling
            except Tangled:
                raise
            except Refusal as fault:
                faults[spelling] = fault.with_traceback(None)
        shortest_first = [faults[spelling] for spelling in sorted(faults, key=len)]
        nearest = next((fault for fault in shortest_first if not isinstance(fault, Unreadable)), faults[text])
        if not isinstance(nearest, Ambiguous):
            self._check_no_doubt(text, priced)
            _check_one_order(text, self._book)
            self._check_no_remark(text)
        raise nearest

    def _without_subject(self, text: str) -> str:
        """A power may speak of itself by name, as in `Valdor builds 2 Mills`."""
        grammar = self._book.grammar
        if self._power and not grammar.has_verb(text, bool):
            power_names = self._context.power_names(self._power)
            for gap in islice(re.finditer(" ", text), _LONGEST_SUBJECT):
                order = after_a_subject(text[gap.end() :], grammar.verbs)
                if order and power_names.matching(text[: gap.start()]) == (self._power,):
                    return order
        return text

    def _likeliest(self, text: str, priced: bool) -> str:
        """The spelling to try first: without a closing stop or price, which a new name would swallow.

        Free text, after a colon, keeps both.
        """
        price = written_price(text)
        if ":" in self._book.grammar.plainly(text):
            return text
        if priced and price and all(stock_meant(unit, self._context) for _, unit in price.items):
            shorter = price.order
        elif priced and unhurried(text) != text:
            shorter = unhurried(text)
        elif ends_as_a_sentence(text):
            shorter = unstopped(text)
        else:
            return text
        return text if names.key(text).endswith(tuple(map(names.key, self._names))) else shorter

    @cached_property
    def _names(self) -> list[str]:
        return names_in_use(self._context, self._power)

    def _check_new_names(self, reading: Reading, is_sentence: bool) -> None:
        for argument_type, name in reading.new_names:
            doubt = doubt_in_name(name, is_place=argument_type == "place", in_a_sentence=is_sentence)
            if doubt and not names.find(name, self._names):
                raise doubt

    def _check_no_doubt(self, text: str, priced: bool) -> None:
        """Refuse an unread line for its `if` or `maybe`, since a spelling hint would mislead."""
        order = self._book.grammar.plainly(text)
        order = order[: next_colon(order)]
        for name in names.within(names.key(order), self._names)[:_MOST_NAMES]:
            order = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "name", order, flags=re.IGNORECASE)
        has_verb = partial(self._book.grammar.has_verb, text)
        if (
            self._power
            and priced
            and has_verb(bool)
            and not has_verb(lambda kind: not concerns_another(kind))
        ):
            check_asks_nothing(order)
        if doubt := doubt_in(order, has_terms=not (priced and self._power)):
            raise doubt

    def _check_no_remark(self, text: str) -> None:
        if found := _REMARK.search(unstopped(text)):
            try:
                self._reader.read(text[: found.start()])
            except Refusal:
                return
            advice = "a remark begins with #" if self._power else "a reason follows a colon"
            raise Refusal(f"{names.quoted(found[1])} is no part of the order: {advice}")


class OrderLine:
    """A line of a power's orders, which is parsed once however often its meaning is asked for."""

    def __init__(self, text: str, power: Power, context: AnyContext) -> None:
        self.power, self.context = power, context
        self.book = context.orders
        self.clauses = read_clauses(text, self.book.grammar)
        self.reader = OrderReader(self.book, context, {"power": power.name})
        self._outcome: tuple[Reading, str] | Refusal | None = None

    def read(self) -> tuple[Reading, str]:
        """What `read_order` gave for the line when this was first called."""
        if self._outcome is None:
            try:
                self._outcome = self.reader.read(self.clauses.order)
            except Refusal as refusal:
                self._outcome = refusal.with_traceback(None)
        if isinstance(self._outcome, Refusal):
            raise self._outcome
        return self._outcome

    @cached_property
    def usual_spelling(self) -> str:
        """The line as it is echoed, if that reads back as the same order, or else as it was typed."""
        text = self.clauses.order
        with suppress(Refusal):
            reading, _ = self.read()
            if reading.echo != text and self._read(reading.echo)[0].order == reading.order:
                text = reading.echo
        return self.clauses.around(text)

    def _read(self, text: str) -> tuple[Reading, str]:
        return read_order(text, self.book, self.context, power=self.power.name)


def begins_like(line: str, book: OrderBook, wanted: Wanted = bool) -> bool:
    """Whether a line has the verb of a wanted kind of order, which is quick to tell."""
    try:
        return book.grammar.has_verb(book.bare(line), wanted)
    except Refusal:
        return False


def looks_like(line: str, book: OrderBook, wanted: Wanted = bool) -> bool:
    """Whether a line has the shape of an order of a wanted kind, whether or not its names exist."""
    try:
        return begins_like(line, book, wanted) and book.grammar.fits(spellings(book.bare(line)), wanted)
    except Refusal:
        return False


def names_in_use(context: AnyContext, power: str | None) -> list[str]:
    """The names that a power may write, or with no power those that the GM may."""
    owners = context.state.powers.values() if power is None else [context[power]]
    return [*context.world.public_names(), *(name for owner in owners for name in owner.own_names())]


def _check_one_order(text: str, book: OrderBook) -> None:
    for found in islice(BETWEEN_ORDERS.finditer(text), 2):
        if looks_like(text[found.end() :], book) and looks_like(text[: found.start()], book):
            raise Refusal("this line holds more than one order: give each a line of its own")
