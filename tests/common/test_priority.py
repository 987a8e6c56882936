"""Long work pauses for urgent work, and is never stopped by it."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

from turnwright.common import priority
from turnwright.common.priority import giving_way, urgent


def test_long_work_goes_on_only_once_the_urgent_work_is_done(monkeypatch):
    monkeypatch.setattr(priority, "_LONGEST_PAUSE", 60)
    done, has_begun = [], Event()

    def long_work():
        for step in giving_way(["first", "second"]):
            done.append(step)
            has_begun.set()

    with ThreadPoolExecutor() as pool:
        with urgent():
            running = pool.submit(long_work)
            has_begun.wait()
            assert not wait([running], timeout=0.05).done
            done.append("urgent")
        running.result()
    assert done == ["first", "urgent", "second"]


def test_urgent_work_that_never_ends_does_not_stop_it():
    with urgent():
        assert list(giving_way(range(10_000))) == list(range(10_000))
