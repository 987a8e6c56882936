"""What ties a game to Discord: its server there, its people's accounts, and its rooms.

Discord calls a server a guild. A room is a channel of the guild that the bot has made for one audience.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from turnwright.store.outbox import BOT
from turnwright.store.people import Person
from turnwright.store.tables import (
    channels,
    discord_accounts,
    discord_codes,
    discord_games,
    discord_rooms,
    events,
    game_id,
    games,
    people,
    seats,
)


class Guild(NamedTuple):
    id: int
    trusted: frozenset[int]  # the members and roles that the GM allows to read every room


class Code(NamedTuple):
    game: str
    made_by: Person | None


class Room(NamedTuple):
    channel: int  # in the outbox
    audience: str
    power_id: str
    discord_id: int | None
    label: str
    admitted: frozenset[int]
    planned: str


class DiscordGame:
    """One game's rows, within one transaction."""

    def __init__(self, connection: Connection, game: str) -> None:
        self._connection, self._game = connection, game_id(game)

    def guild(self) -> Guild | None:
        row = self._connection.execute(select(discord_games).filter_by(game=self._game)).first()
        return Guild(int(row.guild), _read_ids(row.trusted)) if row else None

    def set_guild(self, guild: Guild) -> None:
        self._connection.execute(discord_games.delete().filter_by(game=self._game))
        row = {"game": self._game, "guild": str(guild.id), "trusted": _written_ids(guild.trusted)}
        self._connection.execute(discord_games.insert().values(row))

    def leave(self) -> None:
        """Forget the guild and the rooms, with what waits for them. Accounts are kept, as their seats are."""
        self._connection.execute(channels.delete().filter_by(game=self._game, service=BOT))
        self._connection.execute(discord_games.delete().filter_by(game=self._game))
        self.drop_code()

    def set_code(self, digest: bytes, made_by: Person | None, expires: int) -> None:
        self.drop_code()
        row = {"game": self._game, "digest": digest, "made_by": made_by and made_by.id, "expires": expires}
        self._connection.execute(discord_codes.insert().values(row))

    def drop_code(self) -> bool:
        return bool(self._connection.execute(discord_codes.delete().filter_by(game=self._game)).rowcount)

    def accounts(self) -> dict[int, Person]:
        query = select(discord_accounts.c.account, people).join_from(discord_accounts, people)
        rows = self._connection.execute(query.where(discord_accounts.c.game == self._game))
        return {int(account): Person(*person) for account, *person in rows}

    def tie(self, account: int, person: Person) -> None:
        self._connection.execute(discord_accounts.delete().filter_by(game=self._game, account=str(account)))
        row = {"game": self._game, "account": str(account), "person": person.id}
        self._connection.execute(discord_accounts.insert().values(row))

    def rooms(self) -> list[Room]:
        query = select(discord_rooms, channels.c.audience, channels.c.power_id).join_from(
            discord_rooms, channels
        )
        return [
            Room(
                row.channel,
                row.audience,
                row.power_id,
                int(row.discord_id) if row.discord_id else None,
                row.label,
                _read_ids(row.admitted),
                row.planned,
            )
            for row in self._connection.execute(
                query.where(channels.c.game == self._game).order_by("channel")
            )
        ]

    def relay(self, channel: int) -> tuple[str, int] | None:
        """The audience of a battle's channel, and the campaign's channel to whose room it goes."""
        query = select(channels.c.audience, channels.c.address).filter_by(game=self._game, id=channel)
        row = self._connection.execute(query.filter_by(service=BOT)).first()
        return (row.audience, int(row.address)) if row else None

    def add_room(self, channel: int) -> None:
        self._connection.execute(
            discord_rooms.insert().values(channel=channel, label="", admitted="", planned="")
        )

    def plan_room(self, channel: int, planned: str) -> None:
        self._connection.execute(discord_rooms.update().filter_by(channel=channel).values(planned=planned))

    def record_room(self, channel: int, discord_id: int | None, label: str, admitted: Iterable[int]) -> None:
        """Keep how the room now stands in Discord."""
        row = {
            "discord_id": discord_id and str(discord_id),
            "label": label,
            "admitted": _written_ids(admitted),
        }
        self._connection.execute(discord_rooms.update().filter_by(channel=channel).values(row))


def code_with(connection: Connection, digest: bytes, now: int) -> Code | None:
    joined = discord_codes.join(games).outerjoin(people, people.c.id == discord_codes.c.made_by)
    query = select(games.c.name, discord_codes.c.made_by, people).select_from(joined)
    found = connection.execute(query.where(discord_codes.c.digest == digest, discord_codes.c.expires > now))
    for game, made_by, *person in found:
        if made_by is None:
            return Code(game, None)
        if person[0] is not None:
            return Code(game, Person(*person))
    return None


def games_in(connection: Connection, guild: int) -> dict[str, bool]:
    """Each game on a server, and whether it is archived."""
    query = select(games.c.name, games.c.archived).join(discord_games)
    found = connection.execute(query.where(discord_games.c.guild == str(guild)).order_by(games.c.id))
    return dict(found.all())


def stamps(connection: Connection) -> dict[str, object]:
    """For each game on Discord, a value that differs whenever its log, seats or accounts do."""
    head = select(func.max(events.c.seq)).where(events.c.game == games.c.id).scalar_subquery()
    playing = select(games.c.id, games.c.name, head).join(discord_games)
    theirs = (discord_accounts.c.game == seats.c.game) & (discord_accounts.c.person == seats.c.person)
    seated: dict[int, set[object]] = {}
    for seat in connection.execute(select(seats, discord_accounts.c.account).join(discord_accounts, theirs)):
        seated.setdefault(seat.game, set()).add(tuple(seat))
    return {name: (last, seated.get(id)) for id, name, last in connection.execute(playing)}


def _read_ids(text: str) -> frozenset[int]:
    return frozenset(map(int, text.split()))


def _written_ids(ids: Iterable[int]) -> str:
    return " ".join(map(str, sorted(ids)))
