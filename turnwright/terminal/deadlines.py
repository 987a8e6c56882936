"""The subcommands of deadlines and notices."""

import click

from turnwright.commands.clock import channels, deadlines, terms
from turnwright.commands.results import AnyResult
from turnwright.terminal import files
from turnwright.terminal.shell import Commands, owner

COMMANDS = Commands()
NOTICES = Commands()


@COMMANDS.add("schedule")
@click.argument("game")
@click.argument("when", nargs=-1)
@click.option("--zone", metavar="ZONE", help="Your time zone, such as Europe/Berlin. The default is UTC.")
@click.option(
    "--remind", metavar="SPANS", help="When to send reminders: '2d, 3h' or none. The default is 1d."
)
@click.option("--early/--no-early", default=None, help="Whether a turn is due as soon as all are ready.")
@click.option("--hold/--run", default=None, help="Whether a turn that is due waits for you, or runs.")
@click.option(
    "--missing",
    metavar="N|N%|any",
    help="The turn waits for you if more powers than this sent nothing. The default is 50%.",
)
@click.option(
    "--hold-results/--show-results", default=None, help="Whether a turn's results wait for your update."
)
def schedule(
    game: str,
    when: tuple[str, ...],
    zone: str | None,
    remind: str | None,
    early: bool | None,
    hold: bool | None,
    missing: str | None,
    hold_results: bool | None,
) -> AnyResult:
    """Set when turns are due, and what happens then.

    WHEN is "Sunday 20:00", "Monday and Thursday 8pm", "every 3 days at 20:00", "every 2 weeks on Sunday at
    20:00" or "none". Turns run by themselves only while `turnwright serve` is running.
    """
    changes = terms.TermChanges(" ".join(when) or None, zone, remind, early, hold, missing, hold_results)
    if changes == terms.TermChanges():
        return deadlines.show(owner(), game)
    return deadlines.set_terms(owner(), game, changes)


@COMMANDS.add("deadline")
@click.argument("game")
@click.option("--at", metavar="TIME", help="'2027-01-10 20:00', 'Friday 8pm GMT', 'in 3 hours' or none.")
@click.option("--extend", metavar="SPAN", help="Put it off by this long, such as '2 days'.")
@click.option("--pause", is_flag=True, help="Stop the clock.")
@click.option("--resume", is_flag=True, help="Start it again.")
def deadline(game: str, at: str | None, extend: str | None, pause: bool, resume: bool) -> AnyResult:
    """Show, set, extend or pause the open turn's deadline."""
    if (at is not None) + (extend is not None) + pause + resume > 1:
        raise click.UsageError("Give only one of --at, --extend, --pause and --resume.")
    if at is not None:
        return deadlines.set_deadline(owner(), game, at)
    if extend is not None:
        return deadlines.extend(owner(), game, extend)
    if pause:
        return deadlines.pause(owner(), game)
    return deadlines.resume(owner(), game) if resume else deadlines.show(owner(), game)


@COMMANDS.add("ready")
@click.argument("game")
@click.argument("power")
@click.option("--undo", is_flag=True, help="Take the mark away.")
def ready(game: str, power: str, undo: bool) -> AnyResult:
    """Mark a power as ready for the turn to run."""
    return deadlines.mark_ready(owner(), game, power, not undo)


@NOTICES.add("add")
@click.argument("game")
@click.argument("address")
@click.option("--gm", is_flag=True, help="It hears what only the GM may know.")
@click.option("--power", metavar="POWER", help="It hears what this power may know.")
def add_channel(game: str, address: str, gm: bool, power: str | None) -> AnyResult:
    """Send a game's notices to an address: by default, the public ones.

    ADDRESS is a Discord or Slack webhook, any Apprise URL, or a mail address if the server has
    $TURNWRIGHT_MAIL. Give `-` to read it from standard input, and keep it out of your shell's history.
    """
    if gm and power is not None:
        raise click.UsageError("Give --gm or --power, and not both.")
    address = files.read(address).text if address == "-" else address
    return channels.add(owner(), game, address, channels.Subscriber(power, gm))


@NOTICES.add("list")
@click.argument("game")
def list_channels(game: str) -> AnyResult:
    """List a game's channels, with what waits for each and why."""
    return channels.listing(owner(), game)


@NOTICES.add("try")
@click.argument("game")
@click.argument("channel", type=int)
def try_channel(game: str, channel: int) -> AnyResult:
    """Have the server send what waits for a channel now, or else a trial."""
    return channels.try_out(owner(), game, channel)


@NOTICES.add("remove")
@click.argument("game")
@click.argument("channel", type=int)
def remove_channel(game: str, channel: int) -> AnyResult:
    """Stop sending to a channel."""
    return channels.remove(owner(), game, channel)


COMMANDS.append(click.Group("notices", NOTICES, help="Choose where notices go: Discord, mail and more."))
