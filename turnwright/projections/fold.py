"""How an event reaches the one part of the state that it may change."""

from collections.abc import Callable, Iterable, Sequence
from types import GenericAlias
from typing import Any, Generic, TypeVar

import msgspec

from turnwright.common.memo import last_result
from turnwright.common.registry import Function, Registry
from turnwright.events.base import Event, GmEvent, PowerEvent
from turnwright.events.succession import PowerRenamed
from turnwright.projections.parts import GmPart, Part, PowerPart, WorldPart, with_parts
from turnwright.projections.state import GmState, P, Power, State, W, World

Holder = TypeVar("Holder", bound=World | GmState | Power)
E = TypeVar("E", bound=Event)


class Folds(Registry):
    """A fold is given the state of its event's audience, and the event."""

    def __init__(self) -> None:
        super().__init__("event")

    def on(self, fold: Callable[[Holder, E], None]) -> Callable[[Holder, E], None]:
        self.add(fold)
        return fold


class Projection(Generic[W, P]):
    """The only code that changes state. It does so in place, since copying for each event is too slow.

    Raise `version` whenever a fold or the state's shape changes: older snapshots are then passed over.
    """

    def __init__(
        self,
        world: type[W],
        power: type[P],
        folds: Iterable[Folds],
        version: int,
        gm: type[GmState] = GmState,
        parts: Sequence[type[Part]] = (),
    ) -> None:
        self.version = version
        self._world = world = with_parts(world, WorldPart, parts)
        self._gm = gm = with_parts(gm, GmPart, parts)
        self._power = power = with_parts(power, PowerPart, parts)
        self._folds: dict[type, list[Function]] = {}
        for group in folds:
            for kind, fold in group:
                self._folds.setdefault(kind, []).append(fold)
        self._decode = _decoder(world=world, gm=gm, powers=GenericAlias(dict, (str, power)))
        self._split = last_result(_decoder(world=msgspec.Raw, powers=dict[str, msgspec.Raw]))

    def empty(self) -> State[W, P]:
        return State(self._world(), self._gm())

    def new_power(self, name: str) -> P:
        return self._power(name)

    def evolve(self, state: State[W, P], event: Event) -> None:
        part: object
        if isinstance(event, PowerEvent):
            try:
                part = state.powers[event.power]
            except KeyError:
                part = state.powers[event.power] = self._power(event.power)
        else:
            if isinstance(event, PowerRenamed):
                state.rename(event.renaming)
            part = state.gm if isinstance(event, GmEvent) else state.world
        for fold in self._folds.get(type(event), ()):
            fold(part, event)

    def dump(self, state: State[W, P]) -> bytes:
        return msgspec.json.encode(state)

    def load(self, data: bytes) -> State[W, P]:
        parts = self._decode(data)
        return State(parts.world, parts.gm, parts.powers)

    def load_view(self, power: str, data: bytes) -> State[W, P]:
        """What `State.seen_by` would leave. The other parts are skipped, which is much quicker."""
        parts = self._split(data)
        own = parts.powers.get(power)
        powers = {} if own is None else {power: msgspec.json.decode(own, type=self._power)}
        return State(msgspec.json.decode(parts.world, type=self._world), self._gm(), powers)

    def copy(self, state: State[W, P]) -> State[W, P]:
        return self.load(self.dump(state))


def _decoder(**parts: Any) -> Callable[[bytes], Any]:
    return msgspec.json.Decoder(msgspec.defstruct("Parts", list(parts.items()))).decode
