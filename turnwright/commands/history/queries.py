"""Queries on the past: the log, the difference between two points, and when a power joined."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby, islice
from typing import Any, NotRequired, TypedDict

import msgspec

from turnwright.audit.differences import Difference, difference_blocks, power_differences, world_differences
from turnwright.campaign.ending.state import Ending
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named, viewer_named
from turnwright.commands.results import Result
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.events.base import Event, power_of
from turnwright.events.envelope import COMMAND_LINE, Entry
from turnwright.events.figures import Changed
from turnwright.events.game import PowerJoined, SeedDrawn
from turnwright.game import reading
from turnwright.history import History, lies_on
from turnwright.reports.model import Block, Document, Paragraph, Section, Table
from turnwright.reports.views import as_seen

# A GM who reads the log should not foresee the dice by accident, and `rules` shows the rulebook.
# `stories` shows a story, unless it has been taken down.
_LEFT_OUT = {
    "story_published": ("text",),
    "seed_drawn": ("seed", "private_seed", "phrase"),
    "seeds_kept": ("seeds", "private_seeds"),
    "game_started": ("rulebook",),
    "rules_changed": ("rulebook",),
    "rules_amended": ("rulebook",),
}
_NEVER_UNDONE = ("letter_sent", "letter_received", "nation_described", "story_moderated", "update_published")


class Filter(Frozen):
    power: str | None = None
    turn: str | None = None
    kinds: Sequence[str] = ()
    text: str | None = None
    undone: bool = False
    last: int | None = None


class LoggedEvent(TypedDict):
    seq: int
    turn: Turn
    at: datetime
    kind: str
    audience: str
    input: bool
    by: str | None
    undone: bool
    text: str
    event: dict[str, Any]


class TurnSeeds(TypedDict):
    seed: str
    private_seed: str


class EventLog(TypedDict):
    game: str
    events: list[LoggedEvent]
    seeds: NotRequired[dict[Turn, TurnSeeds]]  # once the GM has opened the secrets


Diff = TypedDict("Diff", {"game": str, "from": int, "to": int, "changes": list[Difference]})


@query(Permission.PLAYER_OR_GM, opens=True)
def log(grant: Grant, game: str, wanted: Filter) -> Result[EventLog]:
    with reading(grant.store, game) as history:
        viewer = None if grant.viewer is None else _ever_joined(grant.viewer, history)
        found = list(islice(_matching(history, wanted, viewer), wanted.last))[::-1]
        seeds = _opened_seeds(history)
    worth_reading = found if wanted.text else [pair for pair in found if not _moves_nothing(pair[0].event)]
    sections: list[Block] = [
        Section(turn, [Table(["Event", "For", "What happened"], list(_rows(list(together))), numeric=(0,))])
        for turn, together in groupby(worth_reading or found, lambda pair: pair[0].turn)
    ]
    document = Document(
        f"The log of {history.name}",
        [*(sections or [Paragraph("No event matches.")]), *_seed_sections(seeds)],
        f"as {viewer or 'the GM'} may read it",
    )
    data: EventLog = {"game": history.name, "events": [_entry_view(*pair) for pair in found]}
    if seeds:
        data["seeds"] = seeds
    return Result(data, document)


@query(Permission.PLAYER_OR_GM, opens=True)
def diff(grant: Grant, game: str, first: str, second: str, power: str | None = None) -> Result[Diff]:
    with reading(grant.store, game) as history:
        viewer = grant.viewer
        points = history.point(first, viewer), history.point(second, viewer)
        before, after = map(history.context, points)
        now, presenter = history.context(), history.system.presenter
    viewer = viewer_named(viewer, now)
    changes = world_differences(before, after, presenter) + power_differences(
        before, after, presenter, viewer
    )
    if power is not None:
        power = as_seen(now[power_named(power, now)], now, viewer).name
        changes = [change for change in changes if change.power == power]
    blocks = list(difference_blocks(changes, first, second)) or [Paragraph("Nothing differs.")]
    data: Diff = {"game": history.name, "from": points[0], "to": points[1], "changes": changes}
    return Result(data, Document(f"{history.name}: from {first} to {second}", blocks))


@query(Permission.ONLOOKER)
def turn_joined(grant: Grant, game: str, power: str) -> Turn | None:
    with reading(grant.store, game) as history:
        joined = history.joining(power)
        return history.record(joined[0]).turn if joined else None


def _opened_seeds(history: History) -> dict[Turn, TurnSeeds]:
    if not Ending.of(history.view("").world).is_open:
        return {}
    draws = (entry.event for entry in history.entries(kinds=["seed_drawn"]))
    return {
        each.turn: {"seed": each.seed, "private_seed": each.private_seed}
        for each in draws
        if isinstance(each, SeedDrawn)
    }


def _seed_sections(seeds: dict[Turn, TurnSeeds]) -> list[Section]:
    rows = [[turn, each["seed"], each["private_seed"]] for turn, each in seeds.items()]
    return [Section("Seeds", [Table(["Turn", "Seed", "Private seed"], rows)])] if rows else []


def _matching(history: History, wanted: Filter, viewer: str | None) -> Iterator[tuple[Entry, bool]]:
    """From the last, each entry that passes the filter, and whether it is undone. A rewind always passes."""
    codec, line = history.system.codec, history.line()
    power = wanted.power and _ever_joined(wanted.power, history)
    tenures = history.tenures(power) if power else {}
    records = history.log.records(
        audiences=history.audiences_ever(viewer),
        kinds=[_kind(text, codec.kinds) for text in wanted.kinds] or None,
        turn=wanted.turn and history.calendar.read(wanted.turn),
        backwards=True,
    )
    if viewer is not None:
        records = filter(history.may_read(viewer), records)
    for record in records:
        undone = not lies_on(line, record.seq) and record.kind not in _NEVER_UNDONE
        if wanted.undone or not undone or record.kind == "rewound":
            entry = codec.entry(record)
            concerned = (getattr(entry.event, field, None) for field in ("power", "name", "about"))
            is_about = any(lies_on(tenures.get(name or "", []), record.seq) for name in concerned)
            if (is_about or not power) and (not wanted.text or _says(entry.event, wanted.text)):
                yield entry, undone


def _ever_joined(text: str, history: History) -> str:
    """The power that a text names, even if a rewind undid its joining."""
    joins = map(
        history.system.codec.event, (each.body for each in history.log.records(kinds=["power_joined"]))
    )
    joined = [event.name for event in joins if isinstance(event, PowerJoined)]
    public = history.view("")
    known = names.same(text, public.world.roster) or public.power_names().formerly(text)
    return known or names.same(text, reversed(joined)) or power_named(text, public)


def _kind(text: str, kinds: Sequence[str]) -> str:
    """The kind of event that a text names. A system's own kinds may be named without their prefix."""
    spellings = {kind.rpartition(".")[2]: kind for kind in kinds} | {kind: kind for kind in kinds}
    return spellings[names.choose("_".join(text.replace("-", " ").split()), spellings, "kind of event")]


def _moves_nothing(event: Event) -> bool:
    """A new power's figures are recorded even if they are 0."""
    return isinstance(event, Changed) and not event.by


def _says(event: Event, text: str) -> bool:
    words = [event.tell(), str(event.cause or ""), *(step.text for step in event.working)]
    return names.key(text) in names.key("\n".join(words))


def _rows(found: list[tuple[Entry, bool]]) -> Iterator[list[str]]:
    """The rows of the log's table. A cause is given once, above the events that share it."""
    last_cause = None
    for entry, undone in found:
        event = entry.event
        cause = f"[{event.cause}]\n" if event.cause not in (None, last_cause) else ""
        last_cause = event.cause
        by = f"\n(by {entry.by})" if entry.by not in (None, COMMAND_LINE) else ""
        audience = {"public": "all", "gm": "GM"}.get(event.audience, power_of(event.audience))
        mark = "(undone) " if undone else ""
        yield [str(entry.seq), audience, cause + mark + event.tell().rstrip() + by]


def _entry_view(entry: Entry, undone: bool) -> LoggedEvent:
    event = entry.event
    fields = msgspec.structs.asdict(event)
    return {
        "seq": entry.seq,
        "turn": entry.turn,
        "at": entry.at,
        "kind": event.kind,
        "audience": event.audience,
        "input": event.is_input,
        "by": entry.by,
        "undone": undone,
        "text": event.tell(),
        "event": {name: value for name, value in fields.items() if name not in _LEFT_OUT.get(event.kind, ())},
    }
