"""Why a figure is what it is."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypedDict

from turnwright.audit.differences import change, shown
from turnwright.audit.explain import Link, field_paths, look_up, trace, watched_view
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named, viewer_named
from turnwright.commands.results import Progress, Result, silently
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.wording import counted
from turnwright.game import reading
from turnwright.history import History
from turnwright.reports.field_names import in_words
from turnwright.reports.model import Block, Document, Paragraph, Section, Table, without_empty_columns

_GROUPS = ("", "stock.", "ratings.", "tracks.", "derived.", "secret.")


class _Since(NamedTuple):
    """The turn from which a field is traced, and the event at which that opened."""

    turn: Turn
    opened: int


class Explanation(TypedDict):
    game: str
    power: str
    field: str
    event: int
    value: Any
    steps: list[Link]
    behind: dict[str, list[Link]]  # the steps of each figure that this one is worked out from


@query(
    Permission.OWN_POWER,
    denial="the reasons for {power}'s figures are its own orders, which {viewer} cannot see",
    opens=True,
)
def explain(
    grant: Grant,
    game: str,
    power: str,
    field: str,
    at: str | None = None,
    last: int | None = None,
    progress: Progress = silently,
    turns: int | None = None,
) -> Result[Explanation]:
    """`last` shortens only what a person reads. `turns` traces only the latest so many, which is quicker."""
    viewer = grant.viewer
    with reading(grant.store, game) as history:
        seq, presenter = history.point(at, viewer), history.system.presenter
        game_view = history.context(seq)
        power, viewer = power_named(power, game_view), viewer_named(viewer, game_view)
        view = watched_view(power, game_view, presenter)
        secrets = presenter.secrets(game_view[power], game_view) if viewer is None else {}
        view |= secrets
        path = _path(field, list(field_paths(view)), list(view["projects"]))
        value, notes = look_up(view, path), list[Block]()
        if found := re.fullmatch(r"projects\.(.+)\.due", path):
            projects = presenter.power_page(game_view[power], game_view)[0].get("projects", ())
            value = next((project["due"] for project in projects if project["id"] == found[1]), None)
            notes.append(Paragraph("This is a forecast. These are the project's steps so far."))
        since = _first_of_latest(turns, history, power, game_view.turn, seq) if turns else None
        traced = trace(
            history,
            power,
            re.sub(r"^(projects\..+)\.due$", r"\1.steps", path),
            seq,
            {*game_view[power].figures, *secrets},
            viewer is None,
            lambda entries: progress(entries, None, "Tracing"),
            since.opened if since else 0,
        )
    steps = traced.pop(next(iter(traced)))
    if since and not steps and value is None:  # it is gone, and its steps are older
        return explain.using(grant, game, power, field, at, last, progress)
    if not steps and value is None:
        close = names.suggestion(field, field_paths(view), "the power's JSON has them all")
        raise names.UnknownName(f"{power} has no field {names.quoted(field)}{close}")
    blocks = [
        *notes,
        *_steps(steps, last, since),
        *(
            Section(f"Behind it: {in_words(name, view)}", list(_steps(links, last, since)))
            for name, links in traced.items()
        ),
    ]
    document = Document(
        f"{in_words(path, view)}: {shown(value)}",
        blocks,
        f"{power}, in {history.name} at event {seq}, with {game_view.turn} open",
    )
    data: Explanation = {
        "game": history.name,
        "power": power,
        "field": path,
        "event": seq,
        "value": value,
        "steps": steps,
        "behind": traced,
    }
    cut = since or (last and max(map(len, [steps, *traced.values()])) > last)
    return Result(data, document, advice="--all shows every step." if cut else "")


@query(Permission.OWN_POWER, opens=True)
def opening_point(grant: Grant, game: str, power: str, turn: Turn) -> str:
    """The point at which a power's accounts of a turn open: the turn's start, or its joining if later."""
    with reading(grant.store, game) as history:
        joined, _ = history.joining(power_named(power, history.view(""))) or (0, None)
        return str(max(history.opening_of(turn) or 0, joined and history.end_of_input(joined)))


def _first_of_latest(turns: int, history: History, power: str, now: Turn, at: int) -> _Since | None:
    """None if the power has played no more turns than that."""
    calendar, (joined, _) = history.calendar, history.joining(power) or (at, None)
    if calendar.ordinal(now) - calendar.ordinal(history.record(joined).turn) <= turns:
        return None
    turn = calendar.add(now, -turns)
    opening = next(history.entries(joined, at, kinds=["turn_opened"], turn=turn), None)
    return _Since(turn, opening.seq) if opening else None


def _path(text: str, paths: list[str], projects: list[str]) -> str:
    """A field's path, from its last part if that is enough. A project may go by its place in the queue."""
    if (found := re.fullmatch(r"projects\.(\d{1,9})(\..*)?", text, re.IGNORECASE)) and int(found[1]) < len(
        projects
    ):
        text = f"projects.{projects[int(found[1])]}{found[2] or ''}"
    paths = [*paths, *(f"projects.{id}.due" for id in projects)]
    words = (text, text.replace(" ", "_"), text.replace("_", " "))
    spellings = (group + word for group in _GROUPS for word in words)
    return next(filter(None, (names.same(spelling, paths) for spelling in spellings)), text)


def _steps(links: list[Link], last: int | None, since: _Since | None) -> Iterator[Block]:
    if since and not links:
        yield Paragraph(f"It has not changed since {since.turn} opened.", "quiet")
        return
    links, left_out = (links[-last:], len(links) - last) if last and len(links) > last else (links, 0)
    if left_out or (since and links[0].before is not None):
        earlier = "Earlier steps" if since else counted(left_out, "earlier step")
        yield Paragraph(f"{earlier} brought it to {shown(links[0].before)}.", "quiet")
    rows = [
        [
            link.turn,
            str(link.event),
            change(link.before, link.after),
            shown(link.after),
            "\n".join(reasons(link)),
        ]
        for link in links
    ]
    yield without_empty_columns(Table(["Turn", "Event", "Change", "Value", "Why"], rows, numeric=(1, 2, 3)))


def reasons(link: Link) -> Iterator[str]:
    if link.cause is None or link.what != f"GM: {link.cause.reason}":
        yield link.what
    if link.cause and link.cause.kind != "phase":
        yield f"← {link.cause}"
    yield from (f"← {origin.turn}, event {origin.event}: {origin.text}" for origin in link.origins)
    yield from (f"· {step.text} [{step.authority}]" for step in link.working)
