"""Channels, and the notices that wait for them. An address is a secret, and leaves only to be used."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection, exists, func, select

from turnwright.store.alarms import seconds
from turnwright.store.people import Person
from turnwright.store.tables import channels, games, outbox, people

if TYPE_CHECKING:
    from turnwright.store import Store

BOT = "Discord bot"  # the service of the channels that the bot makes, and alone sends to
WELCOME, SILENT = "welcome", "silent"  # the topics of notices that have the bot bring a room up to date

_HAS_MAIL = exists().where(outbox.c.channel == channels.c.id)


class Channel(NamedTuple):
    id: int
    audience: str
    power_id: str  # of the power that it was added for, which a later one of the same name does not have
    person: int | None  # whose own it is; with none, it belongs to its audience
    added_by: int | None
    service: str
    fault: str | None  # why the last attempt failed
    stopped: bool  # it is not tried again until someone asks
    failures: int  # in a row, not counting the times that the service asked for a wait
    waiting: int

    @property
    def was_asked_to_wait(self) -> bool:
        return bool(self.fault) and not self.failures


class NewChannel(NamedTuple):
    audience: str
    power_id: str
    person: int | None
    added_by: int | None
    address: str
    service: str
    trusted: bool


class Queued(NamedTuple):
    id: int
    title: str
    body: str
    map_at: int | None
    topic: str
    posted: str  # see `note_posted`


@dataclass(frozen=True)
class Delivery:
    """The oldest notices of one channel."""

    channel: int
    game: str
    audience: str
    person: Person | None
    address: str = field(repr=False)
    trusted: bool
    failures: int
    fault: str | None  # of the attempt before this one
    notices: list[Queued]


class Outbox:
    """One game's channels and notices, within the transaction of its log."""

    def __init__(self, connection: Connection, game: int) -> None:
        self._connection, self._game = connection, game

    def channels(self) -> list[Channel]:
        waiting = select(func.count()).where(outbox.c.channel == channels.c.id).scalar_subquery()
        query = select(*channels.c[Channel._fields[:-1]], waiting)
        rows = self._connection.execute(query.where(channels.c.game == self._game).order_by("id"))
        return list(map(Channel._make, rows))

    def has(self, new: NewChannel) -> bool:
        query = select(channels.c.id).filter_by(game=self._game, address=new.address, person=new.person)
        found = self._connection.scalar(query.filter_by(audience=new.audience, power_id=new.power_id))
        return found is not None

    def add(self, new: NewChannel) -> int:
        added = channels.insert().values(game=self._game, rests_until=0, failures=0, **new._asdict())
        return int(self._connection.scalars(added.returning(channels.c.id)).one())

    def attach(self, channel: int, power_id: str) -> None:
        attached = channels.update().filter_by(game=self._game, id=channel).values(power_id=power_id)
        self._connection.execute(attached)

    def queue(self, notices: Iterable[tuple[int, tuple[str, str, int | None, str]]]) -> None:
        """Each is a channel's number, with a title, a body, the event whose map goes with it and a topic."""
        for channel, (title, body, map_at, topic) in notices:
            row = {"channel": channel, "title": title, "body": body, "map_at": map_at, "topic": topic}
            self._connection.execute(outbox.insert(), row)

    def withdraw(self, channel: int, topic: str) -> None:
        self._connection.execute(outbox.delete().filter_by(channel=channel, topic=topic))

    def empty(self) -> None:
        """Drop the news. What changes who can read a room is kept."""
        own, is_news = (
            select(channels.c.id).filter_by(game=self._game),
            outbox.c.topic.not_in([WELCOME, SILENT]),
        )
        self._connection.execute(outbox.delete().where(outbox.c.channel.in_(own), is_news))

    def remove(self, channel: int) -> None:
        self._connection.execute(channels.delete().filter_by(game=self._game, id=channel))

    def hurry(self, channel: int) -> None:
        """Make a stopped or failed channel due at once. One that is being sent to is left alone."""
        failed = channels.update().filter_by(game=self._game, id=channel).where(channels.c.fault.is_not(None))
        self._connection.execute(failed.values(rests_until=0, stopped=False))

    def stop(self, channel: int, fault: str) -> None:
        stopped = channels.update().filter_by(game=self._game, id=channel)
        self._connection.execute(stopped.values(stopped=True, fault=fault, failures=1))
        self._connection.execute(outbox.delete().filter_by(channel=channel))


def claim_delivery(
    store: "Store", now: datetime, until: datetime, most: int, *, for_bot: bool = False
) -> Delivery | None:
    """Take a channel that has notices waiting. Nobody else will, until it is given back or time is up.

    The bot also serves an archived game, whose seats can still change.
    """
    free = select(channels, games.c.name).join(games).where(channels.c.rests_until <= seconds(now))
    free = (
        free.where(_HAS_MAIL, ~channels.c.stopped)
        .where(channels.c.service == BOT if for_bot else (channels.c.service != BOT) & ~games.c.archived)
        .order_by(channels.c.failures, channels.c.rests_until)
        .limit(1)
    )
    with store.connected(write=False) as connection:
        if connection.execute(free).first() is None:
            return None
    with store.connected(write=True) as connection:
        row = connection.execute(free.with_for_update(of=channels, skip_locked=True)).first()
        if row is None:
            return None
        connection.execute(
            channels.update().filter_by(id=row.id).values(rests_until=seconds(until), fault=None)
        )
        oldest = select(*outbox.c[Queued._fields]).filter_by(channel=row.id).order_by("id").limit(most)
        notices = list(map(Queued._make, connection.execute(oldest)))
        owner = connection.execute(select(people).filter_by(id=row.person)).first()
        person = Person._make(owner) if owner else None
        return Delivery(
            row.id, row.name, row.audience, person, row.address, row.trusted, row.failures, row.fault, notices
        )


def finish_delivery(
    store: "Store",
    delivery: Delivery,
    done: int,
    rests_until: datetime,
    fault: str | None = None,
    failures: int = 0,
) -> None:
    """Release a claimed channel, and delete the first `done` of the delivery's notices."""
    with store.connected(write=True) as connection:
        state = {"rests_until": seconds(rests_until), "failures": failures, "fault": fault}
        connection.execute(channels.update().filter_by(id=delivery.channel).values(state))
        connection.execute(outbox.delete().where(outbox.c.id.in_([id for id, *_ in delivery.notices[:done]])))


def note_posted(store: "Store", notice: int, nonce: str) -> None:
    """Keep that one of a notice's messages has gone, so that a later attempt leaves it out."""
    with store.connected(write=True) as connection:
        connection.execute(outbox.update().filter_by(id=notice).values(posted=outbox.c.posted + f" {nonce}"))


def release_bot_channels(store: "Store") -> None:
    """Make them all due at once, for a bot that has just connected. It is the only one that claims them."""
    with store.connected(write=True) as connection:
        connection.execute(channels.update().filter_by(service=BOT).values(rests_until=0))
