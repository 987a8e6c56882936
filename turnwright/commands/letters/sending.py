"""Sending a letter, and answering the offer in one."""

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypedDict

from msgspec.structs import replace

from turnwright.campaign.control.state import has_player
from turnwright.campaign.letters.events import Answer, Letter, LetterSent, OfferAnswer, Party, Proposal
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command
from turnwright.commands.history.out_of_play import all_recorded
from turnwright.commands.inputs import Source, checked_prose
from turnwright.commands.letters.mailbox import (
    GM_READS,
    Delivered,
    check_has_letters,
    conversation_of,
    delivered,
)
from turnwright.commands.letters.offers import Dealings, deal_in, order_answer, order_offer
from turnwright.commands.letters.reading import LetterView, Reader, letter_blocks
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import PowerIds
from turnwright.commands.results import Result, untitled
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.versions import check_version
from turnwright.common.wording import listed
from turnwright.events.base import GM, audience_of
from turnwright.game import posting, reading
from turnwright.history import History
from turnwright.notifications.notices import Notice, addressed
from turnwright.scheduling import wall
from turnwright.store.unread import UnreadLetters

if TYPE_CHECKING:
    from turnwright.store import Log

_ANSWER_TEXTS: dict[Answer, str] = {"accept": "We accept your offer.", "decline": "We decline your offer."}
_NOTICE_LENGTH = 1_500  # characters of a letter that its notice quotes


class Sent(TypedDict):
    game: str
    letter: LetterView


@command(Permission.OWN_POWER)
def send(
    grant: Grant,
    game: str,
    power: str,
    to: Sequence[str],
    text: Source,
    offer: Proposal | None = None,
    conversation: str | None = None,
) -> Result[Sent]:
    """Each of `to` is a name, or several with commas between them. An offer joins the sender's orders.

    `conversation` is the one that the sender saw, in case a name has since passed to another power.
    """
    with text.blamed():
        words = checked_prose(text.text)
        if not words:
            raise Refusal("the letter is empty")
    with reading(grant.store, game) as history:
        check_has_letters(history)
        ids = PowerIds(history)
    sender = _party(power, ids)
    letter = Letter(secrets.token_hex(8), history.turn, sender, _recipients(to, sender, ids), words)
    why = "one of these names now belongs to another power, so nothing was sent"
    check_version(conversation, conversation_of(each.id for each in letter.parties), why, text=text.text)
    if offer is None:
        return _deliver(grant, game, letter)
    if len(letter.recipients) > 1:
        raise Refusal("a deal has two parties, so a letter with an offer goes to one power")
    attached = order_offer(grant, game, sender.name, letter.recipients[0].name, offer)
    return _deliver(grant, game, replace(letter, offer=attached), f"The offer is in {sender.name}'s orders.")


@command(Permission.OWN_POWER)
def answer(grant: Grant, game: str, power: str, letter_id: str, answer: Answer) -> Result[Sent]:
    """Add the answer to the power's orders, and tell the offer's sender in a letter."""
    with reading(grant.store, game) as history:
        check_has_letters(history)
        reader = Reader(history, power)
        mail = delivered(grant.store, game, reader.power_id)
        item = next((each for each in mail if each.letter.id == letter_id), None)
        if item is None or item.letter.offer is None or item.letter.sender.id == reader.power_id:
            raise Refusal(f"{power} has had no offer in a letter {names.quoted(letter_id)}", code="not_found")
        offered, shown = deal_in(item.letter, reader.ids), reader.view(item)["offer"]
        if not (offered and shown and shown["status"] == "open"):
            raise Refusal("this offer is no longer open")
        if shown["ordered"]:
            raise Refusal(f"{offered.partner}'s orders already answer this offer; change it there")
        dealings = Dealings(history, offered.partner)
    offer = replace(item.letter.offer, terms=dealings.terms_now(item.letter.offer.terms, item.seq))
    order_answer(grant, game, offered, offer, answer, dealings)
    reply = Letter(
        secrets.token_hex(8),
        history.turn,
        _party(offered.partner, reader.ids),
        (_party(offered.proposer, reader.ids),),
        _ANSWER_TEXTS[answer],
        answers=OfferAnswer(letter_id, answer),
    )
    struck = f"It is in {offered.partner}'s orders. The deal is struck when the turn runs, if both can pay."
    return _deliver(grant, game, reply, struck if answer == "accept" else "")


def _party(text: str, ids: PowerIds) -> Party:
    id = ids.id_of(text)
    return Party(id, ids.name_of(id) or text)


def _recipients(to: Sequence[str], sender: Party, ids: PowerIds) -> tuple[Party, ...]:
    named = [part for text in to for part in ([text] if names.same(text, ids.names) else text.split(","))]
    wanted = list(dict.fromkeys(filter(None, map(str.strip, named))))
    if len(wanted) > limits.RECIPIENTS:
        raise Refusal(f"a letter goes to at most {limits.RECIPIENTS} powers", code="over_limit")
    recipients = tuple(dict.fromkeys(_party(name, ids) for name in wanted))
    if not recipients:
        raise Refusal("say whom the letter is for")
    if sender in recipients:
        raise Refusal(f"{sender.name} cannot write to itself")
    return recipients


def _deliver(grant: Grant, game: str, letter: Letter, note: str = "") -> Result[Sent]:
    _check_allowance(grant, game, letter)
    _check_parties_are_known(grant, game, letter)
    full = grant.store.in_full()
    with reading(full, game) as history:
        ids = PowerIds(history)
    # A turn whose results are held back may have renamed a party, and the log files by its present name.
    sender, *recipients = (Party(each.id, ids.name_of(each.id) or each.name) for each in letter.parties)
    filed = replace(letter, sender=sender, recipients=tuple(recipients))
    with posting(full, game, sender.name) as played:
        played.play(LetterSent(sender.name, sender.id, filed))
    with reading(grant.store, game) as history:
        item = Delivered(letter, history.head.seq, wall.now())
        view = Reader(history, letter.sender.name).view(item)
    with reading(grant.store.as_published(), game) as published:
        _notify(item, published, played.log)
    with grant.store.connected(write=True) as connection:
        UnreadLetters(connection, game).add(letter.id, (each.id for each in letter.recipients))
    told = f"The letter has reached {listed(view['recipients'])}. {GM_READS}"
    return Result({"game": history.name, "letter": view}, untitled(f"{told} {note}".strip()))


def _check_parties_are_known(grant: Grant, game: str, letter: Letter) -> None:
    """The GM may be writing for a power whose very joining is among results that are held back."""
    with reading(grant.store.as_published(), game) as history:
        ids = PowerIds(history)
    if unknown := [each.name for each in letter.parties if ids.name_of(each.id) is None]:
        raise Refusal(
            f"the players learn of {listed(unknown)} only with the results, so this letter must wait"
        )


def _check_allowance(grant: Grant, game: str, letter: Letter) -> None:
    """A letter counts once for each recipient, since the log keeps a copy for each."""
    with reading(grant.store.in_full(), game) as history:
        earlier = [each.letter for each in all_recorded(LetterSent, history, history.turn)]
    own = [each for each in (*earlier, letter) if each.sender.id == letter.sender.id]
    if len(own) > limits.LETTERS:
        raise Refusal(f"a power may send at most {limits.LETTERS} letters in a turn", code="over_limit")
    if sum(len(each.text) * len(each.recipients) for each in own) > limits.LETTERS_LENGTH:
        raise Refusal(
            f"a power's letters in a turn may have at most {limits.LETTERS_LENGTH:,} characters in all, "
            "counted once for each recipient",
            code="over_limit",
        )


def _notify(item: Delivered, history: History, log: "Log") -> None:
    """Tell each recipient, and the GM if one of them has no player. `history` has no held results."""
    if not (channels := log.outbox.channels()):
        return
    letter = Reader(history, PowerIds(history).name_of(item.letter.sender.id)).view(item)
    audiences = {audience_of(name) for name in letter["recipients"]}
    if not all(has_player(history.view(name)[name]) for name in letter["recipients"]):
        audiences.add(GM)
    text = letter["text"]
    if len(text) > _NOTICE_LENGTH:
        letter = {**letter, "text": f"{text[:_NOTICE_LENGTH]}…"}
    lines = [f"To {listed(letter['recipients'])}.", *(block.text for block in letter_blocks(letter))]
    title = f"{history.name}: a letter from {letter['from']}"
    notice = Notice(title, "\n\n".join(lines), topic=f"letter {letter['id']}")
    log.outbox.queue(addressed(history, lambda each: notice if each in audiences else None, channels))
