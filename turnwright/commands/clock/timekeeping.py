"""Doing what a game's clock calls for. Any number of processes may try at once, as often as they like."""

import logging
from typing import TYPE_CHECKING

from turnwright.clock import notices, rules, wall
from turnwright.clock.reading import read_clock
from turnwright.commands import turns
from turnwright.events.clock import THE_DEADLINE, ClockSet
from turnwright.game import playing
from turnwright.history import History
from turnwright.store.alarms import last_outage

if TYPE_CHECKING:
    from turnwright.store import Store

logger = logging.getLogger(__name__)


def tend(store: "Store", game: str) -> None:
    """The call is made under the game's lock and carried out in the same transaction, so it is done once."""
    with store.signed(THE_DEADLINE).atomically() as whole:
        with playing(whole, game) as locked:
            now, log = wall.now(), locked.log
            clock = read_clock(History(log), locked.table)
            call = rules.call(clock, now, log.alarm.reminded(), last_outage(whole))
            if isinstance(call, ClockSet):
                locked.play(call)
            elif call == "remind":
                log.alarm.note_reminder(now)
                log.outbox.post(notices.reminder(log.name, clock, now))
        facts = {"game": log.name, "turn": clock.setting.turn}
        if call == "run":
            try:
                turns.run(whole, game)
            except Exception:  # it would fail again every few seconds, and nobody would be told
                logger.exception("the turn failed", extra=facts)
                call = rules.held(clock, "fault")
                with playing(whole, game) as locked:
                    locked.play(call)
    if isinstance(call, ClockSet):
        what = "turn held" if call.state == "held" else "deadline extended"
        logger.warning(what, extra=facts | {"reason": call.reason})
    elif call:
        logger.info("turn run" if call == "run" else "reminder queued", extra=facts)
