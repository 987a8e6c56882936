"""From a formula's text to its tree, or to a refusal that points at the slip."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from turnwright.common import limits, names, unicode
from turnwright.common.dice_notation import Dice, read_dice
from turnwright.common.numbers import read_number
from turnwright.common.problems import Refusal
from turnwright.systems.homebrew.formulas.functions import FUNCTIONS

# Functions that ask about the game. Those of the first kind take a name, and the others nothing.
NAMING = {"COUNT": "item", "HAS": "trait", "OWNS": "place", "DURING": "turn of the year"}
ASKING = ("YEAR", "TURN", "PLACES", "WARS")

_SIGNS = str.maketrans("×÷", "*/")
_SYNONYMS = {"==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">=", "**": "^"}
_COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
_LEVELS = (_COMPARISONS, ("+", "-"), ("*", "/"), ("^",))  # from the loosest to the tightest
_TRUTHS = {"true": 1, "false": 0}
_WORD = r"[^\W\d]\w*+"
_TOKEN = rf"""
    (?P<dice> [0-9]*+d[0-9]++(?!\w) )
  | (?P<number> [0-9]++(?:POINT[0-9]++)? | \.[0-9]++ )
  | (?P<naming> (?:{"|".join(NAMING)}) \s*+ \( (?>(?:[^()]++|\([^()]*+\))*) \) )
  | (?P<function> {_WORD} \s*+ \( )
  | (?P<name> {_WORD} (?>(?:\ ++\w++(?!\s*+\())*) | \[ [^\[\]]++ \] )
  | (?P<sign> <> | [<>=!]= | \*\* | [-+*/^%()<>=,;≠≤≥] )
  | (?P<stray> \S )
"""
_WITH_POINTS, _WITH_COMMAS = (
    re.compile(_TOKEN.replace("POINT", point), re.VERBOSE | re.IGNORECASE) for point in (r"\.", "[.,]")
)


@dataclass(frozen=True)
class Reference:
    """Something that a formula asks of the game: a figure by its name, or else a function's answer."""

    function: str
    name: str
    span: tuple[int, int]


@dataclass(frozen=True)
class Throw:
    dice: Dice
    span: tuple[int, int]


@dataclass(frozen=True)
class Call:
    function: str
    parts: "tuple[Node, ...]"
    span: tuple[int, int]


@dataclass(frozen=True)
class Chain:
    """Operators of one rank, which apply from the left. A long sum is so no deeper than a short one."""

    first: "Node"
    rest: "tuple[tuple[str, Node], ...]"


Node = Fraction | Reference | Throw | Call | Chain


class Formula:
    """A formula that can be read. Whether its names exist is for the rulebook to say."""

    def __init__(self, text: str) -> None:
        if len(text) > limits.FORMULA_LENGTH:
            raise Refusal(f"a formula has at most {limits.FORMULA_LENGTH:,} characters")
        self.text = " ".join(names.plain(text).translate(_SIGNS).split()).removeprefix("=").strip()
        parser = _Parser(self.text)
        self.tree = parser.whole()
        self.references = tuple(parser.references)
        self.rolls = tuple(sorted(parser.rolls))  # where each begins

    def __str__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and other.text == self.text

    def __hash__(self) -> int:
        return hash(self.text)


class _Token(NamedTuple):
    kind: str
    text: str
    span: tuple[int, int]


def _tokens(text: str) -> Iterator[_Token]:
    """Where semicolons part a function's arguments, as in much of Europe, a comma is a decimal point."""
    for found in (_WITH_COMMAS if ";" in text else _WITH_POINTS).finditer(unicode.masked(text)):
        typed = text[found.start() : found.end()]
        yield _Token(found.lastgroup or "", _SYNONYMS.get(typed, typed), found.span())
    yield _Token("end", "", (len(text), len(text)))


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, list(_tokens(text))[::-1]
        self.references: list[Reference] = []
        self.rolls: list[int] = []
        self.depth = 0

    def whole(self) -> Node:
        if not self.text:
            raise Refusal("the formula is empty")
        if ";" not in self.text and (found := re.search(r"(?<![\w.])\d+,0\d\d(?![\w.])", self.text)):
            raise Refusal(f"write {found[0]} with no thousands comma, since a comma parts arguments")
        tree = self._level(0)
        if self.tokens[-1].kind != "end":
            raise self._misplaced(self.tokens[-1])
        if len(self.rolls) > limits.FORMULA_DICE:
            raise Refusal(f"a formula has at most {limits.FORMULA_DICE} rolls")
        return tree

    def _take(self, *signs: str) -> _Token | None:
        return self.tokens.pop() if self.tokens[-1].text in signs else None

    def _level(self, rank: int) -> Node:
        if rank == len(_LEVELS):
            return self._signed()
        first, rest = self._level(rank + 1), []
        while sign := self._take(*_LEVELS[rank]):
            rest.append((sign.text, self._level(rank + 1)))
        if _LEVELS[rank] is _COMPARISONS and len(rest) > 1:
            raise Refusal("compare two things at a time, as in AND(0 < x, x < 5)")
        return Chain(first, tuple(rest)) if rest else first

    def _signed(self) -> Node:
        """A sign binds more tightly than a power, as in a spreadsheet: -2^2 is 4."""
        factor = Fraction(1)
        while sign := self._take("+", "-"):
            factor *= -1 if sign.text == "-" else 1
        node = self._term()
        if self._take("%"):
            factor /= 100
            if self.tokens[-1].kind in ("number", "name"):
                raise Refusal("% makes a percentage: write `10% * gold`, or `MOD(a, b)` for a remainder")
        if isinstance(node, Fraction):
            return node * factor
        return node if factor == 1 else Chain(node, (("*", factor),))

    def _term(self) -> Node:
        token = self.tokens.pop()
        match token.kind:
            case "number":
                return Fraction(read_number(re.sub(r"^\.", "0.", token.text.replace(",", "."))))
            case "dice":
                self.rolls.append(token.span[0])
                return Throw(read_dice(token.text), token.span)
            case "name" if token.text.lower() in _TRUTHS:
                return Fraction(_TRUTHS[token.text.lower()])
            case "name":
                return self._refer("", token.text.strip("[] "), token.span)
            case "naming":
                function, _, name = token.text[:-1].partition("(")
                return self._refer(function.strip().upper(), name.strip().strip('"[]'), token.span)
            case "function":
                return self._call(token)
        if token.text != "(":
            raise self._missing(token)
        parts, _ = self._inside(token)
        if len(parts) != 1:
            raise Refusal(f"brackets hold one value, with no comma, in {self._near(token)}")
        return parts[0]

    def _refer(self, function: str, name: str, span: tuple[int, int]) -> Reference:
        self.references.append(Reference(function, name, span))
        return self.references[-1]

    def _call(self, opening: _Token) -> Node:
        name = opening.text[:-1].strip().upper()
        if name not in (known := (*FUNCTIONS, *NAMING, *ASKING)):
            hint = names.suggestion(name, known, "to multiply, write *")
            raise Refusal(f"there is no function {names.quoted(opening.text[:-1].strip())}{hint}")
        parts, end = self._inside(opening)
        span = (opening.span[0], end)
        if name not in FUNCTIONS:
            if parts or name in NAMING:
                raise Refusal(f"write {name}({NAMING.get(name, '')})")
            return self._refer(name, "", span)
        usage, least, most, _ = FUNCTIONS[name]
        if not least <= len(parts) <= (most or len(parts)) or (name == "IFS" and len(parts) % 2):
            raise Refusal(f"{name} is given {len(parts)} here, and is written {usage}")
        if name == "RANDBETWEEN":
            self.rolls.append(span[0])
        return Call(name, tuple(parts), span)

    def _inside(self, opening: _Token) -> tuple[list[Node], int]:
        """What a bracket holds, and where it ends."""
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise Refusal(f"brackets may be at most {limits.FORMULA_DEPTH} deep")
        parts = [] if self.tokens[-1].text == ")" else [self._level(0)]
        while self._take(",", ";"):
            parts.append(self._level(0))
        if not (closing := self._take(")")):
            if self.tokens[-1].kind == "end":
                raise Refusal(f"a bracket is never closed, in {self._near(opening)}")
            raise self._misplaced(self.tokens[-1])
        self.depth -= 1
        return parts, closing.span[1]

    def _missing(self, token: _Token) -> Refusal:
        if token.kind == "end":
            return Refusal(f"a number or a name is missing after {self._near(token)}")
        if token.kind == "stray":
            return self._misplaced(token)
        return Refusal(f"a number or a name is missing before '{token.text}', in {self._near(token)}")

    def _misplaced(self, token: _Token) -> Refusal:
        near = self._near(token)
        if token.text == ")":
            return Refusal(f"a bracket is closed that was never opened, in {near}")
        if token.text in (",", ";"):
            return Refusal(f"'{token.text}' only parts a function's arguments, in {near}: write 1500, or 1.5")
        if token.kind in ("stray", "sign"):
            return Refusal(f"{token.text!r} has no meaning here, in {near}")
        word = token.text.partition(" ")[0].rstrip("(").upper()
        advice = f"write {FUNCTIONS[word].usage}" if word in ("AND", "OR") else "to multiply, write *"
        return Refusal(f"a sign is missing before {names.quoted(token.text)}, in {near}; {advice}")

    def _near(self, token: _Token) -> str:
        start, end = max(token.span[0] - 20, 0), token.span[1] + 20
        return names.quoted("…" * bool(start) + self.text[start:end] + "…" * (end < len(self.text)))
