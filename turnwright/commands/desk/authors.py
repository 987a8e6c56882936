"""Whose orders an author in a thread writes: by seats, and by the names and nicknames of powers."""

import re
from collections import defaultdict
from typing import TYPE_CHECKING

from turnwright.battles import allies
from turnwright.commands.people.access import access_by
from turnwright.commands.play.commanders import Commander
from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.power_names import PowerNames
from turnwright.processors.context import AnyContext
from turnwright.store.people import People

if TYPE_CHECKING:
    from turnwright.store import Store

_PARTS = regex(r"[][()|/,]| [-–—] ")
_THE_GM = ("gm", "the gm", "game master", "gamemaster", "turnwright")


class Authors:
    def __init__(self, store: "Store", game: str, context: AnyContext) -> None:
        self.commanders = {
            ally or power.name: Commander(power.name, ally)
            for power in context.state.in_play()
            for ally in (None, *allies.senders(power.name, context))
        }
        nicknames = (pair for pair in context.world.nicknames.items() if pair[1] in self.commanders)
        self.powers = PowerNames(tuple(self.commanders), tuple(nicknames))
        self._seated: defaultdict[str, set[str]] = defaultdict(set)  # by a player's name, their powers
        self._gms = set(_THE_GM)
        origin = store.battles.origin_of(game)
        with store.connected(write=False) as connection:
            seats = People(connection).seats_at(game)
            seats += People(connection).seats_at(origin.campaign) if origin else []
        for seat in seats:
            if seat.role == "gm":
                self._gms.add(_handle(seat.person.name))
            elif (power := access_by(store, seat).power) and power in self.commanders:
                self._seated[_handle(seat.person.name)].add(power)

    def powers_of(self, author: str) -> list[str]:
        """Those that an author may write for. `Alice (Harrow)` is looked up whole, and then by its parts."""
        found = self._named(author) or {power for part in _PARTS.split(author) for power in self._named(part)}
        return sorted(found, key=names.key)

    def is_gm(self, author: str) -> bool:
        return any(_handle(part) in self._gms for part in [author, *_PARTS.split(author)])

    def is_known(self, author: str) -> bool:
        return bool(self._named(author)) or _handle(author) in self._gms

    def _named(self, text: str) -> set[str]:
        return self._seated.get(_handle(text), set()) | set(self.powers.matching(text.strip()))


def _handle(name: str) -> str:
    """A chat may add `@` or a `#1234` to a name, and may write `_` for a space."""
    return re.sub(r"^@|#\d{4}$", "", names.key(name)).replace("_", " ")
