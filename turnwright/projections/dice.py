"""How the events of the dice change what is known of them."""

from turnwright.events import game, revision, rolls
from turnwright.events.succession import Seceded
from turnwright.projections.fold import Folds
from turnwright.projections.state import GmState, Power, World

DICE_FOLDS = Folds()


@DICE_FOLDS.on
def turn_opened(world: World, event: game.TurnOpened) -> None:
    world.rolls = world.rolls if event.turn == world.turn else 0
    world.turn, world.commitment = event.turn, event.commitment


@DICE_FOLDS.on
def rolled(world: World, event: rolls.Rolled | rolls.RollHidden) -> None:
    world.rolls += 1


@DICE_FOLDS.on
def dice_known(world: World, event: revision.DiceKnown) -> None:
    world.dice_known = event.turns


@DICE_FOLDS.on
def seed_drawn(gm_state: GmState, event: game.SeedDrawn) -> None:
    gm_state.seed, gm_state.private_seed, gm_state.phrase = event.seed, event.private_seed, event.phrase
    gm_state.kept_seeds.pop(event.turn, None)
    gm_state.kept_private_seeds.pop(event.turn, None)


@DICE_FOLDS.on
def seeds_kept(gm_state: GmState, event: revision.SeedsKept) -> None:
    gm_state.kept_seeds, gm_state.kept_private_seeds = dict(event.seeds), dict(event.private_seeds)
    gm_state.first_holders = dict(event.first_holders)


@DICE_FOLDS.on
def joined(power: Power, event: game.SheetSubmitted | Seceded) -> None:
    power.id = event.id
