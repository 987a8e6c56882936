"""Doing what a game's clock calls for. Any number of processes may try at once, as often as they like."""

import logging
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from turnwright.clock import notices, rules, wall
from turnwright.clock.reading import Clock, read_clock
from turnwright.commands import turns
from turnwright.commands.war.belonging import follow_own_campaign
from turnwright.common.problems import Unavailable
from turnwright.events.clock import THE_DEADLINE, ClockSet
from turnwright.game import atomic, playing
from turnwright.history import History
from turnwright.store.alarms import last_outage
from turnwright.store.backlogs import has_any_before

if TYPE_CHECKING:
    from turnwright.store import Store

_PATIENCE = timedelta(minutes=5)  # for a server that is stuck on a request

logger = logging.getLogger(__name__)


def tend(store: "Store", game: str) -> None:
    store = store.signed(THE_DEADLINE)
    try:
        call, facts = _answer_call(store, game)
    except Unavailable:
        raise
    except Exception:  # it would fail again every few seconds, and nobody would be told
        logger.exception("the turn failed", extra={"game": game})
        call, facts = _answer_call(store, game, has_failed=True)
    if isinstance(call, ClockSet):
        what = "turn held" if call.state == "held" else "deadline extended"
        logger.warning(what, extra=facts | {"reason": call.reason})
    elif call:
        logger.info("turn run" if call == "run" else "reminder queued", extra=facts)


@atomic
def _answer_call(store: "Store", game: str, has_failed: bool = False) -> tuple[rules.Call, dict[str, str]]:
    """The call is made and carried out in one unit of work, so it is carried out once."""
    follow_own_campaign(store, game)
    with playing(store, game) as played:
        now, log = wall.now(), played.log
        clock = read_clock(History(log), played.table)
        call = rules.call(clock, now, log.alarm.reminded(), last_outage(store))
        if _awaits_orders(store, clock, now):
            call = None  # the alarm is set for the deadline again, and so rings at once
        elif call == "run" and has_failed:
            call = rules.held(clock, "fault")
        elif call == "remind" and not log.alarm.claim_reminder(now):
            call = None
        if isinstance(call, ClockSet):
            played.play(call)
        elif call == "remind":
            write = notices.reminder(log.name, clock, now)
            log.outbox.queue(notices.addressed(History(log), write, log.outbox.channels()))
    if call == "run":
        turns.run(store, game)
    return call, {"game": log.name, "turn": clock.setting.turn}


def _awaits_orders(store: "Store", clock: Clock, now: datetime) -> bool:
    """Orders count from when they reach a server, so a deadline waits for every server to record them."""
    deadline = clock.deadline
    return bool(deadline and deadline <= now < deadline + _PATIENCE and has_any_before(store, deadline, now))
