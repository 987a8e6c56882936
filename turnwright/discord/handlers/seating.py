"""Who plays what: seats that the GM gives, and sheets that players send."""

import discord

from turnwright.commands.discord import accounts
from turnwright.commands.inputs import Source
from turnwright.commands.people import applications
from turnwright.common import utf16
from turnwright.common.problems import Refusal
from turnwright.discord import cards, suggest
from turnwright.discord.callers import Caller, Seat, account_of, tag
from turnwright.discord.registry import HANDLERS
from turnwright.discord.replies import FIELD_LENGTH, Answer, Form, Reply, some_of, with_text

_SHEET = "the sheet"


@HANDLERS.slash("gm seat", power=suggest.powers)
def seat_player(caller: Caller, player: discord.Member, power: str) -> Answer:
    """Give someone a power to play, beside any player that it has.

    Args:
        player: Who plays it
        power: The power
    """
    return Reply.of(accounts.seat(caller.actor, caller.whereabouts.game, account_of(player), "player", power))


@HANDLERS.slash("gm handover", power=suggest.powers)
def hand_over(caller: Caller, power: str, to: discord.Member) -> Answer:
    """Hand a power to a new player. Its old ones lose their seats and its channel.

    Args:
        power: The power
        to: Its new player
    """
    game = caller.whereabouts.game
    return Reply.of(accounts.seat(caller.actor, game, account_of(to), "player", power, alone=True))


@HANDLERS.slash("gm appoint")
def appoint(caller: Caller, member: discord.Member) -> Answer:
    """Make someone a GM beside you. They will see every secret.

    Args:
        member: The new GM
    """
    return Reply.of(accounts.seat(caller.actor, caller.whereabouts.game, account_of(member), "gm", None))


@HANDLERS.slash("gm unseat")
def unseat(caller: Caller, member: discord.User) -> Answer:
    """End someone's seat, and shut them out of the private channels.

    Args:
        member: The player or GM
    """
    return Reply.of(accounts.unseat(caller.actor, caller.whereabouts.game, account_of(member)))


@HANDLERS.slash("apply", opens_form=True)
def apply(caller: Caller, file: discord.Attachment | None = None) -> Answer:
    """Send the GM a sheet for a new power, in a form or as a file.

    Args:
        file: The sheet, as a text file
    """
    game = caller.whereabouts.game
    if file:
        return _apply(caller, caller.read(file))
    earlier = applications.own(caller.actor, game) if caller.whereabouts.person else None
    text = earlier.text if earlier else ""
    if utf16.length(text) > FIELD_LENGTH:
        return with_text(text, "Your sheet is too long for a form. Edit this file, and send it with /apply.")
    hint = (
        f"The GM says: {earlier.note}" if earlier and earlier.note else "It is checked before the GM sees it."
    )
    return Form(f"Join {game}", f"sheet:{tag(game)}", "Your sheet", text, hint)


@HANDLERS.route("sheet", is_seated=False)
def take_sheet(caller: Caller, game: str, text: str) -> Answer:
    if game != tag(caller.whereabouts.game):
        raise Refusal("the game that this was for has left the server", code="stale")
    return _apply(caller, Source(_SHEET, text))


@HANDLERS.slash("gm sheets")
def show_sheets(caller: Caller) -> Answer:
    """See the sheets that wait for your approval."""
    return some_of(cards.sheets(caller.seat()), "No sheet is waiting.")


@HANDLERS.route("admit")
def approve(_: Caller, seat: Seat, person: str, version: str) -> Answer:
    waiting = applications.listing(seat.actor, seat.game).data["sheets"]
    text = next((each["text"] for each in waiting if each["person"] == int(person)), "")
    return Reply.of(applications.approve(seat.actor, seat.game, int(person), Source(_SHEET, text), version))


@HANDLERS.route("fault", opens_form=True)
def open_note(_: Caller, seat: Seat, person: str, version: str) -> Answer:
    applications.send_back.authorize(seat.actor, seat.game)
    return Form("Send the sheet back", seat.route("return", person, version), "What should change?")


@HANDLERS.route("return")
def send_back(caller: Caller, seat: Seat, person: str, version: str, note: str) -> Answer:
    """An applicant has no room yet, so the note goes to them directly."""
    returned = applications.send_back(seat.actor, seat.game, int(person), note, version)
    account = accounts.tied_to(seat.actor, seat.game, int(person))
    news = Reply.saying(f"The GM of {seat.game} has sent your sheet back. Change it with /apply.", note)
    if account is None or caller.connection.tell(account, news):
        return Reply.of(returned)
    return Reply.saying(
        *returned.document.blocks, "They take no direct messages, so tell them to look at /apply."
    )


def _apply(caller: Caller, sheet: Source) -> Reply:
    return Reply.of(accounts.apply(caller.owner, caller.whereabouts.game, caller.account, sheet))
