"""The subcommands of ordinary play."""

from typing import Any

import click

from turnwright.commands.desk import actions, readiness, rolls, rulings
from turnwright.commands.desk.unplayed import unplayed
from turnwright.commands.play import orders, turns
from turnwright.commands.results import AnyResult
from turnwright.terminal import files
from turnwright.terminal.options import (
    pairs_option,
)
from turnwright.terminal.shell import Commands, owner, progress

COMMANDS = Commands()

add_option = click.option(
    "--add", is_flag=True, help="Add to the power's earlier orders, in place of replacing them."
)


@COMMANDS.add("template")
@click.argument("game")
@click.argument("power")
def template(game: str, power: str) -> AnyResult:
    """Print an orders file for a power to start from."""
    return orders.template(owner(), game, power)


@COMMANDS.add("check")
@click.argument("game")
@click.argument("power")
@click.argument("file")
@add_option
def check(game: str, power: str, file: str, add: bool) -> AnyResult:
    """Try a power's orders, and record nothing."""
    return orders.check(owner(), game, power, files.read(file), add)


@COMMANDS.add("submit")
@click.argument("game")
@click.argument("power")
@click.argument("file")
@add_option
def submit(game: str, power: str, file: str, add: bool) -> AnyResult:
    """Check a power's orders and record them. Sound lines stand even if others are refused."""
    return orders.submit(owner(), game, power, files.read(file), add)


@COMMANDS.add("thread")
@click.argument("game")
@click.argument("file")
@pairs_option(
    "--author",
    "authors",
    "NAME=POWER",
    "Say whose orders an author writes, or `-` for none. May be repeated.",
)
@pairs_option("--keep", "keep", "POWER=all|last", "Which of a power's posts count, if it has several.")
@add_option
@click.option("--adopt", is_flag=True, help="Record the orders, and not only show how the thread is read.")
def thread(game: str, file: str, adopt: bool, **choices: Any) -> AnyResult:
    """Split a copied thread by author into each power's orders, after a preview."""
    from turnwright.commands.desk import threads  # it brings in the tables of people and seats

    command = threads.adopt if adopt else threads.preview
    return command(owner(), game, files.read(file), threads.Choices(**choices))


@COMMANDS.add("status")
@click.argument("game")
def status(game: str) -> AnyResult:
    """Show who has sent orders."""
    return readiness.status(owner(), game)


@COMMANDS.add("inbox")
@click.argument("game")
def inbox(game: str) -> AnyResult:
    """List the actions that wait for the GM's answer."""
    return actions.inbox(owner(), game)


@COMMANDS.add("unplayed")
@click.argument("game")
def unplayed_powers(game: str) -> AnyResult:
    """List the powers with no player, and the orders that each would give."""
    return unplayed(owner(), game)


@COMMANDS.add("gm")
@click.argument("game")
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Show what they would do, and record nothing.")
def rule(game: str, file: str, dry_run: bool) -> AnyResult:
    """Carry out the GM's orders at once, all or none."""
    return (rulings.check_rulings if dry_run else rulings.rule)(owner(), game, files.read(file))


@COMMANDS.add("roll")
@click.argument("game")
@click.argument("dice")
@click.option("--for", "label", required=True, metavar="TEXT", help="What the roll decides.")
@click.option("--secret", is_flag=True, help="Tell the players only that a roll was made.")
@click.option("--power", metavar="POWER", help="Roll in secret, and show this power.")
def roll(game: str, dice: str, label: str, secret: bool, power: str | None) -> AnyResult:
    """Roll committed dice, such as 2d6+1, for a story event."""
    return rolls.roll(owner(), game, dice, label, secret, power)


@COMMANDS.add("run")
@click.argument("game")
@click.option("--turns", "count", type=click.IntRange(min=1), default=1, metavar="N", help="How many turns.")
@click.option("--dry-run", is_flag=True, help="Preview, and record nothing.")
@click.option("--power", metavar="POWER", help="With --dry-run, show this power's report.")
@click.option("--hold/--no-hold", default=None, help="Keep the results from the players until you publish.")
def run(game: str, count: int, dry_run: bool, power: str | None, hold: bool | None) -> AnyResult:
    """Run the open turn."""
    if dry_run:
        return turns.preview(owner(), game, count, power, progress)
    if power:
        raise click.UsageError("--power goes with --dry-run; after a run, use `report`.")
    return turns.run(owner(), game, count, progress, hold=hold)
