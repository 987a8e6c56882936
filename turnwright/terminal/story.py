"""The subcommands of the update."""

import os
from functools import partial
from pathlib import Path

import click

from turnwright.commands.results import AnyResult
from turnwright.commands.story import updates
from turnwright.common import limits
from turnwright.terminal import files
from turnwright.terminal.options import turn_option
from turnwright.terminal.shell import Commands, owner

COMMANDS = Commands()


@COMMANDS.add("update")
@click.argument("game")
@turn_option
@click.option("--published", is_flag=True, help="Print the update that is out, to correct it.")
def update(game: str, turn: str | None, published: bool) -> AnyResult:
    """Print a Markdown draft of a turn's story, from public events only."""
    return updates.draft(owner(), game, turn, published)


@COMMANDS.add("publish")
@click.argument("game")
@click.argument("file")
@turn_option
@click.option(
    "--version", metavar="VERSION", help="From `update --json`. Refuse if the update has changed since."
)
def publish(game: str, file: str, turn: str | None, version: str | None) -> AnyResult:
    """Make a Markdown file, with its pictures, the update that leads a turn's bulletin."""
    return updates.publish(
        owner(), game, files.read(file), turn, version, partial(_picture, Path(file).parent)
    )


@COMMANDS.add("release")
@click.argument("game")
def release(game: str) -> AnyResult:
    """Show the players the results that are held back, with no update."""
    return updates.release(owner(), game)


def _picture(folder: Path, address: str) -> bytes | None:
    path = str(folder.absolute() / address)
    is_file = os.path.isfile(path)  # noqa: PTH113  it never raises
    return files.read_bytes(path, limits.PICTURE_BYTES) if is_file else None
