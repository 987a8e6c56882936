"""What may stand around any order: `every turn:` and `if ...:` before it, a price and a comment after."""

import operator
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from turnwright.common.frozen import Frozen
from turnwright.common.memo import memoized
from turnwright.common.names import nearest, quoted
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.orders.forms import next_colon
from turnwright.orders.grammar import Grammar
from turnwright.orders.post import uncomment

_COMPARISONS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_SYNONYMS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "≠": "!=", "<>": "!=", "==": "="}
_COMPARISON = regex("|".join(sorted([*_COMPARISONS, *_SYNONYMS], key=len, reverse=True)))
_STANDING = regex(r"(?:every|each) (?:turn|quarter|month|season) ?: ?", re.IGNORECASE)
_IF = regex(r"if ([^:#]*): ?", re.IGNORECASE)
_BEFORE_ORDER = regex(rf"(?>(?:(?:cancel |stop )?{_STANDING.pattern}|{_IF.pattern})*)", re.IGNORECASE)
_LONE_HASH = regex(r" (# .+)")
_MOST_CONDITIONS = 20


class Condition(Frozen):
    left: str
    comparison: str
    right: str

    def holds(self, left: Decimal, right: Decimal) -> bool:
        return _COMPARISONS[self.comparison](left, right)

    def __str__(self) -> str:
        return f"{self.left} {self.comparison} {self.right}"


class Clauses(Frozen):
    standing: bool
    conditions: tuple[Condition, ...]
    order: str

    def around(self, order: str) -> str:
        """The line again, without `every turn:`, with this text for its order."""
        return f"if {' and '.join(map(str, self.conditions))}: {order}" if self.conditions else order


@memoized
def read_clauses(line: str, grammar: Grammar[Any]) -> Clauses:
    standing = _STANDING.match(line)
    line = line[standing.end() :] if standing else line
    conditions: list[Condition] = []
    while found := _IF.match(line):
        conditions += map(_condition, re.split(r" and ", found[1], flags=re.IGNORECASE))
        line = line[found.end() :]
        if len(conditions) > _MOST_CONDITIONS:
            raise Refusal(f"a line may have at most {_MOST_CONDITIONS} conditions", code="over_limit")
    misspelt = re.match(r"(\w+) turn ?:", line, re.IGNORECASE)
    if re.match(r"(every|each) ", line, re.IGNORECASE) or (misspelt and nearest(misspelt[1], ["every"])):
        raise Refusal("a standing order begins with `every turn:`, once, before any condition")
    if re.match(r"if ", line, re.IGNORECASE):
        raise Refusal("a condition ends with a colon, as in `if FIGURE >= NUMBER: ORDER`")
    if not (order := without_comment(line, grammar)):
        raise Refusal("an order must follow the colon, on the same line")
    return Clauses(bool(standing), tuple(conditions), order)


def prose_start(line: str, grammar: Grammar[Any]) -> int | None:
    """Where the line's free text begins, if it has any. All from there to its end is that text."""
    before = _BEFORE_ORDER.match(line)
    assert before is not None
    order = line[before.end() :]
    colon = next_colon(order)
    if colon == len(order) or not grammar.takes_prose(order):
        return None
    has_comment = uncomment(order[:colon]) != order[:colon].strip()
    return None if has_comment else before.end() + colon + 1


def without_comment(line: str, grammar: Grammar[Any]) -> str:
    """Free text has no comments, so a `#` there is part of it."""
    return uncomment(line) if prose_start(line, grammar) is None else line.strip()


def like_a_comment(line: str, grammar: Grammar[Any]) -> str | None:
    """The end of a line's free text, if its writer may have meant that as a comment."""
    start = prose_start(line, grammar)
    found = None if start is None else _LONE_HASH.search(line[start:].strip())
    return found[1] if found else None


def _condition(text: str) -> Condition:
    sides = [side.strip() for side in _COMPARISON.split(text)]
    if len(sides) != 2 or not all(sides):
        raise Refusal(
            f"{quoted(text)} is no condition: write it as `FIGURE >= NUMBER`, and join several with `and`"
        )
    comparison = _COMPARISON.findall(text)[0]
    return Condition(sides[0], _SYNONYMS.get(comparison, comparison), sides[1])
