"""Remembering what a text comes to, since a standing order is read every turn and a post at every check."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

A = TypeVar("A")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_MOST_TEXTS = 8_192  # for each function
_LONGEST_TEXT = 200


def memoized(function: F) -> F:
    """Cache a function of a text, unless the text is long. Any further arguments go by position.

    It must depend on its arguments alone, and so on no game's state. What it returns must never be changed.
    """
    cached = lru_cache(_MOST_TEXTS)(function)

    @wraps(function)
    def remembering(text: str, *others: object) -> object:
        return cached(text, *others) if len(text) <= _LONGEST_TEXT else function(text, *others)

    return cast(F, remembering)


@lru_cache(maxsize=16)
def interned(names: tuple[str, ...]) -> tuple[str, ...]:
    """One copy of a game's names, of which there may be thousands, for all that is remembered with them."""
    return names


def last_result(function: Callable[[A], T]) -> Callable[[A], T]:
    """Cache a function of one immutable thing that has no hash, for as long as it is given the same one."""
    last: tuple[A, T] | None = None

    def remembering(argument: A) -> T:
        nonlocal last
        if (kept := last) is None or kept[0] is not argument:  # another thread may replace `last`
            kept = last = argument, function(argument)
        return kept[1]

    return remembering
