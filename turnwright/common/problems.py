"""How bad input is reported: a list of problems, each with its place."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar, Literal

import msgspec
from msgspec.structs import replace

# What kind of fault a problem is. Programs may rely on a code, and docs/commands.md explains each.
Code = Literal[
    "invalid",
    "unknown_name",
    "ambiguous",
    "cannot_pay",
    "over_limit",
    "order_refused",
    "stale",
    "malformed",
    "key_reused",
    "unauthenticated",
    "forbidden",
    "not_found",
    "rate_limited",
    "unavailable",
    "internal",
]


class Problem(msgspec.Struct, frozen=True):
    """One fault or warning. `line` counts from 1, and is None where no line is to blame."""

    message: str
    line: int | None = None
    file: str | None = None
    code: Code = "invalid"

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.message}" if place else self.message


def in_line_order(problems: Iterable[Problem]) -> list[Problem]:
    """Sort by line, with problems that have no line last."""
    return sorted(problems, key=lambda problem: (problem.line is None, problem.line or 0))


class Refusal(Exception):
    """Input was refused, and nothing was changed.

    A problem that has no code of its own gets the one that is given here, or else that of the class.
    """

    code: ClassVar[Code] = "invalid"

    def __init__(self, *problems: Problem | str, code: Code | None = None) -> None:
        self.problems = in_line_order(_coded(problem, code or self.code) for problem in problems)
        super().__init__("; ".join(map(str, self.problems)))

    def at(self, *, file: str | None = None, line: int | None = None) -> "Refusal":
        """The same refusal, with this place given to each problem that lacks one."""
        return type(self)(*(replace(p, line=p.line or line, file=p.file or file) for p in self.problems))


def _coded(problem: Problem | str, code: Code) -> Problem:
    if isinstance(problem, str):
        return Problem(problem, code=code)
    return replace(problem, code=code) if problem.code == "invalid" else problem


class Unavailable(Refusal):
    """The fault is the store's and not the input's, so the same input may do later."""

    code = "unavailable"


class Stale(Refusal):
    """What its author saw has changed since. `handed_back` holds what they sent, and what is there now."""

    code = "stale"

    def __init__(self, *problems: Problem | str, **handed_back: object) -> None:
        super().__init__(*problems)
        self.handed_back = handed_back

    def at(self, *, file: str | None = None, line: int | None = None) -> "Stale":
        return Stale(*super().at(file=file, line=line).problems, **self.handed_back)


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Name this file in any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(file=file) from None


def require(holds: object, otherwise: str, code: Code | None = None) -> None:
    if not holds:
        raise Refusal(otherwise, code=code)
