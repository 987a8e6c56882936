"""The subcommand that shows how things stand."""

import click

from turnwright.commands.results import AnyResult
from turnwright.commands.views import state
from turnwright.terminal.options import (
    as_option,
    at_option,
    format_option,
)
from turnwright.terminal.shell import Commands, owner

COMMANDS = Commands()


@COMMANDS.add("show")
@click.argument("game")
@click.argument("power", required=False)
@at_option
@as_option
@format_option
def show(game: str, power: str | None, at: str | None, viewer: str | None, style: str) -> AnyResult:
    """Show a game or a power, now or then."""
    if power is None:
        return state.show_game(owner(viewer), game, at)
    return state.show_power(owner(viewer), game, power, at)
