"""Which order a line means, once what people write after an order is allowed for."""

import re
from contextlib import suppress
from functools import cached_property
from itertools import islice

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.orders.clauses import read_clauses
from turnwright.orders.endings import ends_as_a_sentence, spellings, unstopped, written_price
from turnwright.orders.forms import Tangled
from turnwright.orders.grammar import LineReader, Reading, Unreadable, Wanted
from turnwright.processors.prices import stock_meant
from turnwright.processors.table import AnyTable, OrderBook
from turnwright.projections.state import Power

_BETWEEN_ORDERS = re.compile(r"[,;.] (?:and |then )*| (?:and|then) ", re.IGNORECASE)
_REMARK = re.compile(r" (\([^()]*\)|//.*|- .*)$")


def read_order(text: str, book: OrderBook, table: AnyTable, **given: str) -> tuple[Reading, str]:
    """The order that a line means, and the spelling of the line that gave it."""
    faults, reader = {}, LineReader(book.grammar, table, given)
    priced = not book.grammar.has_verb(text, lambda kind: not kind.priced)
    price = None if priced else written_price(text)
    for spelling in dict.fromkeys([_likeliest(text, table, given.get("power"), priced), *spellings(text)]):
        if price and spelling == price.order:
            continue
        try:
            reading = reader.read(spelling)
        except Tangled:
            raise
        except Refusal as fault:
            faults[spelling] = fault
        else:
            if reading.has_open_text and not re.search('[:"“]', text):  # a new name would swallow the rest
                _check_one_order(text, book)
            return reading, spelling
    _check_one_order(text, book)
    _check_no_remark(text, reader, given)
    shortest_first = [faults[spelling] for spelling in sorted(faults, key=len)]
    raise next((fault for fault in shortest_first if not isinstance(fault, Unreadable)), faults[text])


class OrderLine:
    """A line of a power's orders. Judging it asks many times what it means, and it is read only once."""

    def __init__(self, text: str, power: Power, table: AnyTable) -> None:
        self.power, self.table = power, table
        self.clauses = read_clauses(text, table.engine.orders.grammar)

    def read(self) -> tuple[Reading, str]:
        """As `read_order` read it when this was first asked."""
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

    @cached_property
    def _outcome(self) -> tuple[Reading, str] | Refusal:
        try:
            return self._read(self.clauses.order)
        except Refusal as refusal:
            return refusal

    def _read(self, text: str) -> tuple[Reading, str]:
        return read_order(text, self.table.engine.orders, self.table, power=self.power.name)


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


def names_in_use(table: AnyTable, power: str | None) -> list[str]:
    """The names that a power may write, or with no power those that the GM may."""
    owners = table.state.powers.values() if power is None else [table[power]]
    return [*table.world.public_names(), *(name for owner in owners for name in owner.own_names())]


def _likeliest(text: str, table: AnyTable, power: str | None, priced: bool) -> str:
    """A new name would swallow a closing stop or a price. Free text, after a colon, keeps both."""
    price = written_price(text)
    if ":" in text:
        return text
    if priced and price and all(stock_meant(unit, table) for _, unit in price.items):
        shorter = price.order
    elif ends_as_a_sentence(text):
        shorter = unstopped(text)
    else:
        return text
    ends_in_a_name = names.key(text).endswith(tuple(map(names.key, names_in_use(table, power))))
    return text if ends_in_a_name else shorter


def _check_one_order(text: str, book: OrderBook) -> None:
    for found in islice(_BETWEEN_ORDERS.finditer(text), 2):
        if looks_like(text[found.end() :], book) and looks_like(text[: found.start()], book):
            raise Refusal("this line holds more than one order: give each a line of its own")


def _check_no_remark(text: str, reader: LineReader[AnyTable], given: dict[str, str]) -> None:
    if found := _REMARK.search(unstopped(text)):
        try:
            reader.read(text[: found.start()])
        except Refusal:
            return
        advice = "a remark begins with #" if given else "a reason follows a colon"
        raise Refusal(f"{names.quoted(found[1])} is no part of the order: {advice}")
