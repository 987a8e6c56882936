"""Threads and processes that share a store."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.store.support import add, record, records, stored
from turnwright.common.problems import Refusal
from turnwright.store import Store

WRITES = 20

# Each child waits for a line, so that all set off together.
COUNTER = f"""
import contextlib, sys
from turnwright.common.problems import Refusal
from turnwright.events.record import Record
from turnwright.store import Store

print(flush=True), input()
with Store.open(sys.argv[1], create=True) as store:
    with contextlib.suppress(Refusal), store.create("Ether"):
        pass
    for _ in range({WRITES}):
        with store.write("Ether") as log:
            seq = len(list(log.bodies())) + 1
            log.append([Record(seq, "1001-Q1", "built", "public", b"%d" % seq, b"salt", b"hash")])
"""
HALF_DONE = """
import sys
from turnwright.events.record import Record
from turnwright.store import Store

with Store.open(sys.argv[1]) as store, store.write("Ether") as log:
    log.append([Record(1, "", "", "", b"half", b"", b"")])
    print(flush=True), input()
"""


def start(script, location):
    command = [sys.executable, "-c", script, location]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def in_threads(work, count=4):
    """What the work gives in each of several threads that set off together."""
    together = threading.Barrier(count)

    def run(_):
        together.wait()
        return work()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_threads_lose_no_update(store):
    def count():
        for _ in range(WRITES):
            with store.write("Ether") as log:
                log.append([record(len(list(log.bodies())) + 1)])

    in_threads(count)
    assert stored(store, "Ether") == records(1, 4 * WRITES)


def test_processes_make_one_store_between_them_and_lose_no_update(location):
    with ExitStack() as stack:
        children = [stack.enter_context(start(COUNTER, location)) for _ in range(2)]
        for child in children:
            child.stdout.readline()
        for child in children:
            child.stdin.write(b"\n")
            child.stdin.flush()
    assert [child.returncode for child in children] == [0, 0]
    with Store.open(location) as store:
        assert stored(store, "Ether") == records(1, 2 * WRITES)


def test_threads_all_open_a_new_store_and_just_one_gets_a_name(location):
    def claim():
        with Store.open(location, create=True) as store:
            try:
                with store.create("Ether"):
                    return "mine"
            except Refusal as refusal:
                return str(refusal)

    assert sorted(in_threads(claim)) == ["mine"] + ["there is already a game 'Ether'"] * 3


def test_a_killed_writer_leaves_nothing_and_frees_the_lock(store, location):
    with start(HALF_DONE, location) as child:
        assert child.stdout.readline()
        child.kill()
    add(store, "Ether", records(1, 2))
    assert stored(store, "Ether") == records(1, 2)


def test_a_read_sees_one_moment_and_holds_up_no_writer(store):
    add(store, "Ether", records(1, 2))
    with store.read("Ether") as log:
        add(store, "Ether", records(3, 4))
        assert list(log.records()) == records(1, 2)


def test_a_writer_holds_up_other_writers_only(store, location):
    with store.write("Ether") as log, Store.open(location, create=True, lock_wait=0.05) as other:
        log.append(records(1, 2))
        assert stored(other, "Ether") == []
        with pytest.raises(Refusal, match="is busy"):
            add(other, "Ether", records(1, 1))
        assert other.games() == ["Ether"]


def test_postgres_locks_each_game_apart(postgres_url):
    with Store.open(postgres_url, create=True, lock_wait=0.05) as store:
        for game in ("One", "Two"):
            with store.create(game):
                pass
        with store.write("One"):
            add(store, "Two", records(1, 1))
