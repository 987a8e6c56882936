"""The points through which a page's slider moves."""

from collections.abc import Sequence

from turnwright.commands.history import queries
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.server.pages.seats import GameRequest


class Timeline(Frozen):
    stops: Sequence[tuple[str, str]]  # each point, and what it is called
    index: int


def timeline(seat: GameRequest, at: str | None, power: str | None = None) -> Timeline:
    """It begins at the turn in which `power` joined, or by default the reader's own power."""
    game = seat.overview
    turns = turns_since_joining(seat, power or game.power)
    stops = [("start", "At the start")] if turns == game.turns_run else []
    stops += [(turn, f"After {turn}") for turn in turns]
    stops.append(("now", "Now"))
    points = [point for point, _ in stops]
    if (known := names.same(at or "now", points)) is None:
        return Timeline([*stops, (at or "", f"At {at}")], len(stops))
    return Timeline(stops, points.index(known))


def turns_since_joining(seat: GameRequest, power: str | None) -> list[Turn]:
    """The turns that have run with the power in the game. With no power, all that have run."""
    game = seat.overview
    joined = (power and queries.turn_joined(seat.actor, seat.game, power)) or game.first_turn
    ordinal = game.context.calendar.ordinal
    return [turn for turn in game.turns_run if ordinal(turn) >= ordinal(joined)]
