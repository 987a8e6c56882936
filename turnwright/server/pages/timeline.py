"""The points through which a page's slider moves."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnwright.common import names
from turnwright.game import reading
from turnwright.server.seats import Seated


@dataclass(frozen=True)
class Timeline:
    stops: Sequence[tuple[str, str]]  # each point, and what it is called
    index: int


def timeline(seat: Seated, at: str | None, power: str | None = None) -> Timeline:
    """It begins where the power joined, or else the reader's own."""
    game = seat.glance
    with reading(seat.store, seat.game) as history:
        power = power or game.power
        joins = history.entries(kinds=["power_joined"]) if power else ()
        joined = next(
            (each.turn for each in joins if getattr(each.event, "name", "") == power), game.first_turn
        )
    ordinal = game.table.calendar.ordinal
    stops = [
        *[("start", "At the start")] * (joined == game.first_turn),
        *((turn, f"After {turn}") for turn in game.turns_run if ordinal(turn) >= ordinal(joined)),
        ("now", "Now"),
    ]
    points = [point for point, _ in stops]
    if (known := names.same(at or "now", points)) is None:
        return Timeline([*stops, (at or "", f"At {at}")], len(stops))
    return Timeline(stops, points.index(known))
