"""Game systems. The core names none: each registers a `System` under the entry point `turnwright.systems`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import entry_points
from importlib.resources.abc import Traversable
from typing import Any

from turnwright.battles.combat import Combat
from turnwright.common import names
from turnwright.common.problems import Problem, Refusal
from turnwright.common.toml import Document as Toml
from turnwright.events import SHARED_EVENTS
from turnwright.events.base import Event
from turnwright.events.envelope import Codec
from turnwright.processors.table import AnyEngine, AnyTable
from turnwright.processors.warfare import Muster, Warfare
from turnwright.reports.builder import Field
from turnwright.reports.designer import Designer
from turnwright.reports.model import Document
from turnwright.reports.presenter import Presenter

# Prices a design, from its text, aptitudes by name, traits and the board.
Quoter = Callable[[str, Mapping[str, str], Sequence[str], Any], tuple[dict[str, Any], Document]]


@dataclass(frozen=True)
class Sample:
    """A power to try the rules on, and the orders that it gives every turn."""

    sheet: str
    orders: str


@dataclass(frozen=True)
class Workshop:
    """What a system supplies if each GM writes the rules. Its own rulebook is then a game to start from."""

    manual: Callable[[Any], Document]  # of the board: the rules, told to players
    sample: Callable[[Any], Sample]  # of the board
    first_year: Callable[[Any], int]  # of the rules
    guide: Document  # for the GM, beside the forms: what may be written in them


@dataclass(frozen=True)
class Appraisal:
    """A sheet as far as it can be priced. Its `data` has `points`, with `available`, `spent` and `left`."""

    data: dict[str, Any]
    document: Document
    problems: Sequence[Problem]


@dataclass(frozen=True)
class System:
    name: str
    rulebook_file: Traversable
    editions: Mapping[str, Mapping[str, str]]  # other revisions, each as the settings that differ
    first_year: int
    events: Sequence[type[Event]]
    engine: AnyEngine
    presenter: Presenter
    quote: Quoter | None = None
    appraise: Callable[[Toml, Any], Appraisal] | None = None  # of a sheet that costs points, and the table
    builder: Callable[[Any], Sequence[Field]] | None = None  # of the board: its sheet, as a form
    designer: Designer | None = None
    combat: Combat[Any] | None = None  # if its games are battles
    deploy: Callable[[Muster], str] | None = None  # a battle file, if a campaign's forces can fight in it
    warfare: Warfare | None = None  # if its games are campaigns that can have battles
    workshop: Workshop | None = None  # if each GM writes its rules

    @cached_property
    def codec(self) -> Codec:
        return Codec([*SHARED_EVENTS, *self.events])

    def rulebook(self) -> str:
        return self.rulebook_file.read_text(encoding="utf-8")

    def empty_table(self) -> AnyTable:
        return self.engine.table(self.engine.projection.empty())


@cache
def system_named(name: str) -> System:
    installed = entry_points(group="turnwright.systems")
    point = installed[names.choose(name, sorted(installed.names), "installed game system")]
    try:
        system = point.load()
    except Exception as fault:
        if point.module.startswith(f"{__name__}."):
            raise
        raise Refusal(
            f"the game system {point.name} cannot be loaded from {point.value}: {fault!r}"
        ) from fault
    if not isinstance(system, System) or system.name != point.name:
        raise Refusal(f"{point.value} is not a game system called {point.name}, as its package says it is")
    return system


def all_systems() -> Iterable[System]:
    """Another package's system that is broken is left out, so that it stops no game but its own."""
    for name in sorted(entry_points(group="turnwright.systems").names):
        with suppress(Refusal):
            yield system_named(name)
