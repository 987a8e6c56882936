"""A turn as a list of phases."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from turnwright.common.frozen import Frozen
from turnwright.events.base import Cause, because
from turnwright.events.game import BooksClosed
from turnwright.processors.context import AnyContext, Events, Outlook
from turnwright.projections.state import Power

# Contravariant, so that a phase for any power and any game fits in the turn of each game.
P_contra = TypeVar("P_contra", bound=Power, contravariant=True)
C_contra = TypeVar("C_contra", bound=AnyContext, contravariant=True)


class Phase(Frozen, Generic[P_contra, C_contra]):
    """A part of the turn, which every power goes through before any begins the next."""

    name: str
    run: Callable[[P_contra, C_contra], Events]
    crosses: bool = False  # it reaches other powers, so a player's check leaves it out
    runs_alone: bool = False  # though it crosses, it can be run on one power's view, as if no rival acted
    restates: bool = False  # it only brings derived figures up to date, so a look far ahead leaves it out


class JointPhase(Frozen, Generic[C_contra]):
    """A part of the turn that is run once, for all powers together."""

    name: str
    run: Callable[[C_contra], Events]
    crosses: bool = False
    runs_alone: bool = False
    restates: bool = False


CUSTOM_ORDERS = "the game's own orders"  # the name of their phase

AnyPhase = Phase[Power, AnyContext] | JointPhase[AnyContext]


def run_phases(phases: Iterable[AnyPhase], context: AnyContext) -> Events:
    for phase in phases:
        cause = Cause("phase", phase.name)
        if isinstance(phase, JointPhase):
            yield from because(cause, phase.run(context))
        else:
            for power in context.state.in_play():
                yield from because(cause, phase.run(power, context))


def outlook_of(turn: Sequence[AnyPhase]) -> Outlook:
    foreseen = [phase for phase in turn if phase.runs_alone or not phase.crosses]
    cut = [phase.name for phase in foreseen].index("orders") + 1
    return Outlook(
        through_orders=partial(run_phases, foreseen[:cut]),
        after_orders=partial(run_phases, [phase for phase in foreseen[cut:] if not phase.restates]),
        custom_orders=partial(run_phases, [phase for phase in foreseen if phase.name == CUSTOM_ORDERS]),
        idle_turn=partial(run_phases, [phase for phase in foreseen if not phase.restates]),
    )


def close_books(power: Power, context: AnyContext) -> Events:
    yield BooksClosed(power.name)
