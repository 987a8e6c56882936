"""A game's clock and its ready marks, as its log and this store have them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from turnwright.events.base import audience_of
from turnwright.events.clock import ClockSet, ReadyMarked, Terms
from turnwright.history import History
from turnwright.processors.table import AnyTable
from turnwright.projections.state import Power


@dataclass(frozen=True)
class Clock:
    setting: ClockSet
    set_at: datetime | None  # None if the game has never had a clock
    ended: bool
    powers: list[str]
    sent: list[str]
    ready: list[str]
    moved_since_ready: bool  # the GM has set the deadline since the last power became ready

    @property
    def terms(self) -> Terms:
        return self.setting.terms

    @property
    def is_running(self) -> bool:
        return self.setting.state == "running" and not self.ended

    @property
    def deadline(self) -> datetime | None:
        """The deadline that is being counted down to."""
        return self.setting.deadline if self.is_running else None

    @property
    def all_ready(self) -> bool:
        return bool(self.powers) and self.ready == self.powers

    @property
    def is_due_early(self) -> bool:
        """A deadline that the GM announces when all are ready already is kept."""
        is_put_off = self.moved_since_ready and self.deadline is not None
        return self.is_running and self.terms.early and self.all_ready and not is_put_off

    @property
    def missing(self) -> list[str]:
        """The powers that have neither sent orders nor said that they have none to send."""
        heard = {*self.sent, *self.ready}
        return [power for power in self.powers if power not in heard]


def read_clock(history: History, table: AnyTable) -> Clock:
    powers = table.state.in_play()
    ready, moved_since_ready = _ready(history)
    return Clock(
        *_setting(history),
        ended=bool(table.world.ended),
        powers=[power.name for power in powers],
        sent=[power.name for power in powers if power.posts_for(table.turn)],
        ready=[power.name for power in powers if audience_of(power.name) in ready],
        moved_since_ready=moved_since_ready,
    )


def turns_missed(powers: Sequence[Power], history: History) -> dict[str, int]:
    """How many turns in a row have run with no word from each power. A ready mark is word enough."""
    calendar, missed = history.calendar, {audience_of(power.name): power.turns_missed for power in powers}
    earliest = calendar.add(history.turn, -max(missed.values(), default=0))
    first = next(history.log.records(kinds=["turn_opened"], turn=earliest), None)
    for mark in history.log.records(after=first.seq if first else 0, kinds=["ready_marked"]):
        since = calendar.ordinal(history.turn) - calendar.ordinal(mark.turn) - 1
        if 0 <= since < missed.get(mark.audience, 0):
            missed[mark.audience] = since
    return {power.name: missed[audience_of(power.name)] for power in powers}


def _setting(history: History) -> tuple[ClockSet, datetime | None]:
    record = history.log.last("clock_set")
    if record is None:
        return ClockSet(history.turn, "terms", "running", None, Terms()), None
    entry = history.system.codec.entry(record)
    setting = entry.event
    assert isinstance(setting, ClockSet)
    if not history.log.alarm.exists():  # the events were copied here, and the original may still be running
        deadline = setting.deadline if setting.turn == history.turn else None
        setting = replace(setting, turn=history.turn, reason="copied", state="paused", deadline=deadline)
    return setting, entry.at


def _ready(history: History) -> tuple[set[str], bool]:
    """The audiences of the powers that are ready, and whether the GM has moved the deadline since."""
    ready: set[str] = set()
    moved = False
    first = next(history.log.records(kinds=["ready_marked"], turn=history.turn), None)
    kinds = ["ready_marked", "orders_submitted", "sheet_submitted", "turn_opened", "mended", "clock_set"]
    for record in history.log.records(after=first.seq - 1, kinds=kinds, turn=history.turn) if first else ():
        if record.kind in ("turn_opened", "mended"):
            ready.clear()
        elif record.kind in ("orders_submitted", "sheet_submitted"):  # a new sheet may be a namesake's
            ready.discard(record.audience)
        else:
            match history.system.codec.event(record.body):
                case ClockSet(reason="moved"):
                    moved = True
                case ReadyMarked(ready=True):
                    ready.add(record.audience)
                    moved = False
                case ReadyMarked():
                    ready.discard(record.audience)
    return ready, moved
