"""Requests that wait hold up no reads, and an order counts from when it arrived."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import anyio
import pytest

from tests.server.support import Web
from turnwright.commands.play import orders
from turnwright.scheduling import wall
from turnwright.scheduling.service.processing import process_deadline
from turnwright.server.queueing import Queue
from turnwright.store import Store, backlogs

G = "/api/games/g"
PATIENCE = 60  # seconds, after which a test is taken to hang


@pytest.fixture
def slow_post(monkeypatch):
    """Aurelia's posts are held while they are being decided, until `go` is set."""
    check, gate = orders.check_allowance, threading.Event()
    gate.reached = threading.Event()

    def held(history, power, *more):
        if power == "Aurelia":
            gate.reached.set()
            assert gate.wait(PATIENCE)
        check(history, power, *more)

    monkeypatch.setattr(orders, "check_allowance", held)
    yield gate
    gate.set()


def test_a_post_that_is_being_decided_holds_up_no_other_power(web, slow_post):
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(web.start().ann.submit, "Aurelia", "expand trade 5")
        assert slow_post.reached.wait(PATIENCE)
        web.bo.submit("Borealis", "pass")
        slow_post.set()
        slow.result()
    assert web.gm.get(f"{G}/status")["waiting"] == []
    web.gm.get(f"{G}/verify")


def test_a_deadline_waits_for_a_post_that_arrived_in_time(web, slow_post, monkeypatch):
    def look_at(moment):
        monkeypatch.setattr(wall, "now", lambda: moment)
        backlogs.report(web.store, "a server", moment, web.site.queue.caught_up_to())
        process_deadline(web.store, "g")
        return web.gm.place()["turn"]

    due = datetime(2027, 1, 10, 20, tzinfo=UTC)
    monkeypatch.setattr(wall, "now", lambda: due - timedelta(seconds=2))
    web.start().gm.request("PUT", f"{G}/clock/deadline", {"at": "2027-01-10 20:00", **web.gm.place()})
    web.bo.submit("Borealis", "pass")
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(web.ann.submit, "Aurelia", "expand trade 5")
        assert slow_post.reached.wait(PATIENCE)
        assert look_at(due + timedelta(seconds=5)) == "1001-Q1"
        slow_post.set()
        assert slow.result()["turn"] == "1001-Q1"
    assert look_at(due + timedelta(seconds=6)) == "1001-Q2"


def test_more_waiting_writes_than_threads_hold_up_no_read(web, monkeypatch):
    place, writes = web.start().gm.place(), 50
    games = [web.host.post("/api/games", name=f"g{n}", rules="homebrew")["game"] for n in range(5)]
    writer, arrived = Queue.writer, threading.Semaphore(0)
    monkeypatch.setattr(Queue, "writer", lambda queue: arrived.release() or writer(queue))
    with web.client, ThreadPoolExecutor(writes) as pool:  # one event loop, and so one pool of threads
        with web.store.write("g"):
            waiting = [
                pool.submit(web.host.request, "PUT", f"/api/games/{games[n % 5]}/public", {"public": True})
                for n in range(writes)
            ]
            assert all(arrived.acquire(timeout=PATIENCE) for _ in waiting)
            assert web.stranger.get("/health")["status"] == "ok"
            assert web.stranger.page("/static/site.css")
            assert web.ann.place() == place
            assert not any(each.done() for each in waiting)
        assert {each.result().status_code for each in waiting} == {200}


def test_a_write_that_cannot_get_the_lock_is_told_when_to_try_again(web, tmp_path):
    body = {"text": "pass", **web.start().ann.place()}
    with Store.open(str(tmp_path / "game.db"), lock_wait=0.05) as hasty:
        web.ann.client = Web(hasty).client
        with web.store.write("g"):
            busy = web.ann.request("POST", f"{G}/powers/Aurelia/orders", body, 503, "k")
        assert busy.headers["Retry-After"] == "2"
        assert web.ann.post(f"{G}/powers/Aurelia/orders", 200, "k", **body)["recorded"]


def test_a_run_waits_for_the_posts_ahead_of_it_and_posts_do_not_wait_for_each_other():
    queue, served = Queue(), []

    async def act(name, game, power, until=None):
        async with queue.in_turn(game, power):
            await (until.wait() if until else anyio.lowlevel.checkpoint())
            served.append(name)

    async def arrive():
        slow = anyio.Event()
        async with anyio.create_task_group() as requests:
            for each in [
                ("slow", "g", "a", slow),
                ("quick", "g", "b"),
                ("run", "g", None),
                ("late", "g", "c"),
            ]:
                requests.start_soon(act, *each)
            requests.start_soon(act, "elsewhere", "h", None)
            with anyio.fail_after(PATIENCE):
                while "quick" not in served:
                    await anyio.sleep(0.01)
            await anyio.wait_all_tasks_blocked()
            slow.set()

    anyio.run(arrive)
    assert served == ["elsewhere", "quick", "slow", "run", "late"]
