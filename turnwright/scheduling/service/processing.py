"""Doing what a game's clock calls for. Any number of processes may try at once, as often as they like."""

import logging
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from turnwright.commands.actors import Actor
from turnwright.commands.play import turns
from turnwright.commands.war.campaign_sync import follow_own_campaign
from turnwright.common.problems import Unavailable
from turnwright.events.clock import THE_DEADLINE, ClockSet
from turnwright.game import atomic, playing
from turnwright.history import History
from turnwright.notifications import notices
from turnwright.scheduling import rules, wall
from turnwright.scheduling.clock import Clock, read_clock
from turnwright.store.alarms import last_outage
from turnwright.store.backlogs import has_any_before

if TYPE_CHECKING:
    from turnwright.store import Store

_PATIENCE = timedelta(minutes=5)  # for a server that is stuck on a request

logger = logging.getLogger(__name__)


def process_deadline(store: "Store", game: str) -> None:
    if game not in store.games():  # it was deleted while its job waited
        return
    store = store.signed(THE_DEADLINE)
    try:
        call, facts = _do_what_is_due(store, game)
    except Unavailable:
        raise
    except Exception:  # it would fail again every few seconds, and nobody would be told
        logger.exception("the turn failed", extra={"game": game})
        call, facts = _do_what_is_due(store, game, has_failed=True)
    if isinstance(call, ClockSet):
        what = "turn held" if call.state == "held" else "deadline extended"
        logger.warning(what, extra=facts | {"reason": call.reason})
    elif call:
        logger.info("turn run" if call == "run" else "reminder queued", extra=facts)


@atomic
def _do_what_is_due(store: "Store", game: str, has_failed: bool = False) -> tuple[rules.Call, dict[str, str]]:
    """Deciding and doing are one unit of work, so a turn is run, or a reminder queued, only once."""
    follow_own_campaign(store, game)
    with playing(store, game) as played:
        now, log = wall.now(), played.log
        clock = read_clock(History(log), played.context)
        call = rules.call(clock, now, log.alarm.reminded(), last_outage(store))
        if _awaits_orders(store, clock, now):
            call = None  # the alarm is set for the deadline again, and so is due again at once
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
        turns.run(Actor.owner(store), game)
    return call, {"game": log.name, "turn": clock.setting.turn}


def _awaits_orders(store: "Store", clock: Clock, now: datetime) -> bool:
    """Orders count from when they reach a server, so a deadline waits for every server to record them."""
    deadline = clock.deadline
    return bool(deadline and deadline <= now < deadline + _PATIENCE and has_any_before(store, deadline, now))
