"""Who may use a command."""

from enum import Enum
from functools import partial
from typing import TYPE_CHECKING

from turnwright.commands.actors import Access, Actor, Grant
from turnwright.commands.powers import power_named
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.game import reading
from turnwright.history import History

if TYPE_CHECKING:
    from turnwright.store import Store


class Denied(Refusal):
    """The actor may not use the command, whatever its arguments."""


class NotSignedIn(Denied):
    code = "unauthenticated"


class Forbidden(Denied):
    code = "forbidden"


class NoSeat(Denied):
    """There is no such game, or the actor may not know whether there is."""

    code = "not_found"


class Permission(Enum):
    """Each value says whom it lets in. A refusal quotes it."""

    ANYONE = "anyone"
    SIGNED_IN = "those who have a link"
    GAME_CREATOR = "the host, and for those who are already the GM of a game"
    STORE_OWNER = "whoever runs Turnwright on the store itself"
    # These are for the game that the command's `game` argument names.
    ONLOOKER = "those who have a seat, and for anyone if the game is public"
    MEMBER = "those who have a seat at this game"
    PLAYER_OR_GM = "the GM and the players who have a power"
    OWN_POWER = "the GM and that power's own player"  # the power that its `power` argument names
    GM = "the GM"

    @property
    def arguments(self) -> tuple[str, ...]:
        """Those that a command with this permission must have."""
        if self is Permission.OWN_POWER:
            return ("game", "power")
        return () if self in _FOR_THE_SITE else ("game",)

    def check(
        self, actor: Actor, game: str = "", power: str = "", denial: str = "", opens: bool = False
    ) -> Grant:
        """Let the actor in, or raise `Denied`. `denial` and `opens` are as `declaring.query` describes."""
        access = None if self in _FOR_THE_SITE else _access(actor, game)
        store = partial(_store_for, actor, access)
        if opens and access and access.role != "gm" and secrets_are_open(store(), access.game):
            return Grant(store, actor.person, actor.is_owner, access._replace(is_opened=True))
        if access is None:
            allowed = self._allows_on_the_site(actor)
        elif self is Permission.OWN_POWER:
            if not Permission.PLAYER_OR_GM._allows_role(access):
                raise Permission.PLAYER_OR_GM._denied(actor)
            allowed = access.role == "gm" or _is_own(actor, access, power, denial)
        else:
            allowed = self._allows_role(access)
        if not allowed:
            raise self._denied(actor)
        return Grant(store, actor.person, actor.is_owner, access)

    def allows(self, actor: Actor, game: str = "", power: str = "") -> bool:
        try:
            self.check(actor, game, power)
        except Denied:
            return False
        return True

    def _allows_on_the_site(self, actor: Actor) -> bool:
        if self is Permission.ANYONE or (actor.is_owner and actor.acting_as is None):
            return True
        if self is Permission.GAME_CREATOR and actor.acting_as is None:
            from turnwright.commands.people.access import may_create  # slow to import

            return may_create(actor.open_store(), actor.person)
        return self is Permission.SIGNED_IN and actor.person is not None

    def _allows_role(self, access: Access) -> bool:
        match self:
            case Permission.ONLOOKER:
                return True
            case Permission.MEMBER:
                return access.role != "onlooker"
            case Permission.PLAYER_OR_GM:
                return access.role == "gm" or access.power is not None
        return access.role == "gm"

    def _denied(self, actor: Actor) -> Denied:
        return _or_sign_in(actor, Forbidden(f"that is for {self.value}"))


_FOR_THE_SITE = {Permission.ANYONE, Permission.SIGNED_IN, Permission.GAME_CREATOR, Permission.STORE_OWNER}


def secrets_are_open(store: "Store", game: str) -> bool:
    """A campaign's battles are opened with it."""
    origin = store.battles.origin_of(game)
    with store.read(origin.campaign if origin else game) as log:
        return log.last("secrets_opened") is not None and any(History(log).entries(kinds=["secrets_opened"]))


def _or_sign_in(actor: Actor, denied: Denied) -> Denied:
    """A stranger is only asked to sign in, and so learns nothing of which games there are."""
    return denied if actor.person or actor.is_owner else NotSignedIn("open the link that your GM sent you")


def _store_for(actor: Actor, access: Access | None) -> "Store":
    """Every command reads through this, so none can show held results to anyone but the game's GM."""
    store = actor.open_store()
    if actor.acting_as is not None and not actor.sees_held:
        return store.as_published()
    if actor.is_owner or (access and access.role == "gm"):
        return store

    def is_gm(game: str) -> bool:
        seat = _seat(actor, game)
        return seat is not None and seat.role == "gm"

    return store.as_published(but=is_gm)


def _access(actor: Actor, game: str) -> Access:
    access = Access(game, "gm") if actor.is_owner else _seat(actor, game)
    if access is None:
        raise _or_sign_in(actor, NoSeat(f"you have no seat at a game called {names.quoted(game)}"))
    if access.role == "gm" and actor.acting_as is not None:
        return Access(access.game, "player", actor.acting_as)
    return access


def _seat(actor: Actor, game: str) -> Access | None:
    from turnwright.commands.people.access import access_to  # slow to import

    cache, key = {} if actor.seat_cache is None else actor.seat_cache, names.key(game)
    if key not in cache:
        cache[key] = access_to(actor.open_store(), game, actor.person)
    return cache[key]


def _is_own(actor: Actor, access: Access, power: str, denial: str) -> bool:
    own = access.power or ""
    if names.same(power, [own]):
        return True
    with reading(actor.open_store(), access.game) as history:
        public = history.view("")
    if own != actor.acting_as:
        return public.power_names().formerly(power) == own
    # A misspelt name is refused as unknown.
    power, own = power_named(power, public), power_named(own, public)
    if power != own and denial:
        raise Forbidden(denial.format(power=power, viewer=own))
    return power == own
