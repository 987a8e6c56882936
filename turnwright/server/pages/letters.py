"""Letters, as conversations."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, Query, Response

from turnwright.campaign.control.state import has_player
from turnwright.commands.letters import reading
from turnwright.commands.letters.mailbox import GM_READS
from turnwright.commands.letters.reading import LetterView
from turnwright.commands.people import drafts
from turnwright.commands.people.drafts import Draft
from turnwright.commands.powers import power_named
from turnwright.common.problems import Refusal
from turnwright.server.pages.editors import Editor
from turnwright.server.pages.layout import Given, game_page
from turnwright.server.pages.seats import GameReader, GameRequest

router = APIRouter(prefix="/games/{game}")

_DRAFT = "letter: "  # begins a draft's subject, which goes on with its conversation's id and its writer


@dataclass
class Conversation:
    id: str
    parties: list[str]
    letters: list[LetterView] = field(default_factory=list)

    @property
    def unread(self) -> list[str]:
        return [letter["id"] for letter in self.letters if letter["unread"]]


@router.get("/letters")
def letters_page(
    seat: GameReader,
    conversation: Given = None,
    sender: Given = None,
    to: Annotated[list[str] | None, Query()] = None,
) -> Response:
    """`to` begins a conversation, or finds the one that there is. Only the GM chooses a `sender`."""
    readable = reading.letters(seat.actor, seat.game)
    if seat.access.is_opened:
        return game_page(seat, "diplomacy/opened_letters.html", document=readable.document)
    mail = readable.data
    conversations = _conversations(mail["letters"])
    writer = seat.overview.power or (sender and power_named(sender, seat.overview.context))
    opened = conversations.get(conversation or "")
    if writer and to:
        chosen = _among([writer, *to], seat)
        opened = conversations.get(chosen.id, chosen)
    elif conversation and opened is None:
        raise Refusal("there is no such conversation among your letters", code="not_found")
    kept = drafts.drafts_of(seat.actor, seat.game)
    unsent = {subject: each for subject, each in kept.items() if subject.startswith(_DRAFT)}
    strays = {
        subject: each
        for subject, each in unsent.items()
        if not _can_write_in(conversations.get(_conversation_in(subject)), mail)
    }
    editor = None
    if opened and _can_write_in(opened, mail):
        first_name = seat.overview.context.world.first_name  # so that a draft outlasts a change of name
        subjects = {name: f"{_DRAFT}{opened.id} {first_name(name)}" for name in opened.parties}
        if writer is None or writer not in subjects:
            begun = (name for name, subject in subjects.items() if subject in unsent)
            writer = next(begun, None) or _next_to_write(opened, seat)
        editor = _editor(writer, subjects, unsent, strays)
    return game_page(
        seat,
        "diplomacy/letters.html",
        conversations=list(reversed(conversations.values())),
        opened=opened,
        writer=writer,
        editor=editor,
        unsent=set(map(_conversation_in, unsent)),
        strays=strays,
        powers=mail["powers"],
        gm_reads=GM_READS,
    )


def _conversations(letters: list[LetterView]) -> dict[str, Conversation]:
    """In the order of their last letters."""
    found: dict[str, Conversation] = {}
    for letter in letters:
        id = letter["conversation"]
        found[id] = found.pop(id, Conversation(id, sorted([letter["from"], *letter["recipients"]])))
        found[id].letters.append(letter)
    return found


def _among(texts: list[str], seat: GameRequest) -> Conversation:
    parties = sorted({power_named(text, seat.overview.context) for text in texts})
    if len(parties) < 2:
        raise Refusal(f"{parties[0]} cannot write to itself")
    return Conversation(reading.conversation_among(seat.actor, seat.game, parties), parties)


def _can_write_in(conversation: Conversation | None, mail: reading.Letters) -> bool:
    """Not if a rewind has undone one of its parties."""
    return conversation is not None and set(conversation.parties) <= set(mail["powers"])


def _next_to_write(conversation: Conversation, seat: GameRequest) -> str:
    """Whom the GM writes for until they choose: a power with no player, or else the last one written to."""
    powers, last = seat.overview.context.state.powers, conversation.letters[-1]
    candidates = [*last["recipients"], last["from"]]
    return next(
        (name for name in candidates if name in powers and not has_player(powers[name])), candidates[0]
    )


def _conversation_in(subject: str) -> str:
    return subject.removeprefix(_DRAFT).partition(" ")[0]


def _editor(
    writer: str, subjects: dict[str, str], unsent: dict[str, list[Draft]], strays: dict[str, list[Draft]]
) -> Editor:
    """It opens only on a draft that was begun for this writer. `subjects` are those of each party.

    A stray draft has no conversation in the list to be found under, so every other one offers it.
    """
    titles = dict.fromkeys(strays, "You began this letter to someone else, and never sent it")
    titles |= {subject: f"You began this letter for {name} to send" for name, subject in subjects.items()}
    own = subjects[writer]
    left = [
        {**draft.view(), "subject": subject, "title": title, "use": "Use it here"}
        for subject, title in titles.items()
        if subject != own
        for draft in unsent.get(subject, [])
    ]
    return Editor(own, Draft(""), unsent.get(own, []), left=left)
