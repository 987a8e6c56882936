"""Sending orders: in a form, as a file, a line at a time, or by marking a message."""

from functools import partial

import discord

from turnwright.commands.clock import deadlines
from turnwright.commands.discord import accounts, play
from turnwright.commands.inputs import Source
from turnwright.commands.play import orders
from turnwright.commands.war import listing
from turnwright.common import utf16
from turnwright.common.problems import Refusal
from turnwright.discord import suggest
from turnwright.discord.callers import Caller, Seat, account_of
from turnwright.discord.registry import HANDLERS
from turnwright.discord.replies import FIELD_LENGTH, Answer, Button, Form, Reply, followed_by, with_text
from turnwright.events.base import audience_of
from turnwright.reports.model import Paragraph

_TYPED = "your orders"
_MOST_BUTTONS = 5


@HANDLERS.slash("orders", opens_form=True, battle=suggest.battles)
def write_orders(
    caller: Caller, file: discord.Attachment | None = None, add: bool = False, battle: str | None = None
) -> Answer:
    """Write this turn's orders in a form, or send them as a file.

    Args:
        file: A text file of orders
        add: Add them to those that you have sent, and replace none
        battle: The battle that they are for
    """
    seat = caller.seat(battle)
    return _send(seat, caller.read(file), add) if file else _form(seat, add)


@HANDLERS.slash("gm orders", opens_form=True, power=suggest.powers, battle=suggest.battles)
def write_for(
    caller: Caller, power: str, file: discord.Attachment | None = None, battle: str | None = None
) -> Answer:
    """Give a power's orders yourself.

    Args:
        power: The power, or in a battle the side
        file: A text file of orders
        battle: The battle that they are for
    """
    seat = caller.seat(battle).acting_for(power)
    return _send(seat, caller.read(file)) if file else _form(seat)


@HANDLERS.slash("order", text=suggest.order, battle=suggest.battles)
def add_order(caller: Caller, text: str, battle: str | None = None) -> Answer:
    """Add one order to this turn's. Names are completed as you type.

    Args:
        text: The order
        battle: The battle that it is for
    """
    return _send(caller.seat(battle), Source(_TYPED, text), add=True)


@HANDLERS.slash("check", opens_form=True, battle=suggest.battles)
def check_orders(caller: Caller, file: discord.Attachment | None = None, battle: str | None = None) -> Answer:
    """See how orders would be read, without sending them.

    Args:
        file: A text file of orders
        battle: The battle that they are for
    """
    seat = caller.seat(battle)
    return _check(caller, seat, caller.read(file)) if file else _check_form("", caller, seat)


@HANDLERS.slash("ready", battle=suggest.battles)
def mark_ready(caller: Caller, undo: bool = False, battle: str | None = None) -> Answer:
    """Say that you have no more orders for this turn.

    Args:
        undo: Take the mark away
        battle: The battle that you are ready in
    """
    seat = caller.seat(battle)
    return Reply.of(deadlines.mark_ready(seat.actor, seat.game, seat.own_power, not undo))


@HANDLERS.menu("Send as orders")
def send_message(caller: Caller, message: discord.Message) -> Answer:
    return _from_message(caller, message, add=False)


@HANDLERS.menu("Add to orders")
def add_message(caller: Caller, message: discord.Message) -> Answer:
    return _from_message(caller, message, add=True)


@HANDLERS.route("write", opens_form=True)
def open_form(_: Caller, seat: Seat) -> Answer:
    """The form is for the turn that is open now, however old the button."""
    return _form(seat.at(seat.overview.place))


@HANDLERS.route("orders")
def take_form(_: Caller, seat: Seat, how: str, version: str, text: str) -> Answer:
    return _send(seat, Source(_TYPED, text), how == "add", version or None)


@HANDLERS.route("check")
def take_check(caller: Caller, seat: Seat, text: str) -> Answer:
    return _check(caller, seat, Source(_TYPED, text))


@HANDLERS.route("ready")
def press_ready(_: Caller, seat: Seat, version: str | None = None) -> Answer:
    return Reply.of(deadlines.mark_ready(seat.actor, seat.game, seat.own_power, version=version))


def _form(seat: Seat, add: bool = False) -> Answer:
    power = seat.own_power
    title = f"{seat.place.turn}: {power}"
    if add:
        return Form(title, seat.route("orders", "add", ""), "More orders", hint="One on each line.")
    text, version = play.sent_as_one(seat.actor, seat.game, power)
    if utf16.length(text) > FIELD_LENGTH:
        return with_text(
            text, "Your orders are too long for a form. Edit this file, and send it with /orders."
        )
    template = "" if text else orders.template(seat.actor, seat.game, power).data["template"]
    return Form(
        title,
        seat.route("orders", "replace", version),
        "Orders",
        text or (template if utf16.length(template) <= FIELD_LENGTH // 2 else ""),
        "One on each line. They replace any that you have sent. /help lists them.",
    )


def _send(seat: Seat, source: Source, add: bool = False, version: str | None = None) -> Reply:
    result = orders.submit(seat.actor, seat.game, seat.own_power, source, add, version)
    ready = Button("Ready", seat.route("ready", result.data["version"]), "success")
    return Reply.of(result, ready, Button("Change them", seat.route("write")))


def _check_form(text: str, _: Caller, seat: Seat) -> Answer:
    return Form(
        f"{seat.place.turn}: {seat.own_power}",
        seat.route("check"),
        "Orders to check",
        text,
        "Nothing is sent.",
    )


def _check(caller: Caller, seat: Seat, source: Source) -> Reply:
    version = orders.sent(seat.actor, seat.game, seat.own_power).data["version"]
    buttons = [
        caller.button("Send them", seat, lambda _, seat: _send(seat, source, version=version), source.text)
    ]
    if utf16.length(source.text) <= FIELD_LENGTH:
        buttons.append(
            caller.button(
                "Change them", seat, partial(_check_form, source.text), source.text, opens_form=True
            )
        )
    return Reply.of(orders.check(seat.actor, seat.game, seat.own_power, source), *buttons)


def _from_message(caller: Caller, message: discord.Message, add: bool) -> Answer:
    """A message is for the turn in which it was written, or last edited. The GM may mark a player's."""
    written = message.edited_at or message.created_at
    seat = caller.seat(written=written)
    if message.author.id != caller.account.id:
        if not seat.is_gm:
            raise Refusal("you can send only a message that you wrote yourself", code="forbidden")
        seat = seat.acting_for(accounts.power_of(seat.actor, seat.game, account_of(message.author)))
    source = _written_in(caller, message)
    room = caller.whereabouts.room
    is_private = room and room.audience == audience_of(seat.own_power)
    note = Paragraph("" if is_private else "Others may be able to read that message.", "quiet")

    def send(_: Caller, seat: Seat, version: str | None = None) -> Reply:
        sent = _send(seat, source, add, version)
        return Reply(followed_by(sent.document, note), sent.buttons)

    battles = [] if seat.is_gm or seat.is_battle else listing.battles(seat.actor, seat.game).data["battles"]
    fighting = [caller.seat(each["game"], written) for each in battles if not each["ended"]]
    if not fighting:
        return send(caller, seat)
    buttons = [
        caller.button(
            each.game,
            each,
            partial(send, version=orders.sent(each.actor, each.game, each.own_power).data["version"]),
            source.text,
        )
        for each in [seat, *fighting][:_MOST_BUTTONS]
    ]
    return Reply.saying("Which are these orders for?", buttons=buttons)


def _written_in(caller: Caller, message: discord.Message) -> Source:
    """Discord turns a long message into a text file, so that is what is meant when there is one."""
    files = [each for each in message.attachments if (each.content_type or "text/").startswith("text/")]
    if not files:
        return Source(_TYPED, message.content)
    if len(files) > 1:
        raise Refusal("that message has several files; send one at a time with /orders")
    return caller.read(files[0])
