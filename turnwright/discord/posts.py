"""What the bot posts for a notice. It is read as the room's audience, so it holds only what they may know."""

import logging
from collections.abc import Sequence

from msgspec.structs import replace

from turnwright.commands.actors import Actor
from turnwright.commands.clock import deadlines
from turnwright.commands.discord import play, rooms
from turnwright.commands.discord.rooms import Destination
from turnwright.commands.letters import reading
from turnwright.commands.results import AnyResult
from turnwright.commands.views import reports
from turnwright.common.problems import Refusal, Unavailable
from turnwright.discord import cards
from turnwright.discord.callers import Seat
from turnwright.discord.messages import Message, messages_of
from turnwright.discord.replies import MOST_CARDS, Button, Reply
from turnwright.events.base import GM, PUBLIC, power_of
from turnwright.notifications.notices import REMINDER, UPDATE
from turnwright.reports.model import Code, Divider, Document, Paragraph, Section
from turnwright.store import Store
from turnwright.store.outbox import SILENT, WELCOME, Delivery, Queued

_WELCOMES = {
    PUBLIC: "Each turn's news and map will be posted here. To join, send the GM a sheet with /apply.",
    GM: "This channel is the GM's. Seat players with /gm seat, and see who is in with /gm status.",
}
_POWERS_WELCOME = (
    "This channel is for this power and the GM, and its reports come here. /help lists what you can do."
)

logger = logging.getLogger(__name__)


def messages_for(store: Store, delivery: Delivery) -> list[Message]:
    """The notice's own words are posted when no more can be made of it, as after a rewind."""
    (notice,) = delivery.notices
    if notice.topic == SILENT or (notice.topic.startswith(UPDATE) and delivery.audience != PUBLIC):
        return []
    try:
        with store.at_one_moment() as moment:  # or the power's name might pass to another meanwhile
            room = rooms.destination(Actor.owner(moment), delivery.game, delivery.channel)
            replies = (
                _replies(_seat(moment, delivery.game, room), notice, room)
                if room and not room.is_dormant
                else []
            )
        messages = [message for reply in replies for message in messages_of(reply)]
    except Unavailable:
        raise
    except Exception as error:  # the notice matters more than its report
        logger.warning("a post is plain: %s", error, exc_info=not isinstance(error, Refusal))
        messages = []
    return messages or messages_of(_plain(notice))


def report_for(seat: Seat, turn: str | None) -> AnyResult:
    """A power's report, the GM's summary or the public bulletin, with its map."""
    if seat.power:
        return reports.report(seat.actor, seat.game, seat.power, turn, with_map=True)
    write = reports.summary if seat.is_gm else reports.bulletin
    return write(seat.actor, seat.game, turn, with_map=True)


def _seat(store: Store, game: str, room: Destination) -> Seat:
    viewer = None if room.hears_as == GM else power_of(room.hears_as)
    return Seat.of(Actor.owner(store, acting_as=viewer), game)


def _replies(seat: Seat, notice: Queued, room: Destination) -> Sequence[Reply]:
    topic, _, subject = notice.topic.partition(" ")
    if topic == WELCOME:
        welcome = Section(room.label, [Paragraph(_WELCOMES.get(room.room.audience, _POWERS_WELCOME))])
        return [Reply.saying(welcome, buttons=cards.turn_buttons(seat)), *_missed(seat, notice)]
    if topic == rooms.BATTLE:
        return [_report(seat, None), _next_turn(seat, notice)]
    if topic == rooms.SHEET:
        return cards.sheets(seat, int(subject))
    if topic == REMINDER and seat.power:
        return [_reminder(seat, notice, room)]
    if topic == "letter":
        found = reading.letters(seat.actor, seat.game).data["letters"]
        return [cards.letter(seat, each) for each in found if each["id"] == subject]
    if topic == UPDATE:
        return [_update(seat, subject)]
    if notice.map_at and (turn := play.turn_run_by(seat.actor, seat.game, notice.map_at)):
        offers = cards.offers(seat)[:MOST_CARDS] if seat.power else []
        return [_report(seat, turn), *offers, _next_turn(seat, notice)]
    return []


def _missed(seat: Seat, notice: Queued) -> list[Reply]:
    """A power's last report from before it had a room, as when a turn ran while the bot was down."""
    if not (seat.power and notice.map_at):
        return []
    turn = play.last_turn_played(seat.actor, seat.game, seat.power, notice.map_at)
    return [_report(seat, turn)] if turn else []


def _report(seat: Seat, turn: str | None) -> Reply:
    """A power's ends with a template of orders to copy, which is left out, since the form has it."""
    report = report_for(seat, turn).document
    match report.blocks:
        case [*others, Section(blocks=[Code()])] if seat.power:
            return Reply(replace(report, blocks=others))
    return Reply(report)


def _update(seat: Seat, turn: str) -> Reply:
    """The bulletin has been posted already, so this is only its lead, which a divider ends."""
    bulletin = report_for(seat, turn).document
    end = max((at for at, block in enumerate(bulletin.blocks) if isinstance(block, Divider)), default=None)
    return Reply(Document(f"The update for {turn}", bulletin.blocks[:end]))


def _reminder(seat: Seat, notice: Queued, room: Destination) -> Reply:
    """It pings only those who are late when it is posted. In public it would tell everyone who they are."""
    is_late = play.is_late(
        seat.actor, seat.game, seat.own_power, room.in_battle.ally if room.in_battle else None
    )
    plain = _plain(notice, cards.turn_buttons(seat))
    return Reply(plain.document, plain.buttons, mentions=sorted(room.players) if is_late else ())


def _next_turn(seat: Seat, notice: Queued) -> Reply:
    clock = deadlines.show(seat.actor, seat.game).data
    ended = seat.overview.context.world.ended
    outlook = ended or (f"{clock['turn']} is open." if clock["state"] == "off" else clock["outlook"])
    return Reply.saying(Section(notice.title, [Paragraph(outlook)]), buttons=cards.turn_buttons(seat))


def _plain(notice: Queued, buttons: Sequence[Button] = ()) -> Reply:
    said = Section(notice.title, [Paragraph(notice.body)]) if notice.body else notice.title
    return Reply.saying(said, buttons=buttons)
