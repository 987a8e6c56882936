"""The subcommands of letters."""

import click

from turnwright.campaign.letters.events import Answer, Proposal
from turnwright.commands.letters import reading, sending
from turnwright.commands.results import AnyResult
from turnwright.terminal import files
from turnwright.terminal.options import as_option, format_option
from turnwright.terminal.shell import Commands, owner

COMMANDS = Commands()


@COMMANDS.add("letter")
@click.argument("game")
@click.argument("sender", metavar="FROM")
@click.argument("to")
@click.argument("file")
@click.option("--gives", default="", metavar="TEXT", help="Attach an offer of this, such as '20 gold'.")
@click.option("--gets", default="", metavar="TEXT", help="What the offer asks in return.")
@click.option("--term", default="", metavar="TURNS", help="How long the deal lasts.")
@click.option("--clauses", default="", metavar="TEXT", help="Its clauses, for the GM to judge.")
@click.option("--secret", is_flag=True, help="Keep the deal from other powers.")
def letter(
    game: str, sender: str, to: str, file: str, gives: str, gets: str, term: str, clauses: str, secret: bool
) -> AnyResult:
    """Deliver a letter at once.

    TO is a power, or several with commas between them. An offer is added to the sender's orders.
    """
    offer = Proposal(gives, gets, term, clauses, secret)
    return sending.send(owner(), game, sender, [to], files.read(file), None if offer == Proposal() else offer)


@COMMANDS.add("letters")
@click.argument("game")
@as_option
@format_option
def letters(game: str, viewer: str | None, style: str) -> AnyResult:
    """Show the letters, oldest first."""
    return reading.letters(owner(viewer), game)


@COMMANDS.add("answer-letter")
@click.argument("game")
@click.argument("power")
@click.argument("letter_id", metavar="LETTER")
@click.argument("answer", type=click.Choice(["accept", "decline"]))
def answer_letter(game: str, power: str, letter_id: str, answer: Answer) -> AnyResult:
    """Accept or decline the offer in a letter. `letters` gives its id."""
    return sending.answer(owner(), game, power, letter_id, answer)
