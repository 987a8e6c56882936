"""Who has won, who has fallen, and how the powers ranked."""

from collections.abc import Mapping
from decimal import Decimal

from msgspec import field

from turnwright.campaign.ending import events
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.events.game import PowerRestored
from turnwright.events.succession import Renaming
from turnwright.projections.fold import Folds
from turnwright.projections.parts import WorldPart
from turnwright.projections.state import World


class Ending(WorldPart):
    key = "ending"

    winners: tuple[str, ...] = ()
    eliminated: dict[str, Turn] = field(default_factory=dict)
    ranks: dict[str, int] = field(default_factory=dict)  # as the last turn ended
    earlier_ranks: dict[str, int] = field(default_factory=dict)  # as the turn before it did
    is_open: bool = False  # its secrets are everyone's

    def rename(self, renaming: Renaming) -> None:
        self.winners, self.eliminated = tuple(map(renaming, self.winners)), renaming.keys(self.eliminated)
        self.ranks, self.earlier_ranks = renaming.keys(self.ranks), renaming.keys(self.earlier_ranks)


def ranks_by(scores: Mapping[str, Decimal]) -> dict[str, int]:
    """From the highest score. Equals share a rank, and are listed by name."""
    first_with: dict[Decimal, int] = {}
    order = sorted(scores, key=lambda name: (-scores[name], names.key(name)))
    return {name: first_with.setdefault(scores[name], rank) for rank, name in enumerate(order, 1)}


def leaders(scores: Mapping[str, Decimal]) -> tuple[str, ...]:
    return tuple(name for name, rank in ranks_by(scores).items() if rank == 1)


def unless_open(viewer: str | None, world: World) -> str | None:
    """The power whose knowledge limits a reader. Once the secrets are open there is none, as for the GM."""
    return None if Ending.of(world).is_open else viewer


FOLDS = Folds()


@FOLDS.on
def game_ended(world: World, event: events.GameEnded) -> None:
    world.ended, Ending.of(world).winners = event.tell(), event.winners


@FOLDS.on
def power_eliminated(world: World, event: events.PowerEliminated) -> None:
    world.roster[event.name] = False
    Ending.of(world).eliminated[event.name] = event.turn


@FOLDS.on
def power_restored(world: World, event: PowerRestored) -> None:
    Ending.of(world).eliminated.pop(event.name, None)


@FOLDS.on
def ranked(world: World, event: events.Ranked) -> None:
    ending = Ending.of(world)
    ending.earlier_ranks, ending.ranks = ending.ranks, dict(event.ranks)


@FOLDS.on
def secrets_opened(world: World, event: events.SecretsOpened) -> None:
    Ending.of(world).is_open = True
