"""Which dice a turn has when it is opened a second time."""

from typing import TYPE_CHECKING

from turnwright.common.calendar import Turn
from turnwright.events import dice
from turnwright.events.game import SeedDrawn, TurnClosed
from turnwright.events.revision import SeedsKept
from turnwright.game import Game
from turnwright.history import History
from turnwright.processors.table import AnyTable

if TYPE_CHECKING:
    pass


def keep_shown_dice(fork: Game, parent: History) -> None:
    """A fork keeps only seeds that its parent has shown, lest it give away the parent's dice."""
    seeds, shown = _seeds(parent, parent.table())
    _reopen(fork, {turn: seeds[turn] for turn in shown}, shown, phrase=None)


def draw_new_dice(game: Game) -> None:
    _reopen(game, {}, set(), phrase=None)


def keep_dice_after_rewind(game: Game, source: History, latest: History) -> None:
    """Each turn keeps the seed that it had in `source`, the history that the rewind returns to."""
    then = source.table()
    (seeds, shown), (seeds_now, shown_now) = _seeds(source, then), _seeds(latest, latest.table())
    shown |= {turn for turn in shown_now if seeds_now[turn] == seeds.get(turn)}
    _reopen(game, seeds, shown, then.state.desk.phrase)


def keep_dice(game: Game, undone: History, today: AnyTable) -> None:
    """A history that is shorter than the one it replaces keeps its seeds, and says which were shown."""
    if game.table.turn != undone.turn:
        _reopen(game, *_seeds(undone, today), today.state.desk.phrase)


def _seeds(history: History, today: AnyTable) -> tuple[dict[Turn, str], set[Turn]]:
    """The seed of each turn that has one, and the turns whose seed the players have seen."""
    closed = (entry.event for entry in history.entries(kinds=["turn_closed"]))
    ran = {event.turn: event.seed for event in closed if isinstance(event, TurnClosed)}
    seeds = ran | today.state.desk.kept_seeds | {today.turn: today.state.desk.seed}
    return seeds, {*ran, *today.world.dice_known}


def _reopen(game: Game, seeds: dict[Turn, str], shown: set[Turn], phrase: str | None) -> None:
    """Open the turn again, keeping these seeds for it and the turns after it."""
    turn, ordinal = game.table.turn, game.table.calendar.ordinal
    kept = {each: seeds[each] for each in sorted(seeds, key=ordinal) if ordinal(each) >= ordinal(turn)}
    game.play(SeedsKept(kept, tuple(each for each in kept if each in shown)))
    game.play(SeedDrawn(turn, kept.get(turn) or dice.random_seed(), phrase))
