"""Carrying a game out of a store and into another."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from turnwright.audit.exports import ExportReader, export_lines, header_of
from turnwright.audit.links import Broken, Hidden
from turnwright.audit.rebuild import save_snapshots
from turnwright.audit.verifier import Verifier
from turnwright.commands.answer import Answer, Progress, said, silently, viewer_named
from turnwright.common.problems import Problem, Refusal, blaming
from turnwright.common.wording import counted
from turnwright.events.record import Record
from turnwright.game import reading
from turnwright.history import History

if TYPE_CHECKING:
    from turnwright.store import Log, Store

Sink = Callable[[Iterable[bytes]], None]


def export(
    store: "Store", game: str, write: Sink, viewer: str | None = None, progress: Progress = silently
) -> Answer:
    """A campaign goes with its battles. A power's export has its own, as its side saw them."""

    def lines(history: History, viewer: str | None, battles: dict[str, str | None]) -> Iterator[bytes]:
        records = progress(history.log.records(), history.head.seq, f"Exporting {history.name}")
        yield from export_lines(header_of(history.name, viewer, battles), records, history.may_read(viewer))
        for battle, side in battles.items():
            with reading(store, battle) as fought:
                yield from lines(fought, side, {})

    with reading(store, game) as history:
        viewer = viewer_named(viewer, history.table())
        battles = _battles(history, viewer)
        write(lines(history, viewer, battles))
    head = history.head
    what = (
        f"{counted(head.seq, 'event')} of {history.name}"
        + f", and {counted(len(battles), 'battle')}" * bool(battles)
    )
    whose = f"only what {viewer} may know" if viewer else "every secret, and the open turn's dice"
    data = {
        "game": history.name,
        "as": viewer,
        "events": head.seq,
        "head": head.hash.hex(),
        "battles": list(battles),
    }
    return Answer(data, said(f"Exported {what}. It holds {whose}."))


def import_game(
    open_store: Callable[[], "Store"],
    lines: Iterable[bytes],
    source: str,
    name: str | None = None,
    progress: Progress = silently,
) -> Answer:
    """All or nothing: each event is verified on its way in, and a fault undoes the transaction."""
    with blaming(source):
        export, verifier, warnings = ExportReader(lines), Verifier(), []
        if export.header.viewer is not None:
            raise Refusal(f"this is {export.header.viewer}'s export, which can be verified but not played")
        try:
            with open_store().together() as transaction:
                games = export.games()
                exported_as = next(games).game
                history = _load(
                    transaction.create(exported_as if name is None else name), export, verifier, progress
                )
                for battle in (header.game for header in games):
                    own = Verifier(vouched=verifier.vouched.get(battle, ()))
                    if there := transaction.find(battle):
                        _check_same(there, export, own)
                        warnings.append(
                            Problem(f"the store has the battle {battle} already, which is shared")
                        )
                    else:
                        _load(transaction.create(battle), export, own, progress)
        except Broken as broken:
            problem = export.problem(broken)
            raise Refusal(Problem(f"{problem.message}; nothing was imported", problem.line)) from None
    head, battles = history.head, export.header.battles
    data = {
        "game": history.name,
        "turn": history.turn,
        "events": head.seq,
        "head": head.hash.hex(),
        "battles": battles,
    }
    return Answer(
        data,
        said(f"Imported {history.name}: {counted(head.seq, 'event')}, with {history.turn} open."),
        warnings=warnings,
    )


def _battles(history: History, viewer: str | None) -> dict[str, str | None]:
    """Each battle to export, with the side to export it as."""
    return {each.battle: viewer and each.sides[viewer] for each in history.battles_ever_joined(viewer)}


def _load(log: "Log", export: ExportReader, verifier: Verifier, progress: Progress) -> History:
    log.append(_verified(export, verifier))
    history = History(log)
    save_snapshots(history, progress(log.records(), history.head.seq, "Rebuilding"))
    history.table().rules  # noqa: B018  a rulebook that this version cannot read is refused now
    return history


def _check_same(log: "Log", export: ExportReader, verifier: Verifier) -> None:
    """A battle that the store has already, perhaps further on, is shared and not imported again."""
    (last,) = deque(_verified(export, verifier), maxlen=1)
    if [record.hash for record in log.records(after=last.seq - 1, upto=last.seq)] != [last.hash]:
        raise Refusal(f"the store has another game with the name of its battle {log.name}; use another store")


def _verified(export: ExportReader, verifier: Verifier) -> Iterator[Record]:
    for link in export.links():
        verifier.check(link)
        if isinstance(link, Hidden):
            raise Broken(link.seq, "is hidden")
        yield link
    verifier.finish()
