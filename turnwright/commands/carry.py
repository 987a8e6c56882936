"""Carrying a game out of a store and into another."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from turnwright.audit.exports import ExportReader, export_lines
from turnwright.audit.links import Broken, Hidden
from turnwright.audit.rebuild import save_snapshots
from turnwright.audit.verifier import Verifier
from turnwright.commands.answer import Answer, Progress, said, silently, viewer_named
from turnwright.commands.proof import open_export
from turnwright.common.numbers import counted
from turnwright.common.problems import Problem, Refusal
from turnwright.events.record import Record
from turnwright.game import reading
from turnwright.history import History

if TYPE_CHECKING:
    from turnwright.store import Store

Sink = Callable[[Iterable[bytes]], None]


def export(
    store: "Store", game: str, write: Sink, viewer: str | None = None, progress: Progress = silently
) -> Answer:
    with reading(store, game) as history:
        viewer = viewer and viewer_named(viewer, history.table())
        head = history.head
        write(export_lines(history.name, progress(history.log.records(), head.seq, "Exporting"), viewer))
    whose = (
        f"It holds only what {viewer} may know."
        if viewer
        else "It holds every secret, and the open turn's dice."
    )
    data = {"game": history.name, "as": viewer, "events": head.seq, "head": head.hash.hex()}
    return Answer(data, said(f"Exported {counted(head.seq, 'event')} of {history.name}. {whose}"))


def import_game(
    open_store: Callable[[], "Store"],
    lines: Iterable[bytes],
    source: str,
    name: str | None = None,
    progress: Progress = silently,
) -> Answer:
    """All or nothing: each event is verified on its way in, and a fault undoes the transaction."""
    export = open_export(lines, source)
    if export.header.viewer is not None:
        raise Refusal(
            Problem(
                f"this is {export.header.viewer}'s export, which can be verified but not played",
                file=source,
            )
        )
    try:
        with open_store().create(export.header.game if name is None else name) as log:
            log.append(_verified(export))
            history = History(log)
            save_snapshots(history, progress(log.records(), history.head.seq, "Rebuilding"))
            history.table().rules  # noqa: B018  a rulebook that this version cannot read is refused now
    except Broken as broken:
        raise Refusal(Problem(f"{broken}; nothing was imported", export.line_of(broken), source)) from None
    data = {
        "game": log.name,
        "turn": history.turn,
        "events": history.head.seq,
        "head": history.head.hash.hex(),
    }
    return Answer(
        data, said(f"Imported {log.name}: {counted(history.head.seq, 'event')}, with {history.turn} open.")
    )


def backup(store: "Store", path: Path) -> Answer:
    store.backup(path)
    return Answer(
        {"file": str(path)},
        said(f"Backed up every game to {path}, which is itself a store: open it with --db."),
    )


def _verified(export: ExportReader) -> Iterator[Record]:
    verifier = Verifier()
    for link in export.links():
        verifier.check(link)
        if isinstance(link, Hidden):
            raise Broken(link.seq, "is hidden")
        yield link
