"""The GM's running of a turn: who is in, the deadline, the run and the update."""

import discord

from turnwright.commands.clock import deadlines, terms
from turnwright.commands.desk import readiness
from turnwright.commands.discord import guilds
from turnwright.commands.inputs import Source
from turnwright.commands.play import turns
from turnwright.commands.story import updates
from turnwright.commands.views import overview
from turnwright.common import utf16
from turnwright.discord import suggest
from turnwright.discord.callers import Caller, Seat
from turnwright.discord.registry import HANDLERS
from turnwright.discord.replies import FIELD_LENGTH, Answer, Button, Form, Reply, followed_by, with_text
from turnwright.reports.model import Paragraph


@HANDLERS.slash("gm status", battle=suggest.battles)
def show_status(caller: Caller, battle: str | None = None) -> Answer:
    """See who is in, and then preview or run the turn.

    Args:
        battle: See who is in for this battle's round
    """
    return press_status(caller, caller.seat(battle))


@HANDLERS.route("status")
def press_status(_: Caller, seat: Seat) -> Answer:
    seat = seat.at(seat.overview.place)
    status, tied = readiness.status(seat.actor, seat.game), guilds.show(seat.actor, seat.game)
    is_waiting = any(each["fault"] for each in tied.data["channels"])
    held = [*tied.document.blocks, Paragraph("/gm repair says what to do.")] if is_waiting else []
    version = status.data["version"]
    buttons = [
        Button("Preview", seat.route("preview")),
        Button("Run it", seat.route("run", version, "as set"), "danger"),
    ]
    if not seat.is_battle:
        buttons.append(Button("Run it, and hold the results", seat.route("run", version, "hold"), "danger"))
    return Reply(followed_by(status.document, *held), [] if seat.overview.context.world.ended else buttons)


@HANDLERS.slash("gm run", battle=suggest.battles)
def ask_to_run(caller: Caller, battle: str | None = None) -> Answer:
    """Run the turn. You first see who is in, and confirm.

    Args:
        battle: Run this battle's round
    """
    return press_status(caller, caller.seat(battle))


@HANDLERS.route("preview")
def preview(_: Caller, seat: Seat) -> Answer:
    return Reply.of(turns.preview(seat.actor, seat.game))


@HANDLERS.route("run")
def run(_: Caller, seat: Seat, version: str, results: str) -> Answer:
    """The summary goes to the GM's room, so the answer is short."""
    ran = turns.run(seat.actor, seat.game, version=version, hold=True if results == "hold" else None)
    buttons = [] if seat.is_battle else [Button("Write the update", seat.route("draft"), "primary")]
    is_held = overview.of_game(seat.actor, seat.game).held is not None
    held = (
        "The players see nothing of it until you publish the update, or use /gm release." if is_held else ""
    )
    return Reply.saying(f"{ran.document.subtitle}.", held, buttons=buttons)


@HANDLERS.slash("gm extend", battle=suggest.battles)
def extend(caller: Caller, by: str, battle: str | None = None) -> Answer:
    """Put this turn's deadline off.

    Args:
        by: Such as 2 days
        battle: Put off this battle's round
    """
    seat = caller.seat(battle)
    return Reply.of(deadlines.extend(seat.actor, seat.game, by))


@HANDLERS.slash("gm deadline", battle=suggest.battles)
def set_deadline(caller: Caller, at: str, battle: str | None = None) -> Answer:
    """Set this turn's deadline.

    Args:
        at: Such as Friday 20:00, in 3 hours, or none
        battle: Set it for this battle's round
    """
    seat = caller.seat(battle)
    return Reply.of(deadlines.set_deadline(seat.actor, seat.game, at))


@HANDLERS.slash("gm schedule", battle=suggest.battles)
def set_schedule(caller: Caller, when: str, zone: str | None = None, battle: str | None = None) -> Answer:
    """Set when every turn is due.

    Args:
        when: Such as Sunday 20:00, every 3 days at 8pm, or none
        zone: Your time zone, such as Europe/Berlin
        battle: Set it for this battle's rounds
    """
    seat = caller.seat(battle)
    return Reply.of(deadlines.set_terms(seat.actor, seat.game, terms.TermChanges(when, zone)))


@HANDLERS.slash("gm publish", opens_form=True)
def publish(caller: Caller, file: discord.Attachment | None = None) -> Answer:
    """Publish the last turn's update, and any results that you held back.

    Args:
        file: The update, as a Markdown file
    """
    seat = caller.seat()
    return (
        Reply.of(updates.publish(seat.actor, seat.game, caller.read(file)))
        if file
        else open_draft(caller, seat)
    )


@HANDLERS.route("draft", opens_form=True)
def open_draft(_: Caller, seat: Seat) -> Answer:
    seat = seat.at(seat.overview.place)
    draft = updates.draft(seat.actor, seat.game).data
    text = draft["text"] or draft["draft"]
    if utf16.length(text) > FIELD_LENGTH:
        return with_text(
            text, "The draft is too long for a form. Edit this file, and send it with /gm publish."
        )
    hint = "In Markdown. It is posted in public, with the map."
    return Form(
        f"The update for {draft['turn']}", seat.route("publish", draft["version"]), "Update", text, hint
    )


@HANDLERS.route("publish")
def take_update(_: Caller, seat: Seat, version: str, text: str) -> Answer:
    return Reply.of(updates.publish(seat.actor, seat.game, Source("the update", text), version=version))


@HANDLERS.slash("gm release")
def release(caller: Caller) -> Answer:
    """Show the players the results that you held back, with no update."""
    seat = caller.seat()
    return Reply.of(updates.release(seat.actor, seat.game))
