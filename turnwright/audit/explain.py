"""Why a field has its value: each recorded event that moved it. No rule is run again."""

import heapq
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Any

from turnwright.audit.renamed_figures import entry_under, figure_names
from turnwright.campaign.projects.events import ProjectsStarted
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.common.patterns import regex
from turnwright.events.base import GM, PUBLIC, Cause, Event, PowerEvent, audience_of, readable_by
from turnwright.events.envelope import Entry
from turnwright.events.figures import Changed, SecretChanged
from turnwright.events.orders import OrderJudged, Warned
from turnwright.events.rolls import AnyRolled
from turnwright.events.succession import PowerRenamed
from turnwright.history import History
from turnwright.projections.figure_names import FigureNames
from turnwright.projections.view import AnyView
from turnwright.reports.presenter import Presenter
from turnwright.reports.working import StepView, step_view

_ROLL = regex(r"roll \S+/\d+", re.IGNORECASE)
_ORIGINS = ("projects_started", "rolled", "rolled_for", "rolled_in_secret")


class Origin(Frozen):
    """What a step goes back to: the order that began a project, or a roll that a ruling cites."""

    event: int
    turn: Turn
    text: str


class Link(Frozen):
    event: int
    turn: Turn
    before: Any
    after: Any
    what: str
    cause: Cause | None
    working: list[StepView]
    origins: list[Origin]


def field_paths(view: Mapping[str, Any], under: str = "") -> Iterator[str]:
    for name, value in view.items():
        yield under + name
        if isinstance(value, dict):
            yield from field_paths(value, f"{under}{name}.")


def look_up(view: Any, path: str) -> Any:
    """The value at a dotted path, or None. A name in the path may hold dots itself."""
    if isinstance(view, list):
        view = {str(index): item for index, item in enumerate(view)}
    if not isinstance(view, dict):
        return None
    if path in view:
        return view[path]
    inner = (look_up(view[name], path[len(name) + 1 :]) for name in view if path.startswith(f"{name}."))
    return next((value for value in inner if value is not None), None)


def watched_view(power: str, game_view: AnyView, presenter: Presenter) -> dict[str, Any]:
    """A power's view with its projects and works by id, since their places in a queue shift."""
    view = presenter.power_view(game_view[power], game_view)
    return view | {
        queue: {each["id"]: each for each in view.get(queue, ())} for queue in ("projects", "works")
    }


def trace(
    history: History,
    power: str,
    field: str,
    at: int,
    figures: Collection[str],
    as_gm: bool,
    watched: Callable[[Iterable[Entry]], Iterable[Entry]],
    after: int = 0,
) -> dict[str, list[Link]]:
    """The steps of a field, then of each field that went into those, and so on back.

    `figures` are the power's plain numbers at the point, each of which only one kind of event moves.
    Steps up to event `after`, by which the power must have joined, are left out and never read.
    """
    traced: dict[str, list[Link]] = {}
    wanted = [field]
    while wanted:
        entries = history.entries(after, at, audiences=readable_by(power))
        if as_gm:
            secrets = history.entries(after, at, kinds=["rolled_in_secret", "secret_changed"])
            entries = heapq.merge(entries, secrets, key=attrgetter("seq"))
        tracer = _Tracer(history, wanted, figures)
        if after:
            tracer.skip_to(after, history, power, as_gm)
        traced |= tracer.follow(watched(entries), figure_names(history, at))
        used = (
            name for links in traced.values() for link in links for step in link.working for name in step.uses
        )
        wanted = [name for name in dict.fromkeys(used) if name not in traced]
    return traced


class _Tracer:
    """Folds what one power knows, and notes each event after which a watched field reads differently."""

    def __init__(self, history: History, fields: list[str], figures: Collection[str]) -> None:
        self.system, self.view = history.system, history.system.empty_context()
        self.power = ""  # its name so far, which its own first event gives
        self.links: dict[str, list[Link]] = {field: [] for field in fields}
        self.composite = [field for field in fields if field not in figures]
        self.origins: dict[str, Origin] = {}  # by a project's id, or by a roll's purpose
        self.skipped: Iterator[Entry] = iter(())  # those that may be origins, from the last backwards
        self.opening: dict[str, Any] | None = None  # the composite fields, after the skipped events

    def skip_to(self, seq: int, history: History, power: str, as_gm: bool) -> None:
        self.power = history.name_at(power, seq) or power
        self.view = history.context_to_play_on(seq).copy(seen_by=self.power)
        self.opening = dict(self._composite_readings()) if self.composite else {}
        audiences = [PUBLIC, audience_of(power), *([GM] if as_gm else [])]
        self.skipped = history.entries(upto=seq, audiences=audiences, kinds=_ORIGINS, backwards=True)

    def follow(self, entries: Iterable[Entry], later_names: FigureNames) -> dict[str, list[Link]]:
        for entry in entries:
            self.system.engine.projection.evolve(self.view.state, entry.event)
            if isinstance(entry.event, PowerEvent):
                self.power = entry.event.power
            elif isinstance(entry.event, PowerRenamed):
                self.power = entry.event.renaming(self.power)
            for field, value in self._readings(entry, later_names):
                links = self.links[field]
                before = links[-1].after if links else self._first_value(field, value, entry.event)
                if value != before:
                    links.append(self._link(entry_under(later_names, entry), before, value))
            self.origins |= _origins_in(entry)
        return self.links

    def _readings(self, entry: Entry, later_names: FigureNames) -> Iterator[tuple[str, Any]]:
        event = entry.event
        path = later_names.path(event.field, entry.seq) if isinstance(event, Changed | SecretChanged) else ""
        if isinstance(event, Changed) and path in self.links and path not in self.composite:
            yield path, self.view[self.power][event.field]
        if isinstance(event, SecretChanged) and event.name == self.power and path in self.links:
            yield path, event.to
        if (
            self.composite
            and self.power in self.view.world.roster
            and not isinstance(event, OrderJudged | Warned | SecretChanged)
        ):
            yield from self._composite_readings()

    def _composite_readings(self) -> Iterator[tuple[str, Any]]:
        view = watched_view(self.power, self.view, self.system.presenter)
        return ((field, look_up(view, field)) for field in self.composite)

    def _first_value(self, field: str, value: Any, first: Event) -> Any:
        """A field's value before the first event traced. A secret figure's is the rulebook's at the start."""
        if isinstance(first, SecretChanged):
            return first.to - first.by
        if self.opening is None:
            return None
        if isinstance(first, Changed) and field not in self.composite:
            return value - first.by
        return self.opening[field]

    def _link(self, entry: Entry, before: Any, after: Any) -> Link:
        event = entry.event
        cited = _ROLL.findall(event.cause.reason) if event.cause else []
        keys = [*getattr(event, "ids", ()), *map(names.key, cited)]
        origins = list(dict.fromkeys(filter(None, map(self._origin, keys))))
        what = event.memo if isinstance(event, Changed | SecretChanged) else event.tell()
        working = [step_view(step, self.view) for step in event.working]
        return Link(entry.seq, entry.turn, before, after, what, event.cause, working, origins)

    def _origin(self, key: str) -> Origin | None:
        while key not in self.origins and (entry := next(self.skipped, None)):
            for earlier, origin in _origins_in(entry).items():
                self.origins.setdefault(earlier, origin)
        return self.origins.get(key)


def _origins_in(entry: Entry) -> dict[str, Origin]:
    event = entry.event
    if isinstance(event, ProjectsStarted):
        return dict.fromkeys((*event.ids, *event.subjects), Origin(entry.seq, entry.turn, str(event.cause)))
    if isinstance(event, AnyRolled):
        return {names.key(event.roll.purpose): Origin(entry.seq, entry.turn, event.tell())}
    return {}
