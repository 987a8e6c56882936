"""A few of each mishap, with real processes. Each trial holds the log to all that was acknowledged."""

import resource
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random

import pytest

from trials.mishaps import connections, disks, kills, races
from turnwright.common.problems import Unavailable
from turnwright.store.database import Database
from turnwright.store.log import Log
from turnwright.store.unit import Unit


def test_a_turn_that_is_killed_happens_wholly_or_not_at_all(location):
    assert kills.kill_turns(location, 2, Random(0))["kills inside a turn"] == 2


def test_two_processes_run_a_turn_once(location):
    assert races.run_twice(location, 1, Random(0))["second runs refused"] == 1


def test_an_order_that_races_the_run_is_in_that_turn_or_refused(location):
    tally = races.submit_against_run(location, 1, Random(0))
    assert tally["orders acknowledged"] + tally["orders refused as late"] == 3


def test_a_connection_that_drops_at_the_commit_is_not_called_a_failure(postgres_url):
    assert connections.drop_connections(postgres_url, 4, Random(0))["told to look"] == 4


@pytest.mark.parametrize("hold", [False, True])
def test_a_store_that_is_lost_just_after_a_turn_does_not_make_it_seem_refused(tw, monkeypatch, hold):
    def lost(*_, **__):
        raise Unavailable("the store cannot be reached")

    def lock_for_the_last_time(unit):
        connection = lock(unit)
        monkeypatch.setattr(Database, "transaction", lost)
        return connection

    tw.start()
    lock = Unit.lock
    monkeypatch.setattr(Unit, "lock", lock_for_the_last_time)
    answer = tw.json("run g --hold" if hold else "run g")
    assert (answer["ran"], answer["held"]) == (["1001-Q1"], hold)


def test_a_write_with_no_room_is_refused_and_the_game_goes_on(tmp_path):
    tally = disks.limit_file_size(str(tmp_path / "game.db"), 2, Random(0))
    assert tally["runs refused"] + tally["submissions refused"] == 2


@pytest.mark.parametrize("command", ["run g", "export g -"])
def test_output_with_no_room_is_told_without_a_traceback(tw, command):
    most = 10_000_000
    with Path("out").open("wb") as full:
        full.seek(most)
        limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (most, most))
        words = [sys.executable, "-m", "turnwright", *command.split(), "--db", tw.start().location]
        ended = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True, preexec_fn=limit)
    told = "The output is cut short: File too large. Whatever the command recorded stands.\n"
    assert (ended.returncode, ended.stderr) == (1, told)


def test_a_run_of_many_turns_that_is_stopped_says_which_stand(tw, monkeypatch):
    def append_until_full(log, records):
        if records[0].turn == "1001-Q3" and records[0].kind == "turn_called":
            raise Unavailable("the disk is full")
        append(log, records)

    tw.start()
    append = Log.append
    monkeypatch.setattr(Log, "append", append_until_full)
    told = [problem["message"] for problem in tw.json("run g --turns 5", status=1)["problems"]]
    assert told == ["the disk is full", "1001-Q1 to 1001-Q2 ran before that, and stand"]
    assert tw.json("show g")["turn"] == "1001-Q3"
