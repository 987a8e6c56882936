"""Trying the turn as one power foresees it, and checking that an input is meant for it."""

from turnwright.common.problems import Refusal
from turnwright.events.base import Event
from turnwright.processors.context import AnyContext


def rehearse(power: str, context: AnyContext) -> list[Event]:
    """What the turn would bring one power, as far as it can know. The table is left as it was."""
    view = context.copy(seen_by=power)
    return list(view.apply(view.engine.rehearsal(view)))


def check_joined(power: str | None, context: AnyContext) -> None:
    if power is not None and power not in context.world.roster:
        raise Refusal(f"{power} has not joined")


def check_turn(turn: str, context: AnyContext) -> None:
    if context.world.ended:
        raise Refusal(context.world.ended)
    if turn != context.turn:
        raise Refusal(f"this was meant for {turn}, but the open turn is {context.turn}")
