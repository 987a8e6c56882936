"""Exporting a game from a store, and importing it into another."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypedDict

from turnwright.audit.exports import ExportReader, export_lines, header_of
from turnwright.audit.links import Broken, Hidden
from turnwright.audit.rebuild import save_snapshots
from turnwright.audit.verifier import Verifier
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.games.setup import seat_creator
from turnwright.commands.history.forks import battles_told
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import viewer_named
from turnwright.commands.results import Progress, Result, silently, untitled
from turnwright.commands.war.campaign_sync import name_for_copy
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.problems import Problem, Refusal, blaming
from turnwright.common.wording import counted
from turnwright.events.record import Attachment, Record
from turnwright.game import reading
from turnwright.history import History

if TYPE_CHECKING:
    from turnwright.store import Log

Sink = Callable[[Iterable[bytes]], None]

LEFT_OUT = "An export leaves out seats, links, drafts and the channels for notices. A backup keeps them."


Exported = TypedDict(
    "Exported", {"game": str, "as": str | None, "events": int, "head": str, "battles": list[str]}
)


class Imported(TypedDict):
    game: str
    turn: Turn
    events: int
    head: str
    battles: list[str]


@query(Permission.PLAYER_OR_GM, opens=True)
def export(grant: Grant, game: str, write: Sink, progress: Progress = silently) -> Result[Exported]:
    """A campaign goes with its battles. A power's export has its own, as its side saw them."""

    def lines(history: History, name: str, viewer: str | None, battles: Iterable[str]) -> Iterator[bytes]:
        records = progress(history.log.records(), history.head.seq, f"Exporting {history.name}")
        header = header_of(name, viewer, battles)
        return export_lines(header, records, history.may_read(viewer), history.log.attachments.stored)

    def with_battles(history: History) -> Iterator[bytes]:
        yield from lines(history, history.name, viewer, battles)
        for battle, side in battles.items():
            with reading(grant.store, games[battle]) as fought:
                yield from lines(fought, battle, side, ())

    with reading(grant.store, game) as history:
        viewer = viewer_named(grant.viewer, history.context())
        games = grant.store.battles.games_of(history.name)
        ever = history.battles_ever_joined(viewer, only_out=viewer is not None)
        joined = (each for each in ever if each.battle in games)
        battles = {each.battle: viewer and each.sides[viewer] for each in joined}
        write(with_battles(history))
    head = history.head
    what = f"{counted(head.seq, 'event')} of {history.name}"
    if battles:
        what += f", and {counted(len(battles), 'battle')}"
    whose = f"only what {viewer} may know" if viewer else "every secret, and the open turn's dice"
    data: Exported = {
        "game": history.name,
        "as": viewer,
        "events": head.seq,
        "head": head.hash.hex(),
        "battles": list(battles),
    }
    return Result(data, untitled(f"Exported {what}. It holds {whose}.", LEFT_OUT))


@command(Permission.GAME_CREATOR, atomic=False)
def import_game(
    grant: Grant,
    lines: Iterable[bytes],
    source: str,
    name: str | None = None,
    progress: Progress = silently,
    *,
    keep_dice: bool = False,
) -> Result[Imported]:
    """All or nothing: each event is verified on its way in, and a fault undoes the transaction.

    The original may have been played on, so the copy gets new dice with its first write, unless told not to.
    """
    with blaming(source):
        export, verifier = ExportReader(lines), Verifier()
        if export.header.viewer is not None:
            raise Refusal(f"this is {export.header.viewer}'s export, which can be verified but not played")
        try:
            with grant.store.atomically() as store:
                games = export.games()
                exported_as = next(games).game
                with store.create(exported_as if name is None else name) as log:
                    history = _load(log, export, verifier, progress, keep_dice)
                battles = []
                for battle in (header.game for header in games):
                    taken = store.games()
                    own = name_for_copy(log.name, battle, taken) if names.same(battle, taken) else battle
                    with store.create(own) as fought:
                        vouched = Verifier(vouched=verifier.vouched.get(battle, ()))
                        _load(fought, export, vouched, progress, keep_dice)
                    store.battles.add(own, log.name, battle)
                    battles.append(own)
                seat_creator(store, log.name, grant.person)
        except Broken as broken:
            problem = export.problem(broken)
            raise Refusal(Problem(f"{problem.message}; nothing was imported", problem.line)) from None
    head = history.head
    data: Imported = {
        "game": history.name,
        "turn": history.turn,
        "events": head.seq,
        "head": head.hash.hex(),
        "battles": battles,
    }
    imported = f"Imported {history.name}: {counted(head.seq, 'event')}, with {history.turn} open."
    if not keep_dice:
        imported += " It gets new dice when it is next played, since those in the export may have been shown."
    unseated = "An export has no seats or channels, so invite its players again."
    return Result(data, untitled(imported, battles_told(battles), unseated))


def _load(
    log: "Log", export: ExportReader, verifier: Verifier, progress: Progress, keep_dice: bool
) -> History:
    log.append(_verified(export, verifier, log.attachments.add))
    history = History(log)
    save_snapshots(history, progress(log.records(), history.head.seq, "Rebuilding"))
    _ = history.context().rules  # reading them refuses a rulebook that this version cannot use
    if not keep_dice:
        log.restored.set()
    return history


def _verified(
    export: ExportReader, verifier: Verifier, keep: Callable[[Attachment], None]
) -> Iterator[Record]:
    for link in export.links():
        verifier.check(link)
        if isinstance(link, Hidden):
            raise Broken(link.seq, "is hidden")
        if isinstance(link, Attachment):
            keep(link)
        else:
            yield link
    verifier.finish()
