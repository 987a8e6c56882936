"""What a clock calls for at a given moment. Nothing here reads or writes."""

from datetime import datetime, timedelta
from itertools import count
from typing import Literal

from msgspec.structs import replace

from turnwright.common.calendar import Turn
from turnwright.common.times import DAY, later
from turnwright.events.clock import ClockSet, Reason, Terms
from turnwright.scheduling.clock import Clock
from turnwright.scheduling.schedule import next_fair

GRACE = timedelta(minutes=15)  # a deadline noticed later than this, or a silence as long, is an outage
LEAST_POSTPONEMENT = timedelta(hours=12)  # of a deadline that an outage has spoilt

Outage = tuple[datetime, datetime]
Call = ClockSet | Literal["run", "remind"] | None


def call(clock: Clock, now: datetime, reminded: datetime | None, outage: Outage | None) -> Call:
    if not clock.is_running:
        return None
    if clock.is_due_early:
        return held(clock, "ready") if clock.terms.hold else "run"
    if clock.deadline is None:
        return None
    if now - clock.deadline > GRACE or _lost_time_to_outage(clock, outage):
        return replace(clock.setting, reason="outage", deadline=_postponed(clock.deadline, clock.terms, now))
    if now < clock.deadline:
        return "remind" if any(moment <= now for moment in _reminders(clock, reminded)) else None
    if not clock.powers:
        return held(clock, "empty")
    if _too_many_missing(clock):
        return held(clock, "missing")
    return held(clock, "due") if clock.terms.hold else "run"


def next_call(clock: Clock, now: datetime, reminded: datetime | None) -> datetime | None:
    """When the clock will next have something to call for, unless the game changes first."""
    if clock.is_due_early:
        return now
    return clock.deadline and min([clock.deadline, *_reminders(clock, reminded)])


def held(clock: Clock, reason: Reason) -> ClockSet:
    return replace(clock.setting, reason=reason, state="held")


def for_turn(clock: Clock, turn: Turn, now: datetime) -> ClockSet:
    """The clock for the open turn. A new turn's deadline is counted from now, so turns never pile up."""
    if clock.setting.turn == turn:
        return clock.setting
    if clock.setting.state == "paused":
        return ClockSet(turn, "turn", "paused", None, clock.terms)
    deadline = None if clock.ended or clock.results_held else scheduled(clock.terms, now)
    return ClockSet(turn, "turn", "running", deadline, clock.terms)


def after_hold(clock: Clock, turn: Turn, now: datetime) -> ClockSet:
    """The clock as held results come out. A deadline that was set meanwhile stays, if it is still fair."""
    setting = for_turn(clock, turn, now)
    if setting != clock.setting or setting.state == "paused" or clock.ended:
        return setting
    deadline = setting.deadline
    if deadline is None:
        deadline = scheduled(clock.terms, now)
    elif deadline < now + LEAST_POSTPONEMENT:
        deadline = _postponed(deadline, clock.terms, now)
    return ClockSet(turn, "turn", "running", deadline, clock.terms)


def scheduled(terms: Terms, now: datetime) -> datetime | None:
    return next_fair(now, terms.schedule, terms.zone) if terms.schedule else None


def _reminders(clock: Clock, reminded: datetime | None) -> list[datetime]:
    """The reminders still to be sent. Those due before the deadline was set are skipped."""
    assert clock.deadline is not None
    told = max(filter(None, [clock.set_at, reminded]))
    moments = (clock.deadline - timedelta(seconds=before) for before in clock.terms.reminders)
    return [moment for moment in moments if moment > told]


def _too_many_missing(clock: Clock) -> bool:
    limit = clock.terms.missing
    if limit.endswith("%"):
        return 100 * len(clock.missing) > int(limit[:-1]) * len(clock.powers)
    return len(clock.missing) > int(limit)


def _lost_time_to_outage(clock: Clock, outage: Outage | None) -> bool:
    """Whether the server came back too shortly before the deadline to make up for having been away."""
    if outage is None or clock.deadline is None or clock.set_at is None:
        return False
    began, ended = outage
    return clock.set_at <= began and clock.deadline < ended + min(ended - began, LEAST_POSTPONEMENT)


def _postponed(deadline: datetime, terms: Terms, now: datetime) -> datetime:
    """The same hour of a later day, since that is when these players can play."""
    days = (later(deadline, n * DAY, terms.zone) for n in count(max(1, (now - deadline).days)))
    return next(moment for moment in days if moment >= now + LEAST_POSTPONEMENT)
