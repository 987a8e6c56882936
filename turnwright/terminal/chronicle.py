"""The subcommands of stories, nations' pages and the chronicle."""

from functools import partial
from pathlib import Path

import click

from turnwright.commands.chronicle import chapters, nations, stories
from turnwright.commands.chronicle.chapters import Chronicle
from turnwright.commands.results import AnyResult
from turnwright.common import limits
from turnwright.common.problems import Problem, Refusal
from turnwright.terminal import files
from turnwright.terminal.options import as_option, format_option, turn_option
from turnwright.terminal.shell import Commands, owner, progress

COMMANDS = Commands()


@COMMANDS.add("stories")
@click.argument("game")
@turn_option
@as_option
@format_option
@click.option("--private", is_flag=True, help="Also those that are not for everyone to read.")
def list_stories(game: str, turn: str | None, viewer: str | None, style: str, private: bool) -> AnyResult:
    """Show the stories that players sent with their orders."""
    return stories.stories(owner(viewer if viewer or private else ""), game, turn)


@COMMANDS.add("take-down")
@click.argument("game")
@click.argument("story")
@click.option("--undo", is_flag=True, help="Put it back.")
def take_down(game: str, story: str, undo: bool) -> AnyResult:
    """Take a story off the public pages. `stories --private` gives its id."""
    return stories.moderate(owner(), game, story, not undo)


@COMMANDS.add("nation")
@click.argument("game")
@click.argument("power")
@click.option("--description", metavar="FILE", help="Make this text its description.")
@click.option("--flag", metavar="FILE", help="Make this picture its flag.")
@click.option("--no-flag", is_flag=True, help="Remove its flag.")
def nation(game: str, power: str, description: str | None, flag: str | None, no_flag: bool) -> AnyResult:
    """Show or change a nation's public page."""
    if flag and no_flag:
        raise click.UsageError("Give --flag or --no-flag, and not both.")
    if not (description or flag or no_flag):
        return nations.nation(owner(), game, power)
    text = files.read(description).text if description else None
    picture = _picture(flag) if flag else None
    return nations.describe(owner(), game, power, text, b"" if no_flag else picture)


@COMMANDS.add("chronicle")
@click.argument("game")
@click.argument("folder", required=False)
@click.option("--turn", metavar="TURN", help="Show this turn's chapter.")
@format_option
def chronicle(game: str, folder: str | None, turn: str | None, style: str) -> AnyResult:
    """Show the chronicle, or save it as a static site.

    FOLDER is a new folder, one that an earlier run has filled, or a name that ends in .zip.
    """
    if folder and turn:
        raise click.UsageError("A site has every turn, so give FOLDER or --turn, and not both.")
    if folder:
        return chapters.save(owner(), game, partial(_write_site, folder), progress)
    return chapters.chapter(owner(), game, turn) if turn else chapters.contents(owner(), game)


def _picture(name: str) -> bytes:
    if not (data := files.read_bytes(name, limits.FLAG_BYTES)):
        raise Refusal(Problem("it is empty", file=files.shown(name)))
    return data


def _write_site(name: str, whole: Chronicle) -> None:
    """An earlier run's pages that are no longer part of the site are removed, and other files are left."""
    from turnwright.server.chronicle import SITE_FILES, STYLE_SHEET, site_files, zipped  # slow to import

    if name.lower().endswith(".zip"):
        files.write_over_same_kind(name, zipped(whole))
        return
    root = files.folder(name)
    stale: set[Path] = {path for pattern in SITE_FILES for path in root.glob(pattern)}
    if stale and not (root / STYLE_SHEET).exists():
        raise Refusal(Problem("it holds another site, which will not be overwritten", file=name))
    for path, data in site_files(whole):
        files.folder(str((root / path).parent))
        files.write(root / path, [data])
        stale.discard(root / path)
    for each in stale:
        each.unlink()
