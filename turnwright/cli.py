"""The `turnwright` command. Its subcommands are in `turnwright.terminal`."""

import errno
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from turnwright import __version__
from turnwright.terminal.shell import Turnwright, database_option, encoding_option, json_option

# At Python's usual 700, a large share of a command goes on searching modules and states for garbage.
_GARBAGE_THRESHOLD = 100_000

_SECTIONS = {
    "Playing": "campaign",
    "The update": "story",
    "Letters": "letters",
    "Stories and the chronicle": "chronicle",
    "Maps": "maps",
    "Deadlines and notices": "deadlines",
    "Battles": "battles",
    "On the web": "serving",
    "In Discord": "discord",
    "The rules": "rules",
    "Computer nations": "computer",
    "Looking back, and changing course": "history",
    "Proof and safe keeping": "records",
}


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
    gc.set_threshold(_GARBAGE_THRESHOLD)
    for stream in (sys.stdout, sys.stderr):  # Windows would write a redirected report in its own code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with _output_written():
            turnwright()
    finally:
        gc.freeze()  # or Python would search all that was imported for garbage, on its way out
