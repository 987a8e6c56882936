"""How an event reaches the one part of the state that it may change."""

from collections.abc import Callable, Iterable
from types import GenericAlias
from typing import Any, Generic

import msgspec

from turnwright.common.registry import Function, Registry
from turnwright.events.base import Event, GmEvent, PowerEvent
from turnwright.projections.state import Desk, P, State, W


class Projection(Generic[W, P]):
    """The only code that changes state. It does so in place, since copying for each event is too slow.

    Raise `version` whenever a fold or the state's shape changes: older snapshots are then passed over.
    """

    def __init__(
        self, world: type[W], power: type[P], folds: Iterable[Registry], version: int, desk: type[Desk] = Desk
    ) -> None:
        self.version = version
        self._world, self._desk, self._power = world, desk, power
        self._folds: dict[type, list[Function]] = {}
        for group in folds:
            for kind, fold in group:
                self._folds.setdefault(kind, []).append(fold)
        parts = [("world", world), ("desk", desk), ("powers", GenericAlias(dict, (str, power)))]
        self._decode: Callable[[bytes], Any] = msgspec.json.Decoder(msgspec.defstruct("Parts", parts)).decode

    def empty(self) -> State[W, P]:
        return State(self._world(), self._desk())

    def evolve(self, state: State[W, P], event: Event) -> None:
        part: object
        if isinstance(event, PowerEvent):
            part = state.powers.get(event.power) or state.powers.setdefault(
                event.power, self._power(event.power)
            )
        else:
            part = state.desk if isinstance(event, GmEvent) else state.world
        for fold in self._folds.get(type(event), ()):
            fold(part, event)

    def dump(self, state: State[W, P]) -> bytes:
        return msgspec.json.encode(state)

    def load(self, data: bytes) -> State[W, P]:
        parts = self._decode(data)
        return State(parts.world, parts.desk, parts.powers)

    def copy(self, state: State[W, P]) -> State[W, P]:
        return self.load(self.dump(state))
