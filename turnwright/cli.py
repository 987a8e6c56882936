"""The `turnwright` command. Its subcommands are in `turnwright.terminal`."""

import io
import sys

import click

from turnwright import __version__
from turnwright.terminal import battles, campaign, deadlines, history, records, rules, serving, war
from turnwright.terminal.shell import Turnwright, database_option, json_option

war.add_to(battles.battle)

_SECTIONS = {
    "Playing": campaign.COMMANDS,
    "Deadlines and notices": deadlines.COMMANDS,
    "Battles": battles.COMMANDS,
    "On the web": serving.COMMANDS,
    "The rules": rules.COMMANDS,
    "Looking back, and changing course": history.COMMANDS,
    "Proof and safe keeping": records.COMMANDS,
}


@click.group(cls=Turnwright, sections=_SECTIONS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="turnwright")
@database_option
@json_option
def turnwright() -> None:
    """Run games by post, on a log that can prove every number. Try `turnwright demo` first."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # Windows would write a redirected report in its own code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    turnwright()
