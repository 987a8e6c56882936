"""The inputs that commit to a turn's dice, roll them and reveal them."""

from collections.abc import Generator
from itertools import islice, takewhile

from msgspec.structs import replace

from turnwright.common.calendar import Turn
from turnwright.common.dice_pools import Pool
from turnwright.common.problems import require
from turnwright.events import dice, game, revision, rolls
from turnwright.events.base import GM, PUBLIC, Event, audience_of, power_of
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Inputs
from turnwright.processors.turn import check_joined
from turnwright.projections.view import AnyView

INPUTS = Inputs()


def throw(view: AnyView, audience: str, purpose: str, count: int, sides: int) -> rolls.Throw:
    """Roll the dice of an audience, which nobody outside it can work out."""
    gm_state = view.state.gm
    if audience == PUBLIC or not gm_state.private_seed:
        return rolls.Throw(purpose, sides, dice.roll(gm_state.seed, purpose, count, sides))
    faces = dice.roll(_key(audience, view), purpose, count, sides)
    return rolls.Throw(purpose, sides, faces, dice_of=audience)


def throw_pool(view: AnyView, audience: str, purpose: str, pool: Pool) -> rolls.Throw:
    """Dice that explode or are rolled again take the next faces of the same purpose."""
    faces = pool.draw(lambda count: throw(view, audience, purpose, count, pool.sides).faces)
    notation = "" if pool.is_plain else str(pool)
    return replace(throw(view, audience, purpose, 0, pool.sides), faces=faces, notation=notation)


def with_new_keys(events: Events, context: AnyContext) -> Events:
    """An input's events, and then a commitment to the key of each power that joined by them."""
    before = len(context.world.roster)
    yield from events
    if context.state.gm.private_seed:
        for name in islice(context.world.roster, before, None):
            yield rolls.KeyCommitted(name, dice.commitment(_key(audience_of(name), context)))


@INPUTS.on
def open_turn(given: game.SeedDrawn, context: AnyContext) -> Events:
    yield given
    audiences = [GM, *map(audience_of, sorted(context.world.roster))] if given.private_seed else []
    commitments = {audience: dice.commitment(_key(audience, context)) for audience in audiences}
    yield game.TurnOpened(given.turn, dice.commitment(given.seed), commitments)


def show_keys(turn: Turn, context: AnyContext) -> Events:
    """Show each power the key to its own dice, once the turn has run."""
    if context.state.gm.private_seed:
        for name in sorted(context.world.roster):
            yield rolls.KeyShown(name, turn, _key(audience_of(name), context))


@INPUTS.on
def publish_keys(given: rolls.KeysPublished, context: AnyContext) -> Events:
    require(bool(context.world.ended), "the battle is not over")
    yield given


@INPUTS.on
def keep_seeds(given: revision.SeedsKept, context: AnyContext) -> Events:
    yield given
    yield revision.DiceKnown(given.shown)


@INPUTS.on
def restore(given: revision.GameRestored, context: AnyContext) -> Events:
    yield given


@INPUTS.on
def roll(given: rolls.RollCalled, context: AnyContext) -> Events:
    check_joined(given.witness, context)
    yield given
    yield from story_roll(given, context)


def story_roll(given: rolls.RollCalled, context: AnyContext) -> Generator[Event, None, rolls.Roll]:
    """It is keyed by its number in the turn, so that its wording cannot be tried until it suits."""
    purpose = f"roll {context.turn}/{context.world.rolls + 1}"

    def result(audience: str) -> rolls.Roll:
        first, *later = (
            throw_pool(context, audience, rolls.purpose_of_pool(purpose, number), pool)
            for number, pool in enumerate(given.pools, 1)
        )
        return rolls.Roll(
            purpose, first.sides, first.faces, given.bonus, given.label, given.notation, tuple(later)
        )

    if not given.secret:
        yield rolls.Rolled(rolled := result(PUBLIC))
        return rolled
    yield rolls.RollHidden(purpose)
    if given.witness:
        yield rolls.RolledFor(given.witness, rolled := result(audience_of(given.witness)))
    else:
        yield rolls.RolledInSecret(rolled := result(GM))
    return rolled


def _key(audience: str, view: AnyView) -> str:
    """The key to an audience's dice. It derives from a power's first name, so a seed phrase repeats the dice.

    If another power had that name first, and its player may have seen those keys, the id is mixed in too.
    """
    gm_state, world = view.state.gm, view.world
    if not (power := view.state.powers.get(power_of(audience))):
        return dice.key(gm_state.private_seed, audience)
    name = world.first_name(power.name)
    earlier = takewhile(lambda other: other != power.name, world.roster if world.former_names else ())
    if gm_state.first_holders.get(name, power.id) != power.id or name in map(world.first_name, earlier):
        return dice.key(gm_state.private_seed, f"{audience_of(name)}\n{power.id}")
    return dice.key(gm_state.private_seed, audience_of(name))
