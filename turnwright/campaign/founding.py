"""Setting a power up from its sheet, and finding all the sheet's faults on the way."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, TypeVar

from turnwright.campaign.forces.state import places_of
from turnwright.campaign.map.chart import chart_of
from turnwright.common import names
from turnwright.common.problems import Problem, Refusal
from turnwright.common.toml import Document
from turnwright.events.base import Event
from turnwright.processors.context import Events, GameContext
from turnwright.projections.rulebook import R
from turnwright.projections.state import P, State, W

V = TypeVar("V")


class Founding(ABC, Generic[W, P, R]):
    """Sets a power up in a scratch state, so that the game's own rules can judge its sheet.

    A power that has `moved_in` is already under way. Its figures stand as they are written, and it may have
    whatever play or the GM could have given it.
    """

    def __init__(
        self, document: Document, name: str, context: GameContext[W, P, R], moved_in: bool = False
    ) -> None:
        self.moved_in, power = moved_in, context.engine.projection.new_power(name)
        self.document, self.power, self.name, self.rules = document, power, power.name, context.rules
        self.context = context.engine.context(State(context.world, powers={power.name: power}))
        self.problems: list[Problem] = []
        if mended := context.state.powers.get(power.name):  # a mend has said which ids its batches keep
            power.numbering = mended.numbering

    @abstractmethod
    def events(self) -> Events: ...

    def tried(self) -> list[Event]:
        """Set the power up as far as its sheet allows."""
        return list(self.context.apply(self.events()))

    def recorded(self) -> list[Event]:
        """The events that found the power, or a refusal with every fault."""
        recorded = self.tried()
        if self.problems:
            raise Refusal(*self.problems)
        return recorded

    def named(self, table: str, entries: Mapping[str, V], what: str) -> list[tuple[str, V]]:
        """The entries of a table whose keys are sound names, each different from the rest."""
        sound: dict[str, tuple[str, V]] = {}
        for text, value in entries.items():
            with self.entry(table, text):
                if names.key(text) in sound:
                    raise Refusal(f"{text} is listed twice")
                sound[names.key(text)] = (names.checked(text, what), value)
        return list(sound.values())

    def place(self, text: str) -> str:
        """A place as the map or the sheet has it. A sheet with no home is at its power's own name."""
        chart = chart_of(self.context)
        if place := chart.known(text) or names.same(text, filter(None, places_of(self.power))):
            return place
        return chart.find(text) if chart.is_complete and text != self.name else names.checked(text, "place")

    @contextmanager
    def entry(self, *path: str | int) -> Iterator[None]:
        """Note a refusal against an entry of the sheet, and go on."""
        try:
            yield
        except Refusal as refusal:
            self.problems += self.document.problems(refusal, *path)
