"""The inputs that commit to a turn's dice, roll them and reveal them."""

from turnwright.common.registry import Registry
from turnwright.events import dice, game, revision, rolls
from turnwright.processors.table import AnyTable, Events
from turnwright.processors.turn import check_joined, check_turn

INPUTS = Registry("given")


@INPUTS.on
def open_turn(given: game.SeedDrawn, table: AnyTable) -> Events:
    yield given
    yield game.TurnOpened(given.turn, dice.commitment(given.seed))


@INPUTS.on
def run(given: game.TurnCalled, table: AnyTable) -> Events:
    check_turn(given.turn, table)
    yield given
    yield from table.engine.turn(table)
    yield game.TurnClosed(given.turn, table.state.desk.seed)


@INPUTS.on
def keep_seeds(given: revision.SeedsKept, table: AnyTable) -> Events:
    yield given
    yield revision.DiceKnown(given.shown)


@INPUTS.on
def roll(given: rolls.RollCalled, table: AnyTable) -> Events:
    """A story roll is keyed by its number in the turn, so that its wording cannot be tried until it suits."""
    purpose = f"roll {table.turn}/{table.world.rolls + 1}"
    faces = dice.roll(table.state.desk.seed, purpose, given.dice, given.sides)
    result = rolls.Roll(purpose, given.sides, faces, given.bonus, given.label)
    check_joined(given.witness, table)
    yield given
    if not given.secret:
        yield rolls.Rolled(result)
    else:
        yield rolls.RollHidden(purpose)
        yield rolls.RolledFor(given.witness, result) if given.witness else rolls.RolledInSecret(result)
