"""The words of a formula, in the spellings of Excel, Google Sheets and LibreOffice."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from turnwright.common import limits, names, unicode
from turnwright.common.dice_pools import POOL
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.formulas.functions import OTHER_NAMES

# Functions that ask about the game. Those of the first kind take a name, and the others nothing.
NAMING = {
    "FIGHTING": "item",
    "COUNT": "item",
    "HAS": "trait",
    "OWNS": "place",
    "DURING": "turn of the year",
    "PLACE": "figure",
    "TOTAL": "figure",
    "RANK": "figure",
    "WORLD": "figure",
}
ASKING = (
    "YEAR",
    "TURN",
    "PLACES",
    "WARS",
    "ALLIES",
    "DEALS",
    "NEIGHBOURS",
    "DISTANCE",
    "AT_WAR",
    "ALLIED",
    "TROOPS",
    "DEFENDING",
    "STRENGTH",
    "ENEMY",
    "WON",
)
COMPARING = ("RANK", "WORLD")  # these read a figure of every nation

_SIGNS = str.maketrans("×÷", "*/")
_SYNONYMS = {"==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">=", "**": "^"}
_FILE_PREFIX = regex(r"^(?:_XLFN|COM\.MICROSOFT)\.")  # how a workbook's file marks newer functions
_WORD = r"[^\W\d]\w*+"
_TOKEN = rf"""
    (?P<dice> {POOL} )
  | (?P<number> (?: [0-9]++(?:POINT[0-9]++)? | \.[0-9]++ ) (?:e[-+]?[0-9]++)? )
  | (?P<naming> (?:{"|".join(NAMING)}) \s*+ \( (?>(?:[^()]++|\([^()]*+\))*) \) )
  | (?P<function> {_WORD} (?:\.{_WORD}){{0,3}} \s*+ \( )
  | (?P<cell> \$[a-z]{{1,3}}\$?[0-9]++ | [a-z]{{1,3}}\$[0-9]++ | [a-z]{{1,3}}[0-9]*+:[a-z]{{1,3}}[0-9]*+ )
  | (?P<column> (?:{_WORD})? \[@ (?: \[ [^\[\]]++ \] | [^\[\]]++ ) \] )
  | (?P<name> (?:target\.)? {_WORD} (?>(?:\ ++\w++(?!\s*+\())*) | \[ [^\[\]]++ \] )
  | (?P<text> "[^"]*+" )
  | (?P<sign> <> | [<>=!]= | \*\* | [-+*/^%()<>=,;≠≤≥{{}}|\\] )
  | (?P<stray> \S )
"""
_WITH_POINTS, _WITH_COMMAS = (
    regex(_TOKEN.replace("POINT", point), re.VERBOSE | re.IGNORECASE) for point in (r"\.", "[.,]")
)


class Token(NamedTuple):
    kind: str
    text: str
    span: tuple[int, int]


def tidied(text: str) -> str:
    """A formula without what a spreadsheet or a word processor puts around it."""
    text = " ".join(names.plain(text).translate(_SIGNS).split())
    if text.startswith("{=") and text.endswith("}"):
        text = text[1:-1]
    return text.removeprefix("of:").removeprefix("=").strip()


def has_semicolons(text: str) -> bool:
    """Where they part a function's arguments, as in much of Europe, a comma is a decimal point."""
    return ";" in re.sub(r"\{[^{}]*+(?:\}|$)", "", text)


def tokens_of(text: str) -> Iterator[Token]:
    for found in (_WITH_COMMAS if has_semicolons(text) else _WITH_POINTS).finditer(unicode.masked(text)):
        typed = text[found.start() : found.end()]
        yield Token(found.lastgroup or "", _SYNONYMS.get(typed, typed), found.span())
    yield Token("end", "", (len(text), len(text)))


def function_name(opening: Token) -> str:
    name = _FILE_PREFIX.sub("", opening.text[:-1].strip().upper())
    return OTHER_NAMES.get(name, name)


def number_of(token: Token) -> Fraction:
    digits, _, exponent = token.text.replace(",", ".").lower().partition("e")
    if len(exponent.lstrip("+-0")) > 2:
        raise Refusal(f"{names.quoted(token.text)} has an exponent past the limit of 99")
    number = Fraction(Decimal(digits)) * Fraction(10) ** int(exponent or 0)
    if number > limits.AMOUNT:
        raise Refusal(f"{names.quoted(token.text)} is past the limit of {limits.AMOUNT:,}", code="over_limit")
    return number
