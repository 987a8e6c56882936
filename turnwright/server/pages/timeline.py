"""The points through which a page's slider moves."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnwright.commands.history import queries
from turnwright.common import names
from turnwright.server.pages.seats import GameRequest


@dataclass(frozen=True)
class Timeline:
    stops: Sequence[tuple[str, str]]  # each point, and what it is called
    index: int


def timeline(seat: GameRequest, at: str | None, power: str | None = None) -> Timeline:
    """It begins where the power joined, or else the reader's own."""
    game = seat.overview
    power = power or game.power
    joined = (power and queries.turn_joined(seat.actor, seat.game, power)) or game.first_turn
    ordinal = game.context.calendar.ordinal
    stops = [("start", "At the start")] if joined == game.first_turn else []
    stops += [(turn, f"After {turn}") for turn in game.turns_run if ordinal(turn) >= ordinal(joined)]
    stops.append(("now", "Now"))
    points = [point for point, _ in stops]
    if (known := names.same(at or "now", points)) is None:
        return Timeline([*stops, (at or "", f"At {at}")], len(stops))
    return Timeline(stops, points.index(known))
