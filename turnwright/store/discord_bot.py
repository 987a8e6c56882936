"""The store's one Discord bot, and which server runs it. Its token leaves only to be used."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING

from sqlalchemy import or_, select

from turnwright.store.alarms import seconds
from turnwright.store.tables import discord_bot

if TYPE_CHECKING:
    from turnwright.store import Store


@dataclass(frozen=True)
class StoredBot:
    token: str = field(repr=False)
    application: str
    name: str | None
    fault: str | None
    refused: bool
    holder: str | None
    held_until: int

    def is_held(self, now: datetime) -> bool:
        return self.held_until > seconds(now)


def stored_bot(store: "Store") -> StoredBot | None:
    with store.connected(write=False) as connection:
        row = connection.execute(select(discord_bot)).first()
    return StoredBot(*row[1:]) if row else None


def keep(store: "Store", token: str, application: str) -> None:
    """A server that runs the bot keeps its lease, and changes over to the new token."""
    fresh = {"token": token, "application": application, "name": None, "fault": None, "refused": False}
    with store.connected(write=True) as connection:
        if not connection.execute(discord_bot.update().values(fresh)).rowcount:
            connection.execute(discord_bot.insert().values(id=1, held_until=0, **fresh))


def forget(store: "Store") -> None:
    with store.connected(write=True) as connection:
        connection.execute(discord_bot.delete())


def take_lease(store: "Store", server: str, now: datetime, until: datetime) -> bool:
    """Take or renew the right to run the bot. It fails while another server has that right."""
    free = or_(discord_bot.c.holder == server, discord_bot.c.held_until <= seconds(now))
    with store.connected(write=True) as connection:
        taken = discord_bot.update().where(free).values(holder=server, held_until=seconds(until))
        return bool(connection.execute(taken).rowcount)


def give_up_lease(store: "Store", server: str) -> None:
    with store.connected(write=True) as connection:
        connection.execute(discord_bot.update().filter_by(holder=server).values(holder=None, held_until=0))


def note_connected(store: "Store", token: str, application: str, name: str) -> None:
    _note(store, token, application=application, name=name, fault=None)


def note_fault(store: "Store", token: str, fault: str, *, refused: bool = False) -> None:
    _note(store, token, fault=fault, refused=refused)


def _note(store: "Store", token: str, **values: object) -> None:
    """News of a token that has since been replaced is dropped."""
    with store.connected(write=True) as connection:
        connection.execute(discord_bot.update().filter_by(token=token).values(values))
