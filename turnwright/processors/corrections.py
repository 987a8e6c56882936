"""The inputs that a mend adds. Each was worked out from two histories, and leaves nothing to decide."""

from turnwright.common.registry import Registry
from turnwright.events.corrections import IdsKept, MendSettled, MendShown
from turnwright.processors.table import AnyTable, Events

INPUTS = Registry("given")


@INPUTS.on
def note(given: IdsKept | MendShown, table: AnyTable) -> Events:
    yield given


@INPUTS.on
def settle(given: MendSettled, table: AnyTable) -> Events:
    yield given
    yield from given.amends
