"""The subcommands that prove a game, export it, import it, back it up and put it away."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from turnwright.audit.exports import LONGEST_LINE
from turnwright.commands.actors import Actor
from turnwright.commands.games import archive
from turnwright.commands.history import backups, export_import, spreadsheets, verification
from turnwright.commands.results import AnyResult
from turnwright.common.problems import Refusal
from turnwright.common.text import utf8_lines
from turnwright.terminal import files
from turnwright.terminal.options import as_option
from turnwright.terminal.shell import Commands, owner, progress, store, store_location, wants_json

COMMANDS = Commands()


@COMMANDS.add("verify")
@click.argument("game", required=False)
@click.option("--file", metavar="FILE", help="Check an export. No store is needed.")
@click.option(
    "--head", metavar="HASH", help="The hash at the foot of an old report, which must still be there."
)
def verify(game: str | None, file: str | None, head: str | None) -> AnyResult:
    """Check the chain, the dice and the snapshots."""
    if game is not None and file is None:
        return verification.verify(owner(), game, head, progress)
    if game is not None or file is None:
        raise click.UsageError("Give either GAME or --file FILE.")
    with files.opened(file) as export:
        return verification.verify_file(
            Actor.owner(), _lines(export, "Checking the chain"), files.shown(file), head
        )


@COMMANDS.add("export")
@click.argument("game")
@click.argument("file")
@as_option
def export(game: str, file: str, viewer: str | None) -> AnyResult:
    """Write a game as JSON Lines, whole or as a power may know it."""
    write = _sink(file)
    return _unless_printed(file, export_import.export(owner(viewer), game, write, progress))


@COMMANDS.add("import")
@click.argument("file")
@click.option("--name", metavar="NEW", help="Otherwise the name that it was exported under.")
@click.option("--keep-dice", is_flag=True, help="For a move: the game has not been played since the export.")
def import_game(file: str, name: str | None, keep_dice: bool) -> AnyResult:
    """Read a whole export into the store."""
    if file != "-" and not _has_store():  # a refusal should leave no new store behind
        with files.opened(file) as export:
            if problems := verification.verify_file(
                Actor.owner(), _lines(export, "Checking the chain"), file
            ).problems:
                raise Refusal(*problems)
    with files.opened(file) as export:
        source = _lines(export, "Importing")
        return export_import.import_game(
            Actor.owner(partial(store, create=True)),
            source,
            files.shown(file),
            name,
            progress,
            keep_dice=keep_dice,
        )


@COMMANDS.add("archive")
@click.argument("game")
@click.option("--undo", is_flag=True, help="Bring an archived game back.")
def archive_game(game: str, undo: bool) -> AnyResult:
    """Put a game away: it can be read, but has no orders, deadlines or notices."""
    return archive.bring_back(owner(), game) if undo else archive.archive(owner(), game)


@COMMANDS.add("delete")
@click.argument("game")
@click.option("--confirm", required=True, metavar="GAME", help="The game's name, once more.")
def delete_game(game: str, confirm: str) -> AnyResult:
    """Remove an archived game for good, with its battles."""
    return archive.delete(owner(), game, confirm)


@COMMANDS.add("backup")
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> AnyResult:
    """Copy the whole store to a new file, even while games run."""
    if str(file) == "-":
        raise click.UsageError("A backup is a database, and needs a file of its own.")
    return backups.backup(owner(), file)


@COMMANDS.add("restore")
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--dice-only", is_flag=True, help="Only draw new dice, for a store put back by other means.")
def restore(file: Path | None, dice_only: bool) -> AnyResult:
    """Put a backup in the store's place, with new dice for every open turn."""
    if file is not None and not dice_only:
        return backups.restore(Actor.owner(), store_location(), file)
    if file is None and dice_only:
        return backups.renew_all_dice(owner())
    raise click.UsageError("Give either a backup's FILE or --dice-only.")


@COMMANDS.add("rebuild")
@click.argument("game")
def rebuild(game: str) -> AnyResult:
    """Throw a game's snapshots away, and make them again from its log."""
    return verification.rebuild(owner(), game, progress)


@COMMANDS.add("csv")
@click.argument("game")
@click.argument("sheet", type=click.Choice(spreadsheets.SHEETS, case_sensitive=False))
@click.argument("file")
@as_option
@click.option("--decimal-comma", is_flag=True, help="Write 1,5 and separate cells with semicolons.")
def to_csv(game: str, sheet: str, file: str, viewer: str | None, decimal_comma: bool) -> AnyResult:
    """Write the accounts, or the ratings by turn, for a spreadsheet."""
    write = _sink(file)
    return _unless_printed(
        file, spreadsheets.to_csv(owner(viewer), game, sheet, write, decimal_comma, progress)
    )


@COMMANDS.add("ledger")
@click.argument("file")
@click.option(
    "--into", nargs=2, metavar="GAME POWER", help="Load each ledger into a new track of this power."
)
@click.option("--heading", metavar="TEXT", help="Load only the ledger under this heading.")
@click.option("--track", metavar="NAME", help="The track's name. Otherwise the ledger's heading.")
@click.option(
    "--trust", type=click.Choice(["amounts", "balances"]), help="Which to load where they disagree."
)
def ledger(
    file: str, into: tuple[str, str] | None, heading: str | None, track: str | None, trust: str | None
) -> AnyResult:
    """Find the slips in a hand-kept ledger, or load it into a game."""
    from turnwright.commands.history import ledgers  # its many patterns would slow every other command

    if not into and (heading or track or trust):
        raise click.UsageError("--heading, --track and --trust go with --into.")
    upload = ledgers.Upload(files.shown(file), files.read_bytes(file), files.named_encoding())
    if into:
        return ledgers.load_ledger(owner(), *into, upload, heading, track, trust)
    return ledgers.check_ledger(Actor.owner(), upload)


def _has_store() -> bool:
    try:
        store()
    except Refusal:
        return False
    return True


def _lines(file: BinaryIO, task: str) -> Iterable[bytes]:
    """An export's lines. Their number is known only at its end."""
    return progress(utf8_lines(file, LONGEST_LINE), None, task)


def _sink(file: str) -> export_import.Sink:
    if file == "-" and wants_json():
        raise click.UsageError("With --json, the output needs a file of its own.")
    return partial(files.write_over_same_kind, file)


def _unless_printed(file: str, result: AnyResult) -> AnyResult:
    """Nothing may follow a file on standard output."""
    if file == "-":
        click.get_current_context().exit()
    return result
