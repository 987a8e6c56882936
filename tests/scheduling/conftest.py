from datetime import UTC, datetime, timedelta

import pytest

from turnwright.scheduling import rules, wall
from turnwright.scheduling.service.processing import process_deadline
from turnwright.store import Store, alarms


class Time:
    """A wall clock that moves only when told, with a server that looks at it as `serve` does."""

    def __init__(self, location):
        self.location = location
        self.now = datetime(2027, 1, 6, 12, tzinfo=UTC)  # a Wednesday

    def skip_to(self, moment):
        """Time passes with no server."""
        self.now = datetime.fromisoformat(moment).replace(tzinfo=UTC)

    def serve_until(self, moment):
        """The server has been up all along, and looks at this moment."""
        self.skip_to(moment)
        self.poll(silence=timedelta.max)

    def poll(self, silence=rules.GRACE):
        with Store.open(self.location) as store:
            alarms.beat(store, self.now, silence)
            for game in alarms.claim_due(store, self.now, timedelta(seconds=10)):
                process_deadline(store, game)


@pytest.fixture
def time(tw, monkeypatch):
    time = Time(tw.location)
    monkeypatch.setattr(wall, "now", lambda: time.now)
    return time


@pytest.fixture
def weekly(tw, time):
    """The game `g`, due on Sunday 10 January at 19:00 UTC, with Aurelia's orders in."""
    tw.start()
    tw("schedule g Sunday 20:00 --zone Europe/Berlin")
    tw("submit g Aurelia -", "expand trade 5")
    return tw
