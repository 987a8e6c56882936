"""A game's clock: its schedule, its deadline, and who is ready."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Literal, TypedDict

from msgspec.structs import replace

from turnwright.battles import allies
from turnwright.commands.actors import Grant
from turnwright.commands.clock.terms import TermChanges, changed_terms, reminders_in_words, terms_told
from turnwright.commands.declaring import command, query
from turnwright.commands.permissions import Permission
from turnwright.commands.play.commanders import commander_named
from turnwright.commands.play.orders import check_posts_seen
from turnwright.commands.results import Result, untitled
from turnwright.commands.war.campaign_sync import follow_own_campaign
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.problems import Problem, Refusal
from turnwright.common.times import after_span, moment_text, span_text
from turnwright.common.versions import check_version, version_of
from turnwright.events.clock import ClockSet, ReadyMarked
from turnwright.game import playing, reading
from turnwright.history import History
from turnwright.reports.model import Facts
from turnwright.scheduling import rules, wall
from turnwright.scheduling.clock import Clock, read_clock, shared_clock
from turnwright.scheduling.schedule import (
    checked_deadline,
    next_after,
    read_moment,
    split_zone,
)

if TYPE_CHECKING:
    from turnwright.store import Store


class ClockView(TypedDict):
    turn: Turn
    state: Literal["off", "running", "paused", "held"]
    deadline: datetime | None
    local: str | None
    outlook: str
    schedule: str | None
    zone: str
    reminders: list[str]
    early: bool
    hold: bool
    hold_results: bool
    missing: str
    version: str


class ShownClock(ClockView):
    game: str
    ready: list[str]


class ReadyMark(TypedDict):
    game: str
    power: str
    turn: Turn
    ready: bool


@query(Permission.ONLOOKER)
def show(grant: Grant, game: str) -> Result[ShownClock]:
    """The clock, which is public, and under `ready` the viewer's own mark. The GM sees every mark."""
    with reading(grant.store, game) as history:
        return _shown(history.name, shared_clock(history), grant.viewer)


@command(Permission.OWN_POWER, for_turn=True)
def mark_ready(
    grant: Grant,
    game: str,
    power: str,
    ready: bool = True,
    version: str | None = None,
) -> Result[ReadyMark]:
    """A power may be ready with no orders. Sending any takes the mark away.

    `version` is that of the power's posts as its player saw them. Taking a mark away is always safe.
    To mark a side that allies share is to mark each of them.
    """
    follow_own_campaign(grant.store, game)
    with playing(grant.store, game, this_turn=True) as locked:
        history = History(locked.log)
        who, clock = commander_named(power, history, grant.ally), read_clock(history, locked.context)
        marked = [name for name in clock.on_side(who.power) if who.ally in (None, name)]
        if clock.ended or not marked:
            raise Refusal(locked.context.world.ended or f"{who.name} is not in play")
        if ready:
            check_posts_seen(version, who, locked.context)
        is_shared = bool(allies.senders(who.power, locked.context))
        for name in marked:
            if ready != (name in clock.ready):
                locked.play(ReadyMarked(who.power, ready, name if is_shared else None))
    turn = locked.context.turn
    silent = [name for name in marked if ready and name not in clock.sent]
    return Result(
        {"game": locked.log.name, "power": who.power, "turn": turn, "ready": ready},
        untitled(f"{who.name} is {'ready' if ready else 'not ready'} for {turn}."),
        warnings=[Problem(f"{name} has sent no orders for {turn}") for name in silent],
    )


@command(Permission.GM)
def set_terms(
    grant: Grant, game: str, changes: TermChanges, version: str | None = None
) -> Result[ShownClock]:
    """Change the clock's settings. Only a new schedule moves the deadline. A paused clock stays paused."""

    def change(clock: Clock, now: datetime) -> ClockSet:
        old, new, state = clock.terms, changed_terms(changes, clock.terms, now), clock.setting.state
        if new == old:
            return clock.setting
        setting = replace(clock.setting, terms=new)
        if new.schedule and (new.schedule, new.zone) != (old.schedule, old.zone):
            setting = _due(setting, next_after(now, new.schedule, new.zone))
            if clock.results_held:  # the schedule gives a deadline when they are out
                setting = replace(setting, deadline=None)
        elif state == "held":
            return setting
        elif old.schedule and not new.schedule:
            setting = _due(setting, None)
        else:
            return replace(setting, reason="terms")
        return replace(setting, reason="terms", state="paused") if state == "paused" else setting

    result = _change(grant.store, game, change, version)
    clock, warnings = result.data, list(result.warnings)
    named_zone = changes.zone or split_zone(changes.schedule or "")[1]
    if clock["schedule"] and clock["zone"] == "UTC" and changes.schedule and not named_zone:
        warnings.append(Problem("this schedule is in UTC; give your zone, and it will follow your clocks"))
    if clock["state"] == "paused":
        warnings.append(Problem("the clock is still paused, so no turn is due until you resume it"))
    return Result(clock, result.document, warnings=warnings)


@command(Permission.GM, for_turn=True)
def set_deadline(grant: Grant, game: str, when: str, version: str | None = None) -> Result[ShownClock]:
    """Set the open turn's deadline, and no later turn's. `none` leaves it without one."""

    def change(clock: Clock, now: datetime) -> ClockSet:
        deadline = None if names.key(when) == "none" else read_moment(when, clock.terms.zone, now)
        return _due(clock.setting, deadline)

    return _change(grant.store, game, change, version)


@command(Permission.GM, for_turn=True)
def extend(grant: Grant, game: str, by: str, version: str | None = None) -> Result[ShownClock]:
    """Put the deadline off by a span, counted from now if the deadline has passed."""

    def change(clock: Clock, now: datetime) -> ClockSet:
        start = max(clock.setting.deadline or now, now)
        return _due(clock.setting, checked_deadline(after_span(start, by, clock.terms.zone), now))

    return _change(grant.store, game, change, version)


@command(Permission.GM)
def pause(grant: Grant, game: str) -> Result[ShownClock]:
    def change(clock: Clock, _: datetime) -> ClockSet:
        _check_has_clock(clock)
        return replace(clock.setting, reason="paused", state="paused")

    return _change(grant.store, game, change)


@command(Permission.GM)
def resume(grant: Grant, game: str, version: str | None = None) -> Result[ShownClock]:
    """Restart a paused clock. It keeps a deadline that is still ahead, or takes the schedule's next."""

    def change(clock: Clock, now: datetime) -> ClockSet:
        _check_has_clock(clock)
        if clock.setting.state == "running":
            return clock.setting
        deadline = clock.setting.deadline
        if deadline is None or deadline <= now:
            deadline = None if clock.results_held else rules.scheduled(clock.terms, now)
        return _due(clock.setting, deadline)

    return _change(grant.store, game, change, version)


def clock_view(clock: Clock) -> ClockView:
    """What everyone may know. The terms are written as they would be typed."""
    terms, deadline = clock.terms, clock.deadline
    return {
        "turn": clock.setting.turn,
        "state": clock.setting.state if clock.set_at and not clock.ended else "off",
        "deadline": deadline,
        "local": moment_text(deadline, terms.zone) if deadline else None,
        "outlook": outlook(clock),
        "schedule": str(terms.schedule) if terms.schedule else None,
        "zone": terms.zone,
        "reminders": reminders_in_words(terms),
        "early": terms.early,
        "hold": terms.hold,
        "hold_results": terms.hold_results,
        "missing": terms.missing,
        "version": version_of(clock.setting),
    }


def outlook(clock: Clock) -> str:
    if clock.waiting:
        return clock.waiting
    if clock.ended:
        return "It is over, and has no deadline."
    if clock.deadline is None:
        return clock.setting.tell()
    left = clock.deadline - wall.now()
    if left < -rules.GRACE:
        return f"{clock.setting.tell()} That has passed, but no server is running the turns."
    if left <= timedelta(0):
        return clock.setting.tell()
    return f"{clock.setting.tell()} That is in {span_text(left, roughly=True)}."


def _change(
    store: "Store", game: str, change: Callable[[Clock, datetime], ClockSet], version: str | None = None
) -> Result[ShownClock]:
    """`version` is that of the clock as the GM saw it."""
    with playing(store, game, this_turn=True) as played:
        before = read_clock(History(played.log), played.context)
        if before.ended:
            raise Refusal(played.context.world.ended)
        why = "the deadline or the schedule has changed since you looked, so nothing was done"
        check_version(version, version_of(before.setting), why)
        if (setting := change(before, wall.now())) != before.setting:
            played.play(setting)
    after = read_clock(History(played.log), played.context)
    shown, warnings = _shown(played.log.name, after), []
    if after.is_running and after.terms.early and after.all_ready and not after.is_due_early:
        warnings.append(Problem("all are ready, but the turn waits for this deadline unless you run it"))
    if after.is_running and before.setting.state == "paused":
        return Result(
            shown.data, untitled("The clock is running again.", *shown.document.blocks), warnings=warnings
        )
    return Result(shown.data, shown.document, warnings=warnings)


def _shown(game: str, clock: Clock, viewer: str | None = None) -> Result[ShownClock]:
    """Allies that share a side see each other's marks. The side is listed too, once all of them are ready."""
    sides = [
        side for side in dict.fromkeys(clock.sides.values()) if viewer is None or names.same(viewer, [side])
    ]
    ready = [name for name in clock.ready if clock.sides[name] in sides]
    whole = clock.sides_in(clock.ready).difference(ready)
    ready += [side for side in sides if side in whole]
    facts = terms_told(clock.terms) if clock.set_at else []
    if ready:
        facts.append(("Ready", ", ".join(ready)))
    return Result({"game": game, **clock_view(clock), "ready": ready}, untitled(outlook(clock), Facts(facts)))


def _due(setting: ClockSet, deadline: datetime | None) -> ClockSet:
    return replace(setting, reason="moved", state="running", deadline=deadline)


def _check_has_clock(clock: Clock) -> None:
    if clock.set_at is None:
        raise Refusal("this game has no clock: give it a schedule or a deadline first")
