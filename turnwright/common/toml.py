"""Sheets and rulebooks as people type them, with every fault named by its line."""

import re
import tomllib
from decimal import Decimal
from functools import cached_property
from typing import Any, TypeVar

from turnwright.common import names, toml_source
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem, Refusal
from turnwright.common.structs import Path, convert, dotted, field_key

__all__ = ["Document", "convert", "parse_key", "parse_value"]

T = TypeVar("T")

_DEPTH = 20
_TOO_DEEP = f"tables and lists are nested more than {_DEPTH} deep"
_TOO_LARGE = "a number here is far too large"
# tomllib takes quadratic time and memory over a key of very many parts, so that is refused unparsed.
_DEEP_KEY = regex(rf"(?:\.[ \t]*+(?:[\w-]++|{toml_source.ONE_LINE_STRING})[ \t]*+){{{_DEPTH}}}")
_BARE_PART = r"""[^\s."'“„‘=][^."=\n]*+"""
_KEY_PART = regex(rf"""\s*+({toml_source.ONE_LINE_STRING}|{_BARE_PART})\s*+(?:\.(?!\Z)|\Z)""")


class Document:
    """Parsed TOML that remembers where its keys were written. Numbers with a point are Decimals."""

    def __init__(self, text: str) -> None:
        try:
            self.data: dict[str, Any] = _parse(text)
        except tomllib.TOMLDecodeError:
            text = toml_source.mended(text)
            try:
                self.data = _parse(text)
            except tomllib.TOMLDecodeError as error:
                raise Refusal(toml_source.explained(error, text)) from None
        self._text = text
        self._check_size(self.data, ())

    def line(self, *path: str | int) -> int | None:
        """The line of the key at this path, or else of its nearest ancestor."""
        as_typed, as_matched = self._lines
        for length in range(len(path), 0, -1):
            if line := as_typed.get(path[:length]) or as_matched.get(_matched(path[:length])):
                return line
        return None

    def problem(self, message: str, *path: str | int) -> Problem:
        """A problem at the line of this path."""
        return Problem(message, self.line(*path))

    def problems(self, refusal: Refusal, *path: str | int) -> list[Problem]:
        """A refusal's problems, each led by this path and put at its line."""
        return [
            Problem(f"{dotted(path)}: {each.message}", self.line(*path), code=each.code)
            for each in refusal.problems
        ]

    def get(self, key: str) -> Any:
        """A top-level value, however its key was capitalised, or None."""
        return next((value for typed, value in self.data.items() if names.key(typed) == key), None)

    def read(self, type: type[T]) -> T:
        """The document as that type, or a refusal with every fault."""
        return convert(self.data, type, self.line)

    def read_what_fits(self, type: type[T]) -> tuple[T, list[Problem]]:
        """The document as that type without its faulty entries, and their faults. No key may be required."""
        faulty: list[Path] = []

        def line(*path: str | int) -> int | None:
            faulty.append(path)
            return self.line(*path)

        data, problems = self.data, list[Problem]()
        while True:
            try:
                return convert(data, type, line), problems
            except Refusal as refusal:
                if () in faulty:
                    raise
                problems = problems or refusal.problems  # any later fault comes of leaving these out
                data = _without(data, (), set(faulty))
                faulty.clear()

    @cached_property
    def _lines(self) -> tuple[dict[Path, int], dict[Path, int]]:
        first_last = list(toml_source.key_lines(self._text))[::-1]  # so that a key's first mention wins
        return dict(first_last), {_matched(path): line for path, line in first_last}

    def _check_size(self, value: Any, path: Path) -> None:
        if len(path) > _DEPTH:
            raise Refusal(_TOO_DEEP)
        if isinstance(value, int) and value.bit_length() > 256:
            raise Refusal(self.problem(_TOO_LARGE, *path))
        if isinstance(value, dict | list):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                self._check_size(item, (*path, key))


def parse_value(text: str) -> Any:
    """The VALUE of KEY=VALUE: TOML, or else a bare word or phrase as a string."""
    if not (text := text.strip()):
        raise Refusal("a value is missing after '='")
    try:
        data = Document(f"value = {text}").data
    except Refusal as refusal:
        cause = refusal.problems[0].message
    else:
        if len(data) == 1:
            return data["value"]
        cause = "there is more here than one value"
    if names.plain(text).startswith(("[", "{", '"', "'")):
        raise Refusal(f"cannot read the value {names.quoted(text)}: {cause}")
    return text


def parse_key(text: str) -> tuple[str, ...]:
    """The parts of a dotted key. Only a part that holds a dot needs quotation marks."""
    rest, parts = toml_source.mended(text).strip(), list[str]()
    while len(parts) < _DEPTH and (found := _KEY_PART.match(rest)):
        parts.append(parse_value(found[1]) if found[1][0] in "\"'" else found[1].strip())
        rest = rest[found.end() :]
    if rest or not parts or not all(parts):
        raise Refusal(f'{names.quoted(text)} is not a key; write one like units."Small Warship".batch')
    return tuple(parts)


def _parse(text: str) -> dict[str, Any]:
    if found := _DEEP_KEY.search(text):
        raise Refusal(Problem(_TOO_DEEP, _line_of(found)))
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError:
        raise
    except (ValueError, ArithmeticError):  # more digits than int takes, or an exponent beyond Decimal's
        found = re.search(r"[\d_]{100}|\d[eE][-+]?[\d_]{18}", text)
        raise Refusal(Problem(_TOO_LARGE, _line_of(found) if found else None)) from None


def _without(value: Any, path: Path, unwanted: set[Path]) -> Any:
    if isinstance(value, dict):
        return {k: _without(v, (*path, k), unwanted) for k, v in value.items() if (*path, k) not in unwanted}
    if isinstance(value, list):
        return [_without(v, (*path, i), unwanted) for i, v in enumerate(value) if (*path, i) not in unwanted]
    return value


def _line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1


def _matched(path: Path) -> Path:
    return tuple(field_key(part) if isinstance(part, str) else part for part in path)
