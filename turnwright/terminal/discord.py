"""The subcommands that set up and inspect the Discord bot."""

import sys

import click

from turnwright.commands.discord import bot, guilds
from turnwright.commands.results import AnyResult
from turnwright.terminal import files
from turnwright.terminal.shell import Commands, owner

COMMANDS = Commands()
DISCORD = Commands()


@DISCORD.add("token")
@click.argument("token", default="-")
def give_token(token: str) -> AnyResult:
    """Give the bot's token, and get the link that invites it.

    With no TOKEN it is asked for, or read from standard input, which keeps it out of your shell's history.
    """
    if token == "-":
        token = (
            click.prompt("Token", hide_input=True, err=True) if sys.stdin.isatty() else files.read("-").text
        )
    return bot.set_token(owner(create=True), token)


@DISCORD.add("code")
@click.argument("game")
def make_code(game: str) -> AnyResult:
    """Get the command that puts a game on your Discord server."""
    return guilds.new_code(owner(), game)


@DISCORD.add("status")
@click.argument("game", required=False)
def show_status(game: str | None) -> AnyResult:
    """Show whether the bot is connected, or which of a game's posts wait and why."""
    return bot.show(owner()) if game is None else guilds.show(owner(), game)


@DISCORD.add("leave")
@click.argument("game")
def leave(game: str) -> AnyResult:
    """Take a game off Discord. Its channels and seats stay."""
    return guilds.leave(owner(), game)


@DISCORD.add("forget")
def forget_token() -> AnyResult:
    """Remove the bot's token, which stops the bot."""
    return bot.remove_token(owner())


COMMANDS.append(click.Group("discord", DISCORD, help="Set up and inspect the Discord bot."))
