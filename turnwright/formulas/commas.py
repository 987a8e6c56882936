"""Whether a comma between digits parts two arguments, or belongs to a number as in `MIN(x, 1,500)`.

Each call is read in every way that it can be. If its function can take more than one of those readings, the
formula is in doubt, unless it is written as a spreadsheet writes it and makes sense that way.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.formulas.functions import FUNCTIONS
from turnwright.formulas.tokens import Token, function_name, has_semicolons

_MOST_TRIED = 6  # commas in one call, beyond which only all or none of them are taken for thousands
_MERGING = ("MIN", "MAX", "SUM")  # nobody gives these two plain numbers where one would do
_ROUNDING = ("ROUND", "ROUNDUP", "ROUNDDOWN", "TRUNC")
_FIRST_GROUP, _LATER_GROUP = regex(r"[1-9][0-9]{0,2}"), regex(r"[0-9]{3}(?:\.[0-9]+)?")
_ROUND_THOUSANDS = regex(r"[1-9][0-9]{0,2}[.,][0-9]{2}0")  # a spreadsheet ends no decimal with 0

Reading = frozenset[int]  # the places of the commas that belong to numbers


@dataclass
class _Bracket:
    opening: int
    commas: list[int] = field(default_factory=list)
    closing: int = 0


def with_thousands(tokens: list[Token], text: str) -> tuple[list[Token], list[str]]:
    """The tokens with each number whole, and what is in doubt about them."""
    if has_semicolons(text):
        unclear = [
            each.text for each in tokens if each.kind == "number" and _ROUND_THOUSANDS.fullmatch(each.text)
        ]
        return tokens, [_thousands_or_decimal(number) for number in unclear]
    commas = _Commas(tokens, text)
    inside_numbers = {place for bracket in _brackets(tokens) for place in commas.read(bracket)}
    whole: list[Token] = []
    for place, token in enumerate(tokens):
        if place - 1 in inside_numbers:
            whole[-1] = Token("number", whole[-1].text + token.text, (whole[-1].span[0], token.span[1]))
        elif place not in inside_numbers:
            whole.append(token)
    return whole, commas.doubts


def _thousands_or_decimal(number: str) -> str:
    mark = "comma" if "," in number else "point"
    whole, decimal = re.sub("[.,]", "", number), number.rstrip("0").rstrip(".,")
    return f"the {mark} in {number} may mark thousands or decimals: write {whole} or {decimal}"


def _brackets(tokens: Sequence[Token]) -> Iterator[_Bracket]:
    """Each pair of brackets with its own commas, and last the whole formula."""
    unclosed = [_Bracket(-1)]
    for place, token in enumerate(tokens):
        if token.kind == "function" or token.text in ("(", "{"):
            unclosed.append(_Bracket(place))
        elif token.text == ",":
            unclosed[-1].commas.append(place)
        elif token.text in (")", "}") and len(unclosed) > 1:
            unclosed[-1].closing = place
            yield unclosed.pop()
    yield unclosed[0]


class _Commas:
    def __init__(self, tokens: Sequence[Token], text: str) -> None:
        self._tokens, self._text = tokens, text
        self.doubts: list[str] = []

    def read(self, bracket: _Bracket) -> Reading:
        possible = [place for place in bracket.commas if self._may_mark_thousands(place)]
        for place in filter(self._is_between_digits, bracket.commas):
            if place not in possible and self._has_leading_zero(place):
                self.doubts.append(self._advice(place))
        opening = self._tokens[bracket.opening]
        if opening.text == "{":
            return self._in_table(bracket, possible)
        if opening.kind != "function":
            return frozenset(possible)
        name = function_name(opening)
        return self._in_call(name, bracket, possible) if name in FUNCTIONS else frozenset()

    def _in_table(self, bracket: _Bracket, possible: list[int]) -> Reading:
        if possible and self._is_spaced(bracket) and not any(map(self._has_leading_zero, possible)):
            self.doubts.append(self._advice(possible[0]))
        if self._is_spaced(bracket):
            return frozenset(possible)
        if padded := [place for place in possible if self._has_leading_zero(place)]:
            raise Refusal(self._advice(padded[0]))
        return frozenset()

    def _in_call(self, name: str, bracket: _Bracket, possible: list[int]) -> Reading:
        counts = FUNCTIONS[name].counts
        fitting = [each for each in self._readings(possible) if len(bracket.commas) + 1 - len(each) in counts]
        sensible = [each for each in fitting if self._makes_sense(name, bracket, each)]
        as_spreadsheet: Reading = frozenset()
        if as_spreadsheet not in fitting:
            if len(sensible or fitting) > 1:
                raise Refusal(self._advice(min(possible, key=self._has_leading_zero)))
            return next(iter(sensible or fitting), as_spreadsheet)
        if as_spreadsheet in sensible:
            if len(sensible) > 1 and not self._looks_pasted(bracket):
                self.doubts.append(self._advice(possible[0]))
            return as_spreadsheet
        if len(sensible) == 1 and self._is_spaced(bracket):
            return sensible[0]
        if sensible or not self._looks_pasted(bracket):
            self.doubts += map(
                self._advice, (possible or [*filter(self._is_between_digits, bracket.commas)])[:1]
            )
        # A sum may well have two plain numbers, so a game that has one goes on reading it so.
        return sensible[0] if len(sensible) == 1 and name != "SUM" else as_spreadsheet

    def _readings(self, possible: list[int]) -> Iterator[Reading]:
        certain = frozenset(filter(self._has_leading_zero, possible))
        others = [place for place in possible if place not in certain]
        for size in range(len(others) + 1) if len(others) <= _MOST_TRIED else (0, len(others)):
            yield from map(certain.union, combinations(others, size))

    def _makes_sense(self, name: str, bracket: _Bracket, reading: Reading) -> bool:
        parting = [place for place in bracket.commas if place not in reading]
        if name in _MERGING and not parting:
            return False
        inside = self._tokens[bracket.opening + 1 : bracket.closing]
        could_merge = name in _MERGING and any(each.kind != "number" and each.text != "," for each in inside)
        for place in filter(self._is_between_digits, parting):
            sign, before, _, after = (token.text for token in self._tokens[place - 2 : place + 2])
            first = place - 1
            while first - 1 in reading:
                first -= 2
            stands_alone = first - 1 in (bracket.opening, *parting)
            if (
                (could_merge and stands_alone and len(parting) > 1 and self._ends_plainly(place + 1))
                or (name in _ROUNDING and len(after) > 2)
                or (sign in ("*", "/") and before == "1")
            ):
                return False
        return True

    def _ends_plainly(self, number: int) -> bool:
        return self._tokens[number + 1].text in (",", ")")

    def _looks_pasted(self, bracket: _Bracket) -> bool:
        """Whether a call has no spaces that would set one of its commas apart from the others."""
        inside = self._tokens[bracket.opening : bracket.closing]
        has_spaces = any(self._text[token.span[1]] == " " for token in inside)
        return not has_spaces or (len(bracket.commas) > 1 and not self._is_spaced(bracket))

    def _is_spaced(self, bracket: _Bracket) -> bool:
        return any(self._text.startswith(", ", self._tokens[place].span[0]) for place in bracket.commas)

    def _is_between_digits(self, place: int) -> bool:
        before, after = self._tokens[place - 1], self._tokens[place + 1]
        return before.kind == after.kind == "number" and after.span[0] - before.span[1] == 1

    def _may_mark_thousands(self, place: int) -> bool:
        if not (self._is_between_digits(place) and _LATER_GROUP.fullmatch(self._tokens[place + 1].text)):
            return False
        before = self._tokens[place - 1].text
        is_later_group = before.isdigit() and len(before) == 3 and self._tokens[place - 2].text == ","
        return bool(_FIRST_GROUP.fullmatch(before)) or (is_later_group and self._is_between_digits(place - 2))

    def _has_leading_zero(self, place: int) -> bool:
        return bool(re.match("0[0-9]", self._tokens[place + 1].text))

    def _advice(self, place: int) -> str:
        before, after = self._tokens[place - 1].text, self._tokens[place + 1].text
        number = before + after if _LATER_GROUP.fullmatch(after) else f"{before}.{after}"
        return (
            f"the comma in {before},{after} may belong to a number or separate two values: "
            f"write {number} for one number, or '{before}, {after}' with a space for two"
        )
