"""When each game's clock must next be looked at, and when a server was last there to look.

Deadlines themselves are in the log. A game with no alarm, such as a fork or an import, keeps no time here.
"""

from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from sqlalchemy import select, text

from turnwright.store.tables import alarms, games, pulse
from turnwright.store.unit import Unit

if TYPE_CHECKING:
    from turnwright.store import Store

_FIRST_BEAT = text("INSERT INTO pulse (id, at) VALUES (1, :at) ON CONFLICT DO NOTHING")


class Alarm:
    """One game's alarm, within the unit of work of its log."""

    def __init__(self, unit: Unit, game: int) -> None:
        self._unit, self._game = unit, game

    def exists(self) -> bool:
        return self._unit.connection.scalar(select(alarms.c.game).filter_by(game=self._game)) is not None

    def create(self) -> None:
        connection = self._unit.lock()
        if not self.exists():
            connection.execute(alarms.insert(), {"game": self._game})

    def set(self, moment: datetime | None) -> None:
        rings = seconds(moment) if moment else None
        self._unit.lock().execute(alarms.update().filter_by(game=self._game).values(rings=rings))

    def reminded(self) -> datetime | None:
        last = self._unit.connection.scalar(select(alarms.c.reminded).filter_by(game=self._game))
        return moment_of(last) if last else None

    def claim_reminder(self, now: datetime) -> bool:
        """Note that a reminder is sent now, unless another process has sent one since this work began."""
        last = self.reminded()
        unsent = alarms.update().filter_by(game=self._game, reminded=seconds(last) if last else None)
        return bool(self._unit.lock().execute(unsent.values(reminded=seconds(now))).rowcount)


def is_any_due(store: "Store", moment: datetime) -> bool:
    """Whether any game's alarm is set for this moment or sooner."""
    with store.connected(write=False) as connection:
        due = select(alarms.c.game).where(alarms.c.rings <= seconds(moment))
        return connection.scalar(due.limit(1)) is not None


def claim_due(store: "Store", now: datetime, lease: timedelta) -> list[str]:
    """The games that are due. Each is due again when the lease ends, unless its alarm has been reset."""
    due = select(alarms.c.game).where(alarms.c.rings <= seconds(now))
    if not is_any_due(store, now):
        return []
    with store.connected(write=True) as connection:
        free = due.add_columns(games.c.name).join(games).with_for_update(of=alarms, skip_locked=True)
        claimed = connection.execute(free.order_by(alarms.c.rings)).all()
        leased = alarms.update().where(alarms.c.game.in_([game for game, _ in claimed]))
        connection.execute(leased.values(rings=seconds(now + lease)))
        return [name for _, name in claimed]


def beat(store: "Store", now: datetime, silence: timedelta) -> bool:
    """Note that a server is up. After a longer silence than this, note an outage and make every alarm due."""
    with store.connected(write=True) as connection:
        connection.execute(_FIRST_BEAT, {"at": seconds(now)})
        last = connection.scalars(select(pulse.c.at).with_for_update()).one()
        connection.execute(pulse.update().values(at=max(last, seconds(now))))
        if now - moment_of(last) <= silence:
            return False
        connection.execute(pulse.update().values(down_from=last, down_to=seconds(now)))
        connection.execute(alarms.update().where(alarms.c.rings > seconds(now)).values(rings=seconds(now)))
        return True


def last_outage(store: "Store") -> tuple[datetime, datetime] | None:
    with store.connected(write=False) as connection:
        row = connection.execute(select(pulse).where(pulse.c.down_from.is_not(None))).first()
    return (moment_of(row.down_from), moment_of(row.down_to)) if row else None


def seconds(moment: datetime) -> int:
    return int(moment.timestamp())


def moment_of(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
