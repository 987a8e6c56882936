"""Who is using the bot, and at which game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, Protocol, Self

import discord

from turnwright.commands.actors import Actor, Idempotency, Seen
from turnwright.commands.discord import accounts, play
from turnwright.commands.discord.accounts import Account, Whereabouts
from turnwright.commands.discord.rooms import TOPIC_MARK
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import NotSignedIn, Permission
from turnwright.commands.powers import power_named
from turnwright.commands.views import overview
from turnwright.commands.views.overview import Overview
from turnwright.commands.war import listing
from turnwright.common import names, text
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal, blaming
from turnwright.common.versions import version_of
from turnwright.discord.replies import Answer, Button, Reply
from turnwright.events.base import audience_of
from turnwright.history import Moment
from turnwright.store import Store

TAG_LENGTH = 10

_NO_SEAT = "you have no seat at this game: ask its GM for one, or send a sheet with /apply"


class Remembered(NamedTuple):
    action: "Callable[[Caller], Answer]"
    opens_form: bool = False
    typed: str = ""  # handed back if the action is refused


class Connection(Protocol):
    """What a handler may ask of the bot. Handlers run in threads, and each of these blocks."""

    def download(self, attachment: discord.Attachment) -> bytes: ...

    def arrange(self, game: str) -> list[str]:
        """Make or mend a game's rooms now, and give what is still wrong with them."""

    def tell(self, account: int, reply: Reply) -> bool:
        """Send a direct message, and say whether it was taken."""

    def remember(self, kept: Remembered) -> str:
        """A route to an action that no route could describe. It is lost when the bot stops."""


@dataclass(frozen=True)
class Seat:
    """Someone at one game, as it was when they spoke. `power` is the one that they act for, if any."""

    actor: Actor
    overview: Overview
    power: str | None
    place: Moment

    @classmethod
    def of(cls, actor: Actor, game: str) -> Self:
        seen = overview.of_game(actor, game)
        return cls(actor, seen, seen.power, seen.place).at(seen.place)

    def at(self, place: Moment) -> Self:
        return replace(self, actor=replace(self.actor, seen=Seen(place)), place=place)

    def acting_for(self, power: str) -> Self:
        """The command that is then called refuses anyone but the GM and that power's player."""
        return replace(self, power=power_named(power, self.overview.context))

    @property
    def game(self) -> str:
        return self.overview.access.game

    @property
    def is_gm(self) -> bool:
        return self.overview.access.role == "gm"

    @property
    def is_battle(self) -> bool:
        return self.overview.system.combat is not None

    @property
    def own_power(self) -> str:
        if self.power is None:
            gms = "do that in the channel of the power that you mean"
            raise Refusal(gms if self.is_gm else "you have no power yet: send the GM a sheet with /apply")
        return self.power

    @cached_property
    def power_ids(self) -> dict[str, str]:
        return play.power_ids(self.actor, self.game)

    @cached_property
    def _game_tag(self) -> str:
        return _tag_of_game(self.actor, self.game)

    def tag_of(self, power: str) -> str:
        """It follows the power through a renaming, and never passes to another with its name."""
        return tag(self.power_ids.get(power))

    def power_tagged(self, wanted: str) -> str:
        for power in self.power_ids:
            if self.tag_of(power) == wanted:
                return power
        raise Refusal("a power that this was for is no longer in the game", code="stale")

    @property
    def address(self) -> tuple[str, str, str, str]:
        """What `Caller.return_to` needs, in a few characters."""
        calendar = self.overview.context.calendar
        turns = calendar.ordinal(self.place.turn) - calendar.ordinal(self.overview.first_turn)
        return self._game_tag, self.tag_of(self.power) if self.power else "", str(turns), str(self.place.line)

    def route(self, handler: str, *arguments: str) -> str:
        """The custom id of a button or a form. Discord allows it 100 characters."""
        return ":".join([handler, *self.address, *arguments])


class Caller(Frozen, dict=True):
    """One interaction."""

    store: Store
    base_url: str
    connection: Connection
    id: int
    account: Account
    guild: int
    channel: int
    topic: str  # the channel's
    arrived: datetime

    @property
    def owner(self) -> Actor:
        """The bot itself, for what someone with no seat may do. It vouches for the account."""
        return Actor.owner(self.store)

    @cached_property
    def whereabouts(self) -> Whereabouts:
        """A room that a game has left behind is never taken for another game's."""
        found = accounts.locate(self.owner, self.guild, self.channel, self.account.id)
        if found.room is None and TOPIC_MARK in self.topic:
            raise Refusal("this channel is no longer a game's: do that in another", code="stale")
        return found

    @cached_property
    def actor(self) -> Actor:
        if self.whereabouts.person is None:
            raise NotSignedIn(_NO_SEAT)
        once = Idempotency(f"discord {self.id}", b"", lambda _: b"")
        return replace(Actor.of(self.store, self.whereabouts.person), idempotency=once)

    def battles(self) -> list[str]:
        game = self.whereabouts.game
        is_playing = Permission.PLAYER_OR_GM.allows(self.actor, game)
        return list(listing.battle_games(self.actor, game).values()) if is_playing else []

    def seat(self, battle: str | None = None, written: datetime | None = None) -> Seat:
        """At the game or one of its battles. In a power's room, the GM acts for that power."""
        game = names.choose(battle, self.battles(), "battle") if battle else self.whereabouts.game
        seat = Seat.of(self.actor, game).at(play.place_at(self.actor, game, written or self.arrived))
        power = self._rooms_power(seat) if seat.is_gm else None
        return seat.acting_for(power) if power else seat

    def _rooms_power(self, seat: Seat) -> str | None:
        """A room's name is not enough, since it lags behind a renaming that is held back."""
        game, _, room = self.whereabouts
        if room is None:
            return None
        ids = seat.power_ids if seat.game == game else play.power_ids(self.actor, game)
        if room.power_id:
            power = next((name for name, id in ids.items() if id == room.power_id), None)
        else:
            power = next((name for name in ids if audience_of(name) == room.audience), None)
        return (
            play.side_named_for(self.actor, game, power, seat.game) if power and seat.game != game else power
        )

    def return_to(self, game: str, power: str, turns: str, line: str) -> Seat:
        """The seat that a route was made for, in the turn that was open then."""
        games = [self.whereabouts.game, *reversed(self.battles())]
        meant = next((each for each in games if _tag_of_game(self.actor, each) == game), None)
        if meant is None:
            raise Refusal("that game is not yours, or is gone", code="stale")
        seat = Seat.of(self.actor, meant)
        seen = seat.overview
        seat = seat.at(Moment(seen.context.calendar.add(seen.first_turn, int(turns)), int(line)))
        if not power:
            return replace(seat, power=None)
        return seat.acting_for(seat.power_tagged(power))

    def read(self, file: discord.Attachment) -> Source:
        with blaming(file.filename):
            text.check_file_size(file.size)
            return Source(file.filename, text.decode(self.connection.download(file)))

    def button(
        self,
        label: str,
        seat: Seat,
        action: "Callable[[Caller, Seat], Answer]",
        typed: str,
        *,
        opens_form: bool = False,
    ) -> Button:
        """A button for an action on what someone `typed`, which is more than a route can hold."""
        address = seat.address
        kept = Remembered(lambda later: action(later, later.return_to(*address)), opens_form, typed)
        return Button(label, self.connection.remember(kept), "primary")


def tag(*parts: object) -> str:
    """Stands in a route for what may be too long for one."""
    return version_of(*parts)[:TAG_LENGTH]


def _tag_of_game(actor: Actor, game: str) -> str:
    return tag(game, play.began(actor, game).isoformat())


def tagged(wanted: str, candidates: Iterable[str], otherwise: str) -> str:
    for name in candidates:
        if tag(name) == wanted:
            return name
    raise Refusal(otherwise, code="stale")


def account_of(user: discord.abc.User) -> Account:
    if user.bot:
        raise Refusal(f"{user.name} is a bot")
    return Account(user.id, user.name.replace(":", " ").replace("#", " "))
