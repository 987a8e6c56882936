"""How the events of the dice change what is known of them."""

from turnwright.common.registry import Registry
from turnwright.events import game, revision, rolls
from turnwright.projections.state import Desk, Power, World

DICE_FOLDS = Registry("event")
on = DICE_FOLDS.on


@on
def turn_opened(world: World, event: game.TurnOpened) -> None:
    world.rolls = world.rolls if event.turn == world.turn else 0
    world.turn, world.commitment = event.turn, event.commitment


@on
def rolled(world: World, event: rolls.Rolled | rolls.RollHidden) -> None:
    world.rolls += 1


@on
def dice_known(world: World, event: revision.DiceKnown) -> None:
    world.dice_known = event.turns


@on
def seed_drawn(desk: Desk, event: game.SeedDrawn) -> None:
    desk.seed, desk.private_seed, desk.phrase = event.seed, event.private_seed, event.phrase
    desk.kept_seeds.pop(event.turn, None)
    desk.kept_private_seeds.pop(event.turn, None)


@on
def seeds_kept(desk: Desk, event: revision.SeedsKept) -> None:
    desk.kept_seeds, desk.kept_private_seeds = dict(event.seeds), dict(event.private_seeds)
    desk.first_holders = dict(event.first_holders)


@on
def sheet_submitted(power: Power, event: game.SheetSubmitted) -> None:
    power.id = event.id
