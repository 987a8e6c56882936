"""A game's letters as its log has them, and the powers that they are between."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from turnwright.campaign.letters.events import Letter, LetterCopy, LetterReceived, LetterSent, Party
from turnwright.commands.powers import PowerIds
from turnwright.common.problems import Refusal
from turnwright.common.versions import version_of
from turnwright.events.base import kind_of
from turnwright.game import reading
from turnwright.history import History

if TYPE_CHECKING:
    from turnwright.store import Store

GM_READS = "The GM can read every letter, and may show them to everyone once the game is over."


class Delivered(NamedTuple):
    letter: Letter
    seq: int
    at: datetime


def check_has_letters(history: History) -> None:
    if history.system.combat:
        raise Refusal(f"{history.name} is a battle, and only a campaign has letters")


def delivered(store: "Store", game: str, power_id: str | None) -> list[Delivered]:
    """A power's letters, or with None all, oldest first. Neither a rewind nor a held turn hides one."""
    with reading(store.in_full(), game) as history:
        return list(_copies(history, power_id))


def _copies(history: History, power_id: str | None) -> Iterator[Delivered]:
    kinds = [LetterSent] if power_id is None else [LetterSent, LetterReceived]
    for record in history.log.records(kinds=list(map(kind_of, kinds))):
        entry = history.system.codec.entry(record)
        if isinstance(copy := entry.event, LetterCopy) and power_id in (None, copy.power_id):
            yield Delivered(copy.letter, entry.seq, entry.at)


def conversation_of(power_ids: Iterable[str]) -> str:
    """The id that all letters among just these powers share."""
    return version_of(sorted(power_ids))


def name_now(party: Party, ids: PowerIds) -> str:
    """A power whose joining was undone is marked, since another may have taken its name."""
    return ids.name_of(party.id) or f"{party.name} (undone)"
