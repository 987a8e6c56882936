"""A bound on all that a power sends for one turn, since the posts that it replaces stay in the log."""

from datetime import timedelta

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.events.base import audience_of
from turnwright.events.game import OrdersSubmitted
from turnwright.history import History
from turnwright.scheduling import wall

_LEAST_BYTES = 1_000  # what even the shortest post counts as
_HOUR = timedelta(hours=1)


def check_allowance(history: History, power: str, text: str, ally: str | None) -> None:
    """Past the turn's allowance a power is slowed and not stopped: it has a smaller one for each hour."""
    total, this_hour, now = 0, 0, wall.now()
    for entry in history.entries(
        kinds=["orders_submitted"], audiences=[audience_of(power)], turn=history.turn
    ):
        assert isinstance(entry.event, OrdersSubmitted)
        if entry.event.sender != ally:
            continue
        total += (size := _size(entry.event.text))
        if total > limits.RESENT_BYTES and now - entry.at < _HOUR:
            this_hour += size
    if total + _size(text) > limits.RESENT_BYTES and this_hour + _size(text) > limits.RESENT_BYTES_AN_HOUR:
        raise Refusal(
            f"{ally or power} has sent {total:,} bytes for {history.turn}, "
            "counting the posts that were replaced. "
            f"Past {limits.RESENT_BYTES:,}, it may send {limits.RESENT_BYTES_AN_HOUR:,} more each hour. "
            "The earlier orders stand: send a shorter post, or send this one later",
            code="over_limit",
        )


def _size(text: str) -> int:
    return max(_LEAST_BYTES, len(text.encode(errors="replace")))
