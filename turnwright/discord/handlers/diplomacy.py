"""Letters, offers and deals."""

import textwrap
from collections.abc import Collection, Iterator
from typing import cast

from turnwright.campaign.deals.events import Reply as DealReply
from turnwright.campaign.letters.events import Answer as LetterAnswer
from turnwright.campaign.letters.events import Proposal
from turnwright.commands.editor import lines
from turnwright.commands.inputs import Source
from turnwright.commands.letters import reading, sending
from turnwright.commands.letters.mailbox import GM_READS
from turnwright.commands.play import deals, orders
from turnwright.commands.powers import power_named
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.discord import cards, suggest
from turnwright.discord.callers import TAG_LENGTH, Caller, Seat
from turnwright.discord.registry import HANDLERS
from turnwright.discord.replies import MOST_CARDS, Answer, Button, Form, Reply

_LETTERS_SHOWN = 5
_MOST_NAMED = 5  # recipients, whose tags a route has room for


@HANDLERS.slash("deals")
def show_deals(caller: Caller) -> Answer:
    """See your deals, and answer offers."""
    seat = caller.seat()
    shown = deals.deals(seat.actor, seat.game, seat.own_power)
    if not shown.data["deals"]:
        return Reply.saying("You have no deals or offers. To make one, use /offer.")
    return [Reply.of(shown), *cards.offers(seat)[:MOST_CARDS]]


@HANDLERS.route("deal")
def answer_offer(_: Caller, seat: Seat, offer: str, reply: str) -> Answer:
    """The answer is an order like any other, so it takes effect when the turn runs."""
    power = seat.own_power
    offers = deals.deals(seat.actor, seat.game, power).data["deals"]
    deal = next((each for each in offers if cards.offer_tag(each) == offer), None)
    if deal is None:
        raise Refusal("that offer is no longer open; /deals shows those that are", code="stale")
    if deal["ordered"] == reply:
        return Reply.saying(f"Your orders {reply} it already.")
    added = lines.add_answer(
        seat.actor, seat.game, power, lines.Draft(add=True), deal["id"], cast(DealReply, reply)
    )
    sent = orders.submit(seat.actor, seat.game, power, Source("your answer", added.data["line"]), add=True)
    return Reply.of(sent, Button("Ready", seat.route("ready", sent.data["version"]), "success"))


@HANDLERS.slash("letter", opens_form=True, to=suggest.recipients)
def write_letter(caller: Caller, to: str) -> Answer:
    """Write to other powers. The letter arrives at once.

    Args:
        to: A power, or several with commas between them
    """
    seat = caller.seat()
    known = seat.overview.context
    recipients = list(dict.fromkeys(power_named(each, known) for each in _names_in(to, known.world.roster)))
    if not 0 < len(recipients) <= _MOST_NAMED:
        raise Refusal(f"name from 1 to {_MOST_NAMED} powers here; /link leads to the site, which takes more")
    return _form(seat, recipients, seat.route("letter", "".join(map(seat.tag_of, recipients))))


@HANDLERS.route("letter")
def send_letter(_: Caller, seat: Seat, tags: str, text: str) -> Answer:
    return _send(seat, [seat.power_tagged(each) for each in textwrap.wrap(tags, TAG_LENGTH)], text)


@HANDLERS.slash("offer", to=suggest.recipients)
def make_offer(
    caller: Caller,
    to: str,
    give: str = "",
    get: str = "",
    turns: str = "",
    clauses: str = "",
    secret: bool = False,
    text: str = "",
) -> Answer:
    """Offer a deal in a letter, which the other power can accept at once.

    Args:
        to: The other power
        give: What you give, such as 100 credits, or 10 credits a turn
        get: What you get
        turns: How many turns it lasts
        clauses: Any other terms, in your own words
        secret: Keep the deal out of the news
        text: The letter that goes with it
    """
    seat, offer = caller.seat(), Proposal(give, get, turns, clauses, secret)
    letter = Source("your letter", text or "We make you this offer.")
    return Reply.of(sending.send(seat.actor, seat.game, seat.own_power, [to], letter, offer))


@HANDLERS.slash("letters")
def read_letters(caller: Caller) -> Answer:
    """Read your latest letters."""
    seat = caller.seat()
    found = reading.letters(seat.actor, seat.game).data["letters"][-_LETTERS_SHOWN:]
    reading.mark_read(seat.actor, seat.game, [each["id"] for each in found])
    return [cards.letter(seat, each) for each in found] or Reply.saying("There are no letters.")


@HANDLERS.route("reply", opens_form=True)
def open_reply(_: Caller, seat: Seat, letter: str) -> Answer:
    return _form(seat, _others(seat, letter), seat.route("replied", letter))


@HANDLERS.route("replied")
def send_reply(_: Caller, seat: Seat, letter: str, text: str) -> Answer:
    sent = _send(seat, _others(seat, letter), text)
    reading.mark_read(seat.actor, seat.game, [letter])
    return sent


@HANDLERS.route("bargain")
def answer_letter(_: Caller, seat: Seat, letter: str, reply: str) -> Answer:
    return Reply.of(sending.answer(seat.actor, seat.game, seat.own_power, letter, cast(LetterAnswer, reply)))


def _names_in(text: str, known: Collection[str]) -> Iterator[str]:
    """Commas part them, except within a name that is known."""
    parts = text.split(",")
    while parts:
        ends = range(min(len(parts), limits.NAME_LENGTH), 1, -1)
        end = next((end for end in ends if names.same(",".join(parts[:end]), known)), 1)
        name, parts = ",".join(parts[:end]).strip(), parts[end:]
        if name:
            yield name


def _form(seat: Seat, recipients: list[str], route: str) -> Form:
    return Form(f"To {listed(recipients)}", route, f"From {seat.own_power}", hint=GM_READS)


def _send(seat: Seat, recipients: list[str], text: str) -> Reply:
    return Reply.of(
        sending.send(seat.actor, seat.game, seat.own_power, recipients, Source("your letter", text))
    )


def _others(seat: Seat, letter: str) -> list[str]:
    for each in reading.letters(seat.actor, seat.game).data["letters"]:
        if each["id"] == letter:
            return [name for name in (each["from"], *each["recipients"]) if name != seat.power]
    raise Refusal("that letter is not one of yours", code="not_found")
