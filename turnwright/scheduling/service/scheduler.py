"""Polling the alarms and the outbox. The scheduler holds no deadline, so it can lose none."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import takewhile
from threading import Event
from uuid import uuid4

from apscheduler.schedulers.background import BackgroundScheduler  # type: ignore[import-untyped]

from turnwright.common.problems import Refusal
from turnwright.notifications.addresses import allowed_networks
from turnwright.notifications.service.dispatcher import Dispatcher
from turnwright.scheduling import rules, wall
from turnwright.scheduling.service.processing import process_deadline
from turnwright.store import Store, alarms, backlogs

POLL_SECONDS = 1
HEARTBEAT = timedelta(seconds=30)
LEASE = timedelta(seconds=10)  # after which a game whose worker has died is given to another

logger = logging.getLogger(__name__)


@contextmanager
def running_scheduler(
    store: Store, base_url: str, caught_up_to: Callable[[], datetime] | None = None
) -> Iterator[None]:
    """Keep every game's deadlines and send its notices, in threads of their own, until the block ends.

    `caught_up_to` gives the moment before which the server has dealt with every write that it received.
    """
    allowed_networks()  # a faulty setting is refused now, and not at the first notice
    with ExitStack() as running:
        stopping = Event()
        poller = _AlarmPoller(store, running.enter_context(_processor(store, stopping)))
        notifier = running.enter_context(Dispatcher(store, base_url))
        scheduler = BackgroundScheduler(
            timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None}
        )
        jobs = [poller.poll, notifier.poll]
        if caught_up_to:
            jobs.append(partial(_report_backlog, store, uuid4().hex, caught_up_to))
        for job in jobs:
            scheduler.add_job(
                partial(_logging_faults, job),
                "interval",
                seconds=POLL_SECONDS,
                next_run_time=datetime.now(UTC),
            )
        scheduler.start()
        running.callback(scheduler.shutdown)
        running.callback(stopping.set)
        yield


class _AlarmPoller:
    def __init__(self, store: Store, dispatch: Callable[[list[str]], None]) -> None:
        self._store, self._dispatch = store, dispatch
        self._last_heartbeat: datetime | None = None

    def poll(self) -> None:
        """The heartbeat comes first, so that an outage is known before a deadline in it is judged."""
        now = wall.now()
        if self._last_heartbeat is None or abs(now - self._last_heartbeat) >= HEARTBEAT:
            if alarms.beat(self._store, now, rules.GRACE):
                logger.warning("back after an outage")
            self._last_heartbeat = now
        if due := alarms.claim_due(self._store, now, LEASE):
            self._dispatch(due)


def _report_backlog(store: Store, server: str, caught_up_to: Callable[[], datetime]) -> None:
    """Only while an alarm is near or due, so that an idle server does not write every second."""
    if alarms.is_any_due(store, wall.now() + LEASE + backlogs.SILENCE):
        backlogs.report(store, server, wall.now(), caught_up_to())


@contextmanager
def _processor(store: Store, stopping: Event) -> Iterator[Callable[[list[str]], None]]:
    """What to do with games that are due: process them here, or queue them for any worker, ours included."""

    def process_here(games: list[str]) -> None:
        for game in takewhile(lambda _: not stopping.is_set(), games):
            _logging_faults(partial(process_deadline, store, game), game=game)

    if store.conninfo is None:
        yield process_here
        return
    from turnwright.scheduling.service import jobs  # needs the `postgres` extra

    with jobs.working(store), jobs.dispatching(store) as dispatch:
        yield dispatch


def _logging_faults(job: Callable[[], None], **fields: str) -> None:
    """One game's fault must not stop the others, nor a store that is away for a while stop the server."""
    try:
        job()
    except Refusal as refusal:
        logger.error(str(refusal), extra=fields)
    except Exception:
        logger.exception("timekeeping failed", extra=fields)
