"""A game's clock and its ready marks, as its log and this store have them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from turnwright.battles import allies
from turnwright.campaign.control.state import Control, has_player
from turnwright.common.calendar import Turn
from turnwright.events.base import power_of
from turnwright.events.clock import ClockSet, ReadyMarked, Terms
from turnwright.events.game import OrdersSubmitted, SheetSubmitted, TurnOpened
from turnwright.events.revision import Mended
from turnwright.events.succession import PowerRenamed
from turnwright.history import History
from turnwright.processors.context import AnyContext
from turnwright.projections.state import Power


@dataclass(frozen=True)
class Clock:
    setting: ClockSet
    set_at: datetime | None  # None if the game has never had a clock
    ended: bool
    sides: dict[str, str]  # each commander who is waited for, with its power: see `allies.commanders`
    sent: list[str]
    ready: list[str]
    moved_since_ready: bool  # the GM has set the deadline since the last power became ready
    unplayed: Sequence[str] = ()  # run by the GM or the computer, and so always ready
    stood_in_for: Sequence[str] = ()  # their players are away, so the computer sends what they do not
    results_held: Turn | None = None  # the clock stands still until that turn's results are out

    @property
    def powers(self) -> list[str]:
        """On a battle's side that allies share, each ally counts as a power."""
        return list(self.sides)

    def on_side(self, power: str) -> list[str]:
        return [name for name, side in self.sides.items() if side == power]

    def sides_in(self, commanders: Collection[str]) -> set[str]:
        """The powers that have all of their commanders among these."""
        return set(self.sides.values()) - {self.sides[name] for name in self.sides.keys() - commanders}

    @property
    def terms(self) -> Terms:
        return self.setting.terms

    @property
    def is_running(self) -> bool:
        return self.setting.state == "running" and not self.ended and not self.results_held

    @property
    def waiting(self) -> str:
        """What everyone is told in place of a deadline while results are held, and otherwise nothing."""
        if not self.results_held:
            return ""
        return f"{self.results_held} has run. Its results, and the next turn, come with the GM's update."

    @property
    def deadline(self) -> datetime | None:
        """The deadline that is being counted down to."""
        return self.setting.deadline if self.is_running else None

    @property
    def all_ready(self) -> bool:
        """Never in a game with no player, whose turns would otherwise run on without end."""
        return len(self.powers) > len(self.unplayed) and self.ready == self.powers

    @property
    def is_due_early(self) -> bool:
        """Whether the turn is due because all are ready. It is not if the GM has set a deadline since."""
        is_put_off = self.moved_since_ready and self.deadline is not None
        return self.is_running and self.terms.early and self.all_ready and not is_put_off

    @property
    def missing(self) -> list[str]:
        """The powers that have neither sent orders nor said that they have none to send."""
        heard = {*self.sent, *self.ready, *self.stood_in_for}
        return [power for power in self.powers if power not in heard]


def shared_clock(history: History) -> Clock:
    """The clock now, read once for all who ask in one unit of work."""
    return history.read_once("clock", lambda: read_clock(history, history.shared_context()))


def read_clock(history: History, context: AnyContext) -> Clock:
    sides = {name: power.name for power in context.state.in_play() for name in allies.commanders(power)}
    marks, moved_since_ready = _ready(history)

    def has_sent(name: str) -> bool:
        posts = context[sides[name]].posts_for(context.turn)
        return any(post.sender in (None, name) and post.is_turn_in for post in posts)

    unplayed = [power.name for power in context.state.in_play() if not has_player(power)]
    ready = [name for name, power in sides.items() if name in marks.get(power, ()) or power in unplayed]
    return Clock(
        *_setting(history),
        ended=bool(context.world.ended),
        sides=sides,
        sent=[name for name in sides if has_sent(name)],
        ready=ready,
        moved_since_ready=moved_since_ready,
        unplayed=unplayed,
        stood_in_for=[name for name in _long_absent(history, context) if name not in ready],
        results_held=hold.turn if (hold := history.log.hold()) else None,
    )


def _long_absent(history: History, context: AnyContext) -> list[str]:
    """The powers whose players have missed enough turns for the computer to stand in."""
    watched = [power for power in context.state.in_play() if Control.of(power).stand_in_after is not None]
    missed = turns_missed(watched, history) if watched else {}
    return [power.name for power in watched if Control.of(power).falls_to_computer(missed[power.name])]


def turns_missed(powers: Sequence[Power], history: History) -> dict[str, int]:
    """How many turns in a row have run with no word from each power. A ready mark is word enough."""
    calendar, missed = history.calendar, {power.name: power.turns_missed for power in powers}
    earliest = calendar.add(history.turn, -max(missed.values(), default=0))
    first = next(history.log.records(kinds=["turn_opened"], turn=earliest), None)
    for mark in history.log.records(after=first.seq if first else 0, kinds=["ready_marked"]):
        since = calendar.ordinal(history.turn) - calendar.ordinal(mark.turn) - 1
        name = history.name_now(power_of(mark.audience), mark.seq)
        if 0 <= since < missed.get(name, 0):
            missed[name] = since
    return missed


def terms_of(history: History) -> Terms:
    return _setting(history)[0].terms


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


def _ready(history: History) -> tuple[dict[str, set[str]], bool]:
    """Those who are ready, under their power or side, and whether the GM has moved the deadline since."""
    ready: dict[str, set[str]] = {}
    moved = False
    first = next(history.log.records(kinds=["ready_marked"], turn=history.turn), None)
    if first is None:
        return ready, moved
    kinds = [
        "ready_marked",
        "orders_submitted",
        "sheet_submitted",
        "turn_opened",
        "mended",
        "clock_set",
        "power_renamed",
    ]
    for record in history.log.records(after=first.seq - 1, kinds=kinds, turn=history.turn):
        match history.system.codec.event(record.body):
            case TurnOpened() | Mended():
                ready.clear()
            case SheetSubmitted(power=power):  # any earlier mark was that of an undone power with this name
                ready.pop(power, None)
            case PowerRenamed(renaming=renaming):
                ready = {power: set(map(renaming, marks)) for power, marks in renaming.keys(ready).items()}
            case ClockSet(reason="moved"):
                moved = True
            case ReadyMarked(power=power, ready=True, ally=ally):
                ready.setdefault(power, set()).add(ally or power)
                moved = False
            case ReadyMarked(power=power, ally=ally) | OrdersSubmitted(power=power, sender=ally):
                ready[power] = ready.get(power, set()) - {ally} if ally else set()
    return ready, moved
