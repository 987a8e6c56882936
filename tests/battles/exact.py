"""The exact distribution of what a round does, from playing it with every fall of the dice."""

from icepool import Die

from turnwright.battles.orders import read_line
from turnwright.events.base import Cause


class _Unrolled(Exception):
    """The round wants a die that has not been chosen yet."""


def every_face(sides):
    return dict.fromkeys(range(1, sides + 1), 1)


def every_outcome(battle, lines, read, faces=every_face, rolls=lambda round, what, count, sides: None):
    """Of `read(units)`. `faces` gives a die's faces with weights, so one may stand for all that act like it.

    `rolls` may do the same for a whole roll, with tuples of faces.
    """
    start, combat = battle.game.context, battle.game.system.combat
    orders = {side: [] for side in start.world.roster}
    for text in lines:
        line = read_line(Cause("order", text), start.state.gm.units, list(orders))
        orders[line.side].append(line)

    def outcomes(chosen):
        context, left = start.copy(), list(chosen)

        def roll(unit, what, count, sides):
            if len(left) < count:
                one_die = {(face,): weight for face, weight in faces(sides).items()}
                raise _Unrolled(rolls(round, what, count, sides) or one_die)
            return tuple(left.pop(0) for _ in range(count))

        round = combat.round(context)
        round.roll = roll
        try:
            list(context.apply(combat.play(round, orders)))
        except _Unrolled as die:
            (weights,) = die.args
            return Die([outcomes([*chosen, *fall]) for fall in weights], times=list(weights.values()))
        return Die([read(round.units)])

    return outcomes([]).simplify()
