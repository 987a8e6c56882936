"""Who is asking for a command, and what a command knows of them once it has let them in."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import field

from turnwright.commands.results import AnyResult, encode
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.history import Moment

if TYPE_CHECKING:
    from turnwright.store import Store
    from turnwright.store.people import Person

AccessRole = Literal["gm", "player", "onlooker"]


class Access(NamedTuple):
    """What someone is at one game."""

    game: str
    role: AccessRole
    power: str | None = None  # in a battle, the side
    ally: str | None = None  # in a campaign's battle, the power whose units on that side are the player's
    is_opened: bool = False  # the game's secrets are everyone's, and this is for something that reads them

    @property
    def sees_all(self) -> bool:
        return self.role == "gm" or self.is_opened


class Idempotency(Frozen):
    """What identifies one request, so that it is carried out once however often it is sent."""

    key: str
    digest: bytes  # of the whole request, to catch a key that is used for two
    encode: Callable[[AnyResult], bytes] = encode  # makes the reply that is kept for a repeat


class Seen(Frozen):
    """The turn and line of history that a request was written for."""

    place: Moment
    typed: Mapping[str, object] = field(default_factory=dict)  # handed back if the game has moved on


@dataclass(frozen=True)
class Actor:
    """What a front end passes to a command. Make one with `Actor.of` or `Actor.owner`."""

    open_store: Callable[[], "Store"]
    person: "Person | None" = None
    is_owner: bool = False
    acting_as: str | None = None  # a power, to whose rights a GM or the owner is narrowed
    sees_held: bool = False  # a GM who is narrowed so still sees the results that are held back
    idempotency: Idempotency | None = None
    seen: Seen | None = None
    # Give an empty dict, and seats are looked up once. It must not outlive one request, since seats change.
    seat_cache: dict[str, Access | None] | None = None

    @staticmethod
    def of(store: "Store", person: "Person | None") -> "Actor":
        """A person, who is recorded as the author of what they write, or with None a stranger."""
        return Actor(lambda: store.signed(person.name) if person else store, person)

    @staticmethod
    def owner(store: "Store | Callable[[], Store] | None" = None, acting_as: str | None = None) -> "Actor":
        """Whoever can open the store itself, and so may do anything. Some commands need no store."""

        def open_store() -> "Store":
            if store is None:
                raise TypeError("this command needs a store")
            return store() if callable(store) else store

        return Actor(cache(open_store), is_owner=True, acting_as=acting_as)

    @contextmanager
    def at_one_moment(self) -> Iterator["Actor"]:
        """The same actor, for queries that are all to see one moment of the store."""
        with self.open_store().at_one_moment() as moment:
            yield replace(self, open_store=lambda: moment)


@dataclass(frozen=True)
class Grant:
    """What a command's body is given in place of the actor, once the actor's rights have been checked."""

    open_store: Callable[[], "Store"]
    person: "Person | None"
    is_owner: bool
    game_access: Access | None = None  # for a command on one game

    @property
    def store(self) -> "Store":
        """For anyone but a game's GM, its log ends where its results are held back."""
        return self.open_store()

    @property
    def someone(self) -> "Person":
        if self.person is None:
            raise Refusal(
                "that is for a person with a link, and the command line is nobody", code="forbidden"
            )
        return self.person

    @property
    def access(self) -> Access:
        assert self.game_access is not None, "this command's permission is not for one game"
        return self.game_access

    @property
    def is_gm(self) -> bool:
        return self.access.role == "gm"

    @property
    def viewer(self) -> str | None:
        """The power whose knowledge limits the result. "" is the public, and None has no limit."""
        return None if self.access.sees_all else self.access.power or ""

    @property
    def ally(self) -> str | None:
        return self.access.ally
