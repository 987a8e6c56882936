"""Game systems. The core names none: each registers a `System` under the entry point `turnwright.systems`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.metadata import EntryPoints, entry_points
from importlib.resources.abc import Traversable
from typing import Any, Generic

from turnwright.battles.combat import Combat
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.war.warfare import Muster, Warfare
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Problem, Refusal
from turnwright.common.toml import Document as Toml
from turnwright.events import SHARED_EVENTS
from turnwright.events.base import Event
from turnwright.events.envelope import Codec
from turnwright.processors.context import AnyContext, AnyEngine, GameContext
from turnwright.projections.rulebook import R, Rulebook
from turnwright.projections.settings import Path
from turnwright.projections.state import P, Power, W, World
from turnwright.projections.view import GameView
from turnwright.reports.builder import FormField
from turnwright.reports.designer import Designer, Quote
from turnwright.reports.model import Document
from turnwright.reports.presenter import Presenter


class Sample(Frozen):
    """A power to try the rules on, and the orders that it gives every turn."""

    sheet: str
    orders: str


class RenamedRulebook(Frozen):
    text: str
    old: str
    new: str
    mentions: Sequence[Path]  # the GM's prose that still has the old name


class Workshop(Frozen, Generic[W, P, R]):
    """What a system supplies if each GM writes the rules. Its own rulebook is then a game to start from."""

    manual: Callable[[GameView[W, P, R]], Document]  # the rules, told to players
    sample: Callable[[GameView[W, P, R]], Sample]
    about: Callable[[R], str]  # the game in a sentence
    first_turn: Callable[[R], Turn]
    subject: Callable[[Path], str]  # what a setting is called
    # Given a rulebook as it is parsed, a figure's name, its new one, and any rules that it is to replace.
    rename: Callable[[Mapping[str, Any], str, str, R | None], RenamedRulebook]
    # The formulas that had no value for a power in a turn, given that turn's events.
    failures: Callable[[str, Sequence[Event], GameView[W, P, R]], Iterable[str]]
    guide: Document  # for the GM, beside the forms: what may be written in them


AnyWorkshop = Workshop[World, Power, Rulebook]


class Appraisal(Frozen):
    """A sheet as far as it can be priced. Its `data` has `points`, with `available`, `spent` and `left`."""

    data: dict[str, Any]
    document: Document
    problems: Sequence[Problem]


class Tools(Frozen, Generic[W, P, R], kw_only=True):
    """What a campaign may offer besides its turn."""

    # Prices a design, from its text, aptitudes by name and traits.
    quote: Callable[[str, Mapping[str, str], Sequence[str], GameView[W, P, R]], Quote] | None = None
    appraise: Callable[[Toml, GameContext[W, P, R]], Appraisal] | None = None  # a sheet that costs points
    builder: Callable[[GameView[W, P, R]], Sequence[FormField]] | None = None  # its sheet, as a form
    designer: Designer[W, P, R] | None = None
    warfare: Warfare[W, P, R] | None = None  # if its powers can fight battles
    workshop: Workshop[W, P, R] | None = None  # if each GM writes its rules


@dataclass(frozen=True)
class System:
    name: str
    rulebook_file: Traversable
    editions: Mapping[str, Mapping[str, str]]  # other revisions, each as the settings that differ
    first_year: int
    events: Sequence[type[Event]]
    engine: AnyEngine
    presenter: Presenter
    starters: Mapping[str, Traversable] = field(default_factory=dict)  # more games to start from, by name
    mechanics: Sequence[AnyMechanic] = ()
    tools: Tools[World, Power, Rulebook] = field(default_factory=Tools)
    combat: Combat[Any] | None = None  # if its games are battles
    deploy: Callable[[Muster], str] | None = None  # a battle file, if a campaign's forces can fight in it

    @cached_property
    def codec(self) -> Codec:
        return Codec([*SHARED_EVENTS, *self.events])

    @property
    def rulebook_names(self) -> tuple[str, ...]:
        return (self.name, *self.editions, *self.starters)

    def rulebook(self, name: str = "") -> str:
        """The text of a starter game, or else of the system's own rulebook."""
        return self.starters.get(name, self.rulebook_file).read_text(encoding="utf-8")

    def empty_context(self) -> AnyContext:
        return self.engine.context(self.engine.projection.empty())


@cache
def installed() -> EntryPoints:
    """Finding them reads the metadata of every package, so it is done once."""
    return entry_points(group="turnwright.systems")


@cache
def system_named(name: str) -> System:
    point = installed()[names.choose(name, sorted(installed().names), "installed game system")]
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
    for name in sorted(installed().names):
        with suppress(Refusal):
            yield system_named(name)
