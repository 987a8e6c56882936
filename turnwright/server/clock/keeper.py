"""Waking up to look at the alarms and the outbox. The scheduler holds no deadline, so it can lose none."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import takewhile
from threading import Event
from uuid import uuid4

from apscheduler.schedulers.background import BackgroundScheduler  # type: ignore[import-untyped]

from turnwright.clock import rules, wall
from turnwright.clock.addresses import allowed_networks
from turnwright.commands.clock.timekeeping import tend
from turnwright.common.problems import Refusal
from turnwright.server.clock.delivery import PostOffice
from turnwright.server.queueing import Queue
from turnwright.store import Store, alarms, backlogs

LOOK_SECONDS = 1
BEAT = timedelta(seconds=30)
SNOOZE = timedelta(seconds=10)  # after which a game whose worker has died is given to another

logger = logging.getLogger(__name__)


@contextmanager
def timekeeper(store: Store, base_url: str, requests: Queue | None = None) -> Iterator[None]:
    """Keep every game's deadlines and send its notices, in threads of their own, until the block ends."""
    allowed_networks()  # a faulty setting is refused now, and not at the first notice
    with ExitStack() as running:
        stopping = Event()
        watch = _Watch(store, running.enter_context(_dispatcher(store, stopping)))
        office = running.enter_context(PostOffice(store, base_url))
        scheduler = BackgroundScheduler(
            timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None}
        )
        jobs = [watch.look, office.look]
        if requests:
            jobs.append(partial(_report_backlog, store, uuid4().hex, requests))
        for job in jobs:
            scheduler.add_job(
                partial(_logging_faults, job),
                "interval",
                seconds=LOOK_SECONDS,
                next_run_time=datetime.now(UTC),
            )
        scheduler.start()
        running.callback(scheduler.shutdown)
        running.callback(stopping.set)
        yield


class _Watch:
    def __init__(self, store: Store, dispatch: Callable[[list[str]], None]) -> None:
        self._store, self._dispatch = store, dispatch
        self._last_beat: datetime | None = None

    def look(self) -> None:
        """The beat comes first, so that an outage is known before any deadline that fell in it is judged."""
        now = wall.now()
        if self._last_beat is None or abs(now - self._last_beat) >= BEAT:
            if alarms.beat(self._store, now, rules.GRACE):
                logger.warning("back after an outage")
            self._last_beat = now
        if due := alarms.ring(self._store, now, SNOOZE):
            self._dispatch(due)


def _report_backlog(store: Store, server: str, requests: Queue) -> None:
    """Only while an alarm is near or is being seen to, so that an idle server does not write every second."""
    if alarms.rings_by(store, wall.now() + SNOOZE + backlogs.SILENCE):
        backlogs.report(store, server, wall.now(), requests.caught_up_to())


@contextmanager
def _dispatcher(store: Store, stopping: Event) -> Iterator[Callable[[list[str]], None]]:
    """What to do with games that are due: see to them here, or queue them for any worker, ours included."""

    def see_to(games: list[str]) -> None:
        for game in takewhile(lambda _: not stopping.is_set(), games):
            _logging_faults(partial(tend, store, game), game=game)

    if store.conninfo is None:
        yield see_to
        return
    from turnwright.server.clock import queue  # needs the `postgres` extra

    with queue.working(store), queue.dispatching(store) as dispatch:
        yield dispatch


def _logging_faults(job: Callable[[], None], **fields: str) -> None:
    """One game's fault must not stop the others, nor a store that is away for a while stop the server."""
    try:
        job()
    except Refusal as refusal:
        logger.error(str(refusal), extra=fields)
    except Exception:
        logger.exception("timekeeping failed", extra=fields)
