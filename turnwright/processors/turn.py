"""Rehearsing the turn for one power, and checking that an input names a real power and the open turn."""

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.events.base import Event
from turnwright.processors.context import AnyContext, Events


def rehearse(power: str, context: AnyContext) -> list[Event]:
    """The events that the turn would bring one power, as far as it can know. It runs on a copy."""
    return list(rehearse_on(context.copy(seen_by=power)))


def rehearse_on(view: AnyContext) -> Events:
    """Rehearse on one power's view itself. As the turn will, it first takes any errata that are due."""
    hooks = view.engine.hooks
    if hooks.errata and hooks.errata.are_due(view.world):
        list(view.apply([hooks.errata.applied_to(view.world)]))
        for power in view.state.in_play():
            list(view.apply(hooks.recompute_derived(power, view)))
    return view.apply(view.engine.rehearsal(view))


def check_joined(power: str | None, context: AnyContext) -> None:
    if power is not None and power not in context.world.roster:
        raise Refusal(f"{power} has not joined")


def check_room_for_a_power(context: AnyContext) -> None:
    if len(context.world.roster) >= limits.POWERS:
        raise Refusal(f"a game may have at most {limits.POWERS:,} powers", code="over_limit")


def check_turn(turn: str, context: AnyContext) -> None:
    if context.world.ended:
        raise Refusal(context.world.ended)
    if turn != context.turn:
        raise Refusal(f"this was meant for {turn}, but the open turn is {context.turn}")
