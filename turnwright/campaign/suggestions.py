"""Lines that a player may put in place of one that was refused. Each has been tried, and would run."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from turnwright.campaign.actions.filing import Act
from turnwright.campaign.conditions import unmet
from turnwright.campaign.economy.transfers import Send
from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.power_names import AmbiguousName
from turnwright.common.problems import Refusal
from turnwright.events.orders import Verdict
from turnwright.orders.clauses import read_clauses
from turnwright.orders.counts import COUNT, UnitsOrBatches
from turnwright.orders.doubts import EVERY_TURN, InDoubt
from turnwright.orders.endings import unstopped
from turnwright.orders.grammar import Unreadable
from turnwright.orders.line_reader import Ambiguous
from turnwright.processors.bargains import IN_RETURN
from turnwright.processors.context import AnyContext
from turnwright.processors.reading import BETWEEN_ORDERS, OrderLine, OrderReader, begins_like
from turnwright.projections.state import Power

_MOST_TRIED = 6
_LONGEST_LINE = 300  # a longer line gets no suggestions
_STANDING_FIRST = regex(r"(?:every|each) (?:turn|quarter|month|season),? (?=\w)", re.IGNORECASE)
_STANDING_LAST = regex(rf",? {EVERY_TURN}$", re.IGNORECASE)
_IF_FIRST = regex(r"(if [^:]*?[<>=≥≤] ?\S+?)(?:,? then|,) (.+)", re.IGNORECASE)
_IF_LAST = regex(r"([^:]+?),? (if [^:]*[<>=≥≤][^:]*)", re.IGNORECASE)


def refused(text: str, why: Refusal, power: Power, context: AnyContext, line: OrderLine | None) -> Verdict:
    """The verdict on a refused line. `line` is None if even its clauses could not be read."""
    adviser = _Adviser(power, context, line)
    suggestions = adviser.suggestions(text, why) if len(text) <= _LONGEST_LINE else ()
    message = str(why)
    if isinstance(why, InDoubt) and len(suggestions) == 1:
        message = f"{message.partition(': ')[0]}: write `{suggestions[0]}`"
    as_action = "" if suggestions else adviser.as_action(text)
    return Verdict("refused", text, message, suggestions=suggestions, as_action=as_action)


class _Adviser:
    def __init__(self, power: Power, context: AnyContext, line: OrderLine | None) -> None:
        self._power, self._context, self._line, self._book = power, context, line, context.orders
        self._reader = line.reader if line else OrderReader(self._book, context, {"power": power.name})

    def suggestions(self, text: str, why: Refusal) -> tuple[str, ...]:
        tried = islice(dict.fromkeys(self._candidates(text, why)), _MOST_TRIED)
        return tuple(each for each in tried if all(map(self._would_run, each.split("\n"))))

    def as_action(self, text: str) -> str:
        """Only a line that was not read as an order, and was not meant to stand, may go to the GM instead."""
        if Act not in self._book.handlers or re.search(r"(?i)\[/?action|^(?:every|each) ", text):
            return ""
        if begins_like(text, self._book, lambda kind: issubclass(kind, Act)):
            return ""
        with suppress(Refusal):
            if self._line and self._line.read():
                return ""
        return f"[action]{text}[/action]"

    def _candidates(self, text: str, why: Refusal) -> Iterator[str]:
        yield from _with_clauses_in_place(unstopped(text))
        if self._line is None:
            return
        before, _, after = text.partition(self._line.clauses.order)
        for order in self._orders(self._line, why):
            yield "\n".join(before + each for each in order.split("\n")) + after

    def _orders(self, line: OrderLine, why: Refusal) -> Iterator[str]:
        order = line.clauses.order
        if isinstance(why, UnitsOrBatches):
            echo = line.read()[0].echo
            yield from (echo.replace(" batches of ", " units of ", 1), echo)
        elif isinstance(why, Ambiguous):
            yield from why.lines
        elif isinstance(why, AmbiguousName):
            yield from (_replaced(order, why.text, power) for power in why.powers)
        elif isinstance(why, InDoubt):
            yield from self._as_offer(order)
        elif several := self._one_to_a_line(order):
            yield several
        elif corrected := _corrected(order, why):
            try:
                self._reader.read(corrected)
            except Refusal as second:
                corrected = _corrected(corrected, second) or corrected
            yield corrected

    def _as_offer(self, order: str) -> Iterator[str]:
        gift, *wanted = IN_RETURN.split(unstopped(order), maxsplit=1)
        with suppress(Refusal):
            if wanted and isinstance((reading := self._reader.read(gift)[0]).order, Send):
                goods = reading.echo.removeprefix("send ")
                yield self._reader.read(f"offer {goods} for {wanted[0].removesuffix(')')}")[0].echo

    def _one_to_a_line(self, order: str) -> str | None:
        """`build 2 Mills and 3 Barges` as two lines, of which the second borrows the verb of the first."""
        first, *others = BETWEEN_ORDERS.split(unstopped(self._book.grammar.plainly(order)))
        if not 0 < len(others) < _MOST_TRIED or ":" in order:
            return None
        lines = [first]
        for part in others:
            if begins_like(part, self._book):
                lines.append(part)
            elif re.match(rf"{COUNT} ", part, re.IGNORECASE):
                lines.append(f"{lines[-1].partition(' ')[0]} {part}")
            else:
                return None
        return "\n".join(lines)

    def _would_run(self, text: str) -> bool:
        """Whether a line would be accepted now. Its first event is never applied, so nothing changes."""
        try:
            clauses = read_clauses(text, self._book.grammar)
            unmet(clauses.conditions, self._power, self._context)
            next(self._book.carry_out(self._reader.read(clauses.order)[0].order, self._context), None)
        except Refusal:
            return False
        return True


def _with_clauses_in_place(text: str) -> Iterator[str]:
    if found := _STANDING_FIRST.match(text):
        yield f"every turn: {text[found.end() :]}"
    elif found := _STANDING_LAST.search(text):
        yield f"every turn: {text[: found.start()]}"
    elif found := _IF_FIRST.fullmatch(text):
        yield f"{found[1]}: {found[2]}"
    elif found := _IF_LAST.fullmatch(text):
        yield f"{found[2]}: {found[1]}"


def _corrected(order: str, why: Refusal) -> str | None:
    correction = why.correction if isinstance(why, Unreadable | names.UnknownName) else None
    return _replaced(order, *correction) if correction else None


def _replaced(order: str, typed: str, meant: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(typed)}(?!\w)", lambda _: meant, order, count=1)
