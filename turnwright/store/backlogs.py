"""How far each server has got with the requests that reached it, so that a deadline can wait for them."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from sqlalchemy import func, select

from turnwright.store.alarms import moment_of, seconds
from turnwright.store.tables import servers

if TYPE_CHECKING:
    from turnwright.store import Store

SILENCE = timedelta(seconds=10)  # a server that has not reported for this long is taken to have stopped


def report(store: "Store", server: str, now: datetime, caught_up_to: datetime) -> None:
    """Note that a server has answered all that reached it before a moment."""
    with store.connected(write=True) as connection:
        connection.execute(servers.delete().filter_by(id=server))
        stopped = select(servers.c.id).where(servers.c.seen < seconds(now - SILENCE))
        connection.execute(
            servers.delete().where(servers.c.id.in_(stopped.with_for_update(skip_locked=True)))
        )
        connection.execute(
            servers.insert(), {"id": server, "seen": seconds(now), "caught_up_to": seconds(caught_up_to)}
        )


def has_any_before(store: "Store", moment: datetime, now: datetime) -> bool:
    """Whether some server may still hold a request that reached it by this moment."""
    with store.connected(write=False) as connection:
        slowest = select(func.min(servers.c.caught_up_to)).where(servers.c.seen >= seconds(now - SILENCE))
        caught_up_to = connection.scalar(slowest)
    return caught_up_to is not None and moment_of(caught_up_to) <= moment
