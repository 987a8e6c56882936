"""Real servers and workers, as processes of their own, on a real PostgreSQL."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from tests import postgres
from tests.notifications.endpoints import until
from tests.support import Terminal
from turnwright.commands.actors import Actor
from turnwright.commands.history import verification
from turnwright.scheduling import wall
from turnwright.scheduling.service.scheduler import running_scheduler
from turnwright.store import Store

psycopg = pytest.importorskip("psycopg")

GAMES = 200
HOSTS = {"serve-1": "serve --port 0", "serve-2": "serve --port 0", "worker-1": "worker", "worker-2": "worker"}
MID_TURN = "SELECT application_name FROM pg_stat_activity WHERE wait_event = 'relation'"
CUT_OFF = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()"""
RUNS = "SELECT count(*), count(DISTINCT game) FROM events WHERE kind = 'turn_called'"


def make_due_games(url, monkeypatch):
    """Copies of one game, each with its alarm set for a deadline that has just passed."""
    monkeypatch.setattr(wall, "now", lambda: datetime.now(UTC).replace(microsecond=0) - timedelta(minutes=1))
    tw = Terminal(url).start()
    tw("schedule g --missing any")
    tw("deadline g --at 'in 30 seconds'")
    with Store.open(url) as store, store.read("g") as original, store.together() as transaction:
        records = list(original.records())
        for number in range(1, GAMES):
            copy = transaction.create(f"g{number}")
            copy.append(records)
            copy.alarm.create()
            copy.alarm.set(wall.now())


def test_two_servers_and_two_workers_run_200_games_once_each_though_one_is_killed(
    postgres_url, monkeypatch, tmp_path
):
    make_due_games(postgres_url, monkeypatch)
    with ExitStack() as stack:
        watch = stack.enter_context(psycopg.connect(postgres_url, autocommit=True))
        gate = stack.enter_context(psycopg.connect(postgres_url))
        gate.execute("LOCK TABLE snapshots IN EXCLUSIVE MODE")  # a turn stops here, with its events written
        processes = {}
        for name, command in HOSTS.items():
            words = [*command.split(), "--db", f"{postgres_url}&application_name={name}"]
            log = stack.enter_context((tmp_path / name).open("w"))
            process = subprocess.Popen(
                [sys.executable, "-m", "turnwright", *words], stdout=subprocess.DEVNULL, stderr=log
            )
            processes[name] = stack.enter_context(process)
            stack.callback(process.kill)
        until(lambda: {name for (name,) in watch.execute(MID_TURN)} == {*HOSTS})
        processes.pop("worker-1").kill()
        gate.rollback()
        until(lambda: watch.execute("SELECT count(rings) FROM alarms").fetchone() == (0,))
        for process in processes.values():
            process.terminate()
        assert [process.wait(120) for process in processes.values()] == [0, 0, 0]
        assert watch.execute(RUNS).fetchone() == (GAMES, GAMES)

    logs = {name: list(map(json.loads, (tmp_path / name).read_text().splitlines())) for name in HOSTS}
    ran = {name: [line["game"] for line in logs[name] if line["message"] == "turn run"] for name in HOSTS}
    assert len({game for games in ran.values() for game in games}) == sum(map(len, ran.values())) == GAMES
    assert [name for name in HOSTS if ran[name]] == [*processes]
    assert [line for lines in logs.values() for line in lines if line["level"] == "error"] == []
    with Store.open(postgres_url) as store:
        assert all(verification.verify(Actor.owner(store), game).data["valid"] for game in store.games()[:10])


def test_a_lone_server_runs_turns_again_after_losing_its_connections(postgres_url, monkeypatch):
    monkeypatch.setattr("turnwright.scheduling.service.jobs._RESTART_SECONDS", 0)
    monkeypatch.setattr("turnwright.scheduling.service.scheduler.LEASE", timedelta(seconds=1))
    tw = Terminal(postgres_url).start()
    tw("schedule g --missing any")
    with Store.open(postgres_url) as store, running_scheduler(store, ""):
        for turns in (1, 2):
            tw("deadline g --at 'in 1 second'")
            with psycopg.connect(postgres_url, autocommit=True) as watch:
                until(lambda: watch.execute(RUNS).fetchone() == (turns, 1))  # noqa: B023
                watch.execute(CUT_OFF if turns == 1 else "")


@pytest.fixture
def pooled_url(_postgres_server, postgres_url):
    try:
        with _postgres_server.pooled(postgres_url) as url:
            yield url
    except postgres.Unavailable as reason:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))


def test_a_deadline_is_kept_behind_pgbouncer(pooled_url):
    tw = Terminal(pooled_url).start()
    tw("schedule g --missing any")
    with Store.open(pooled_url) as store, running_scheduler(store, ""):
        tw("deadline g --at 'in 1 second'")
        until(lambda: tw.json("deadline g")["turn"] == "1001-Q2")


def test_on_sqlite_there_is_no_work_for_a_worker(tw):
    assert "`serve` does everything" in tw.start()("worker", status=1).text
