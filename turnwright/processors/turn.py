"""Running a turn's phases, for all powers or as one power's rehearsal."""

from collections.abc import Iterable

from turnwright.common.problems import Refusal
from turnwright.events.base import Cause, Event, because
from turnwright.events.economy import BooksClosed, ModifierEnded
from turnwright.processors.table import AnyTable, Events, Phase
from turnwright.projections.state import Power


def run_phases(phases: Iterable[Phase], table: AnyTable) -> Events:
    for phase in phases:
        cause = Cause("phase", phase.name)
        if phase.together:
            yield from because(cause, phase.run(table))
        else:
            for power in table.state.in_play():
                yield from because(cause, phase.run(power, table))


def rehearse(power: str, table: AnyTable) -> list[Event]:
    """What the turn would bring one power, as far as it can know. The table is left as it was."""
    view = table.copy(seen_by=power)
    return list(view.apply(view.engine.rehearsal(view)))


def own_phases(phases: Iterable[Phase], view: AnyTable) -> Events:
    return run_phases((phase for phase in phases if not phase.crosses), view)


def end_modifiers(power: Power, table: AnyTable) -> Events:
    now = table.calendar.ordinal(table.turn)
    for modifier in list(power.modifiers):
        if modifier.until and table.calendar.ordinal(modifier.until) <= now:
            yield ModifierEnded(power.name, modifier)


def close_books(power: Power, table: AnyTable) -> Events:
    yield BooksClosed(power.name)


def check_joined(power: str | None, table: AnyTable) -> None:
    if power is not None and power not in table.world.roster:
        raise Refusal(f"{power} has not joined")


def check_turn(turn: str, table: AnyTable) -> None:
    if table.world.ended:
        raise Refusal(table.world.ended)
    if turn != table.turn:
        raise Refusal(f"this was meant for {turn}, but the open turn is {table.turn}")
