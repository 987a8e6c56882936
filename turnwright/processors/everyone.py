"""A ruling that names `everyone`, which is read once for each power in play."""

import re
from collections.abc import Callable

from msgspec.structs import astuple, replace

from turnwright.common.problems import Refusal
from turnwright.orders.forms import next_colon
from turnwright.orders.line_reader import Reading
from turnwright.processors.arguments import EVERYONE
from turnwright.processors.context import AnyContext


def for_everyone(
    text: str, context: AnyContext, read: Callable[[str, AnyContext], Reading]
) -> dict[str, Reading]:
    """Each power's own reading of a line, or none if the line does not say `everyone`.

    A power that the line also names is left out, as Aurelia is from `reveal Aurelia gold to everyone`.
    """
    if not re.search(rf"\b{EVERYONE}\b", text[: next_colon(text)], re.IGNORECASE):
        return {}
    readings, faults = dict[str, Reading](), dict[str, Refusal]()
    for power in context.state.in_play():
        try:
            readings[power.name] = read(text, as_everyone(power.name, context))
        except Refusal as fault:
            faults[power.name] = fault.with_traceback(None)
    named = [value for power, each in readings.items() for value in astuple(each.order) if value != power]
    for name, why in faults.items():
        if name not in named:
            raise Refusal(f"for {name}: {why}") if readings else why
    return {power: reading for power, reading in readings.items() if power not in named}


def as_everyone(power: str, context: AnyContext) -> AnyContext:
    """The game, with `everyone` as a nickname of one power."""
    world = replace(context.world, nicknames=context.world.nicknames | {EVERYONE: power})
    return context.engine.context(replace(context.state, world=world))
