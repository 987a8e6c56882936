"""A whole battle played by doctrine within a turn of another game, and on that turn's dice."""

from collections.abc import Iterator
from typing import Any

from turnwright.battles.combat import Combat
from turnwright.battles.engine import fight
from turnwright.battles.sight import witnessed
from turnwright.battles.state import BattleContext
from turnwright.events.base import Event
from turnwright.events.game import TurnOpened


def play_out(
    combat: Combat[Any], context: BattleContext, seed: str, title: str
) -> Iterator[tuple[int, Event]]:
    """Each event with its round. `title` keeps these dice apart from the others of the same seed.

    All sides roll on the one seed, which must stay hidden until the battle is over.
    """
    while not context.world.ended:
        context.state.gm.seed, context.state.gm.private_seed = seed, ""
        round = combat.round(context)
        round.dice_title = f"{title}, {context.turn}"
        for event in context.apply(witnessed(fight(round, {}), round)):
            yield round.number, event
        context.engine.projection.evolve(context.state, TurnOpened(context.calendar.add(context.turn, 1), ""))
