"""How long to wait before trying again."""

from datetime import timedelta

_MOST_DOUBLINGS = 10


def backoff(failures: int, first: timedelta, longest: timedelta) -> timedelta:
    """The wait doubles with each failure in a row."""
    return min(first * (1 << min(failures - 1, _MOST_DOUBLINGS)), longest)
