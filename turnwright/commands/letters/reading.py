"""Reading letters, and the marks on those that are unread.

A mark is a power's, so all its players and their devices share it. The GM has the marks of the powers at
which nobody is seated, and leaves the others as they are.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from functools import cache, partial
from typing import TypedDict

from turnwright.campaign.deals.model import Deal
from turnwright.campaign.letters.events import Answer
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.letters.mailbox import (
    GM_READS,
    Delivered,
    check_has_letters,
    conversation_of,
    delivered,
    name_now,
)
from turnwright.commands.letters.offers import Dealings, LetterOffer, deal_in
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import PowerIds
from turnwright.commands.results import Result, untitled
from turnwright.common.calendar import Turn
from turnwright.common.wording import counted, listed
from turnwright.game import reading
from turnwright.history import History
from turnwright.reports.model import Block, Document, Paragraph, Section, as_paragraphs
from turnwright.store.people import People
from turnwright.store.unread import UnreadLetters

LetterView = TypedDict(
    "LetterView",
    {
        "id": str,
        "conversation": str,
        "turn": Turn,
        "at": datetime,
        "from": str,
        "to": str,  # the recipients, with commas between them
        "recipients": list[str],
        "text": str,
        "unread": bool,
        "offer": LetterOffer | None,
        "answers": str | None,  # the id of the letter whose offer it answers
        "answer": Answer | None,
    },
)


class Letters(TypedDict):
    game: str
    letters: list[LetterView]
    powers: list[str]  # those that can be written to


class Unread(TypedDict):
    unread: int


_OFFER_IS = {"open": "An open offer", "struck": "A deal that was struck", "closed": "A closed offer"}


class Reader:
    """Shows letters to a power, or with None to the GM."""

    def __init__(self, history: History, power: str | None, unread: Collection[str] = ()) -> None:
        self.ids, self._unread = PowerIds(history), unread
        self.power_id = None if power is None else self.ids.id_of(power)
        self._dealings_of = cache(partial(Dealings, history))

    def view(self, item: Delivered) -> LetterView:
        letter = item.letter
        recipients = [name_now(each, self.ids) for each in letter.recipients]
        return {
            "id": letter.id,
            "conversation": conversation_of(each.id for each in letter.parties),
            "turn": letter.turn,
            "at": item.at,
            "from": name_now(letter.sender, self.ids),
            "to": ", ".join(recipients),
            "recipients": recipients,
            "text": letter.text,
            "unread": letter.id in self._unread,
            "offer": self._offer(item),
            "answers": letter.answers.letter if letter.answers else None,
            "answer": letter.answers.answer if letter.answers else None,
        }

    def _offer(self, item: Delivered) -> LetterOffer | None:
        letter = item.letter
        if letter.offer is None:
            return None
        terms, offered = letter.offer.terms, deal_in(letter, self.ids)
        if offered is None:
            words = Deal(letter.sender.name, letter.recipients[0].name, "").in_words(terms)
            return {"terms": words, "status": "closed", "ordered": False, "can_answer": False}
        is_sender = self.power_id == letter.sender.id
        dealings = self._dealings_of(offered.proposer if is_sender else offered.partner)
        terms = dealings.terms_now(terms, item.seq)
        status = dealings.status(letter, item.seq, offered, terms)
        ordered = status == "struck" or (status == "open" and dealings.has_ordered(offered, terms))
        return {
            "terms": offered.in_words(terms),
            "status": status,
            "ordered": ordered,
            "can_answer": status == "open" and not (is_sender or ordered),
        }


@query(Permission.PLAYER_OR_GM, opens=True)
def letters(grant: Grant, game: str) -> Result[Letters]:
    """A power's letters, or for the GM everyone's. Reading them here leaves their marks."""
    unread = set[str]() if grant.access.is_opened else set().union(*_marks(grant, game).values())
    with reading(grant.store, game) as history:
        check_has_letters(history)
        reader = Reader(history, grant.viewer, unread)
        found = [reader.view(each) for each in delivered(grant.store, game, reader.power_id)]
    blocks: list[Block] = [Section(_heading(each), list(letter_blocks(each))) for each in found]
    document = Document(f"Letters in {history.name}", blocks or [Paragraph("There are none.")], GM_READS)
    return Result({"game": history.name, "letters": found, "powers": reader.ids.names}, document)


@query(Permission.PLAYER_OR_GM)
def conversation_among(grant: Grant, game: str, powers: Sequence[str]) -> str:
    with reading(grant.store, game) as history:
        return conversation_of(set(map(PowerIds(history).id_of, powers)))


@query(Permission.PLAYER_OR_GM)
def count_unread(grant: Grant, game: str) -> Result[Unread]:
    return _counted(set().union(*_marks(grant, game).values()))


@command(Permission.PLAYER_OR_GM, repeatable=True)
def mark_read(grant: Grant, game: str, ids: Collection[str]) -> Result[Unread]:
    """Only the letters that are named, so that one which has come meanwhile stays unread."""
    marks = _marks(grant, game)
    for power_id, unread in marks.items():
        if opened := unread.intersection(ids):
            with grant.store.connected(write=True) as connection:
                UnreadLetters(connection, game).drop(power_id, opened)
    return _counted(set().union(*marks.values()).difference(ids))


def letter_blocks(letter: LetterView) -> Iterator[Paragraph]:
    yield from as_paragraphs(letter["text"])
    if offer := letter["offer"]:
        yield Paragraph(f"{_OFFER_IS[offer['status']]}, in letter {letter['id']}: {offer['terms']}", "quiet")


def _heading(letter: LetterView) -> str:
    mark = " (unread)" if letter["unread"] else ""
    return f"{letter['turn']}: {letter['from']} to {listed(letter['recipients'])}{mark}"


def _counted(unread: Collection[str]) -> Result[Unread]:
    return Result({"unread": len(unread)}, untitled(f"{counted(len(unread), 'letter')} unread."))


def _marks(grant: Grant, game: str) -> dict[str, set[str]]:
    """The unread letters of each power that the actor answers for, by its id."""
    with grant.store.connected(write=False) as connection:
        marks = UnreadLetters(connection, game).by_power()
        if not marks:
            return {}
        seated = {seat.power for seat in People(connection).seats_at(game)}
    with reading(grant.store, game) as history:
        ids = PowerIds(history)
    own = [grant.viewer] if grant.viewer else [name for name in ids.names if name not in seated]
    return {id: marks[id] for id in map(ids.id_of, own) if id in marks}
