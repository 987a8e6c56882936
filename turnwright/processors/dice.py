"""The inputs that commit to a turn's dice, roll them and reveal them."""

from itertools import islice

from msgspec.structs import replace

from turnwright.common.dice_pools import Pool
from turnwright.common.problems import require
from turnwright.common.registry import Registry
from turnwright.events import dice, game, revision, rolls
from turnwright.events.base import GM, PUBLIC, audience_of
from turnwright.processors.table import AnyTable, Events
from turnwright.processors.turn import check_joined, check_turn
from turnwright.projections.board import AnyBoard

INPUTS = Registry("given")


def throw(board: AnyBoard, audience: str, purpose: str, count: int, sides: int) -> rolls.Throw:
    """Roll the dice of an audience, which nobody outside it can work out."""
    desk = board.state.desk
    if audience == PUBLIC or not desk.private_seed:
        return rolls.Throw(purpose, sides, dice.roll(desk.seed, purpose, count, sides))
    faces = dice.roll(_key(audience, board), purpose, count, sides)
    return rolls.Throw(purpose, sides, faces, dice_of=audience)


def throw_pool(board: AnyBoard, audience: str, purpose: str, pool: Pool) -> rolls.Throw:
    """Dice that explode or are rolled again take the next faces of the same purpose."""
    faces = pool.draw(lambda count: throw(board, audience, purpose, count, pool.sides).faces)
    notation = "" if pool.is_plain else str(pool)
    return replace(throw(board, audience, purpose, 0, pool.sides), faces=faces, notation=notation)


def with_new_keys(events: Events, table: AnyTable) -> Events:
    """An input's events, and then a commitment to the key of each power that joined by them."""
    before = len(table.world.roster)
    yield from events
    if table.state.desk.private_seed:
        for name in islice(table.world.roster, before, None):
            yield rolls.KeyCommitted(name, dice.commitment(_key(audience_of(name), table)))


@INPUTS.on
def open_turn(given: game.SeedDrawn, table: AnyTable) -> Events:
    yield given
    audiences = [GM, *map(audience_of, sorted(table.world.roster))] if given.private_seed else []
    commitments = {audience: dice.commitment(_key(audience, table)) for audience in audiences}
    yield game.TurnOpened(given.turn, dice.commitment(given.seed), commitments)


@INPUTS.on
def run(given: game.TurnCalled, table: AnyTable) -> Events:
    check_turn(given.turn, table)
    yield given
    yield from table.engine.turn(table)
    if table.state.desk.private_seed:
        for name in sorted(table.world.roster):
            yield rolls.KeyShown(name, given.turn, _key(audience_of(name), table))
    yield game.TurnClosed(given.turn, table.state.desk.seed)


@INPUTS.on
def publish_keys(given: rolls.KeysPublished, table: AnyTable) -> Events:
    require(bool(table.world.ended), "the battle is not over")
    yield given


@INPUTS.on
def keep_seeds(given: revision.SeedsKept, table: AnyTable) -> Events:
    yield given
    yield revision.DiceKnown(given.shown)


@INPUTS.on
def restore(given: revision.GameRestored, table: AnyTable) -> Events:
    yield given


@INPUTS.on
def roll(given: rolls.RollCalled, table: AnyTable) -> Events:
    """A story roll is keyed by its number in the turn, so that its wording cannot be tried until it suits."""
    check_joined(given.witness, table)
    purpose = f"roll {table.turn}/{table.world.rolls + 1}"

    def result(audience: str) -> rolls.Roll:
        first, *later = (
            throw_pool(table, audience, rolls.purpose_of_pool(purpose, number), pool)
            for number, pool in enumerate(given.pools, 1)
        )
        return rolls.Roll(
            purpose, first.sides, first.faces, given.bonus, given.label, given.notation, tuple(later)
        )

    yield given
    if not given.secret:
        yield rolls.Rolled(result(PUBLIC))
        return
    yield rolls.RollHidden(purpose)
    if given.witness:
        yield rolls.RolledFor(given.witness, result(audience_of(given.witness)))
    else:
        yield rolls.RolledInSecret(result(GM))


def _key(audience: str, board: AnyBoard) -> str:
    """A key follows from its holder's name, so that a seed phrase gives the same dice each time.

    A power that takes the name of one that a rewind undid adds its id, since the other has seen those keys.
    """
    desk, power = board.state.desk, board.state.powers.get(audience.partition(":")[2])
    if power and desk.first_holders.get(power.name, power.id) != power.id:
        return dice.key(desk.private_seed, f"{audience}\n{power.id}")
    return dice.key(desk.private_seed, audience)
