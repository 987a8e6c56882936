"""The `turnwright` command. Its subcommands are in `turnwright.terminal`."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from turnwright import __version__
from turnwright.terminal.shell import Section, Turnwright, database_option, encoding_option, json_option

_SECTIONS = (
    Section("Starting a game", "starting", "demo new games join move-in"),
    Section("Playing", "campaign", "template check submit thread status inbox unplayed gm roll run"),
    Section("How things stand", "state", "show"),
    Section("Reports", "reports", "report bulletin summary reports"),
    Section("The update", "story", "update publish release"),
    Section("Letters", "letters", "letter letters answer-letter"),
    Section("Stories and the chronicle", "chronicle", "stories take-down nation chronicle"),
    Section("Maps", "maps", "map"),
    Section("Deadlines and notices", "deadlines", "schedule deadline ready notices"),
    Section("Battles", "battles", "battle odds"),
    Section("On the web", "serving", "serve worker link invite"),
    Section("In Discord", "discord", "discord"),
    Section("The rules", "rules", "rules preview amend rename-figure sheet quote"),
    Section("Computer nations", "computer", "add-computer playtest"),
    Section("Looking back, and changing course", "history", "log explain diff replay fork rewind mend"),
    Section(
        "Proof and safe keeping",
        "records",
        "verify export import archive delete backup restore rebuild csv ledger",
    ),
)


@click.group(cls=Turnwright, sections=_SECTIONS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="turnwright")
@database_option
@encoding_option
@json_option
def turnwright() -> None:
    """Run games by post, on a log that can prove every number. Try `turnwright demo` first."""


@contextmanager
def _output_written() -> Iterator[None]:
    """Standard output may be a file on a full disk. Any other file is refused where it is written."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        # Or Python would try again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(f"The output is cut short: {error.strerror}. Whatever the command recorded stands.")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # Windows would write a redirected report in its own code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    with _output_written():
        turnwright()
