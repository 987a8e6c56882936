"""Each benchmark at its least size. They check their own results, and nothing here looks at a time."""

import re
from importlib import import_module
from importlib.util import find_spec

import pytest
from click.testing import CliRunner

from benchmarks.__main__ import main
from benchmarks.bench import QUICK, Bench
from benchmarks.measuring import Ratio, as_time

PEERS = {"rebuild": "eventsourcing", "append": "eventsourcing"}
TARGETS = {
    "rebuild": ["at least 12x"],
    "append": ["at least 1.5x"],
    "age": ["at most 1.5x"] * 8,
    "nations": ["at most 15x", "at most 12x"],
    "carry": ["at most 12x", "at most 1.5x"] * 3,
    "start": ["at most 1.7x"],
    "maps": ["at most 1x"] * 2 + ["at most 2x"] + ["at most 1x"] * 2,
    "odds": ["at least 1.7x"],
    "pages": ["at most 1.5x"] * 4 + ["at most 2x"],
    "beside": ["at most 5x", "at most 0.25x"],
}


@pytest.mark.parametrize("row", TARGETS)
def test_a_benchmark_prints_each_ratio_with_its_target_and_a_verdict(row):
    if row in PEERS and not find_spec(PEERS[row]):
        pytest.skip(f"{PEERS[row]} is missing: pip install -e '.[bench]'")
    printed = CliRunner().invoke(main, ["--quick", row], catch_exceptions=False).output
    assert re.findall(r"\dx  (at \w+ [\d.]+x): (?:holds|MISSED)", printed) == TARGETS[row]


def test_the_rush_loses_no_post():
    printed = CliRunner().invoke(main, ["--quick", "rush"], catch_exceptions=False).output
    assert printed.count("every post recorded") == (4 if "PostgreSQL: 3 players" in printed else 2)
    assert "at least 3x" in printed or "Not measured: release" in printed


@pytest.mark.parametrize(
    ("target", "verdict"),
    [
        ({"at_least": 3}, "at least 3x: holds"),
        ({"at_least": 3.1}, "at least 3.1x: MISSED"),
        ({"at_most": 3}, "at most 3x: holds"),
        ({"at_most": 2.9}, "at most 2.9x: MISSED"),
    ],
)
def test_a_ratio_shows_both_sides_and_its_verdict(target, verdict):
    line = " ".join(str(Ratio("work", 1.5, 0.5, as_time, **target)).split())
    assert line == f"work 1.50 s / 500.0 ms = 3.00x {verdict}"


def test_the_computer_is_measured_against_both_rivals(tmp_path):
    printed = "\n".join(import_module("benchmarks.computer").measure(Bench(tmp_path, QUICK)))
    assert re.findall(r"outscores (\w+) in [01] of 1 games", printed) == ["Idle", "Random"]


def test_turns_and_their_bytes_are_compared_with_the_release():
    printed = CliRunner().invoke(main, ["--quick", "turns", "size"], catch_exceptions=False).output
    if "Not measured" in printed:
        pytest.skip("the repository's history does not reach the release")
    targets = re.findall(r"\dx  (at \w+ [\d.]+x): (?:holds|MISSED)", printed)
    assert targets == ["at least 3x"] * 3 + ["at most 0.5x"]


def test_a_copy_without_the_release_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.versions._CACHE", tmp_path)
    monkeypatch.setattr("benchmarks.versions._COMMIT", "0" * 40)
    printed = CliRunner().invoke(main, ["--quick", "turns", "size"], catch_exceptions=False).output
    assert printed.count("Not measured") == printed.count("git fetch --unshallow") == 2
