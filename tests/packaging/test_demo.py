"""The bundled campaign, and the wheel that carries it."""

import shlex
import subprocess
import sys
import tomllib
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest

from tests.support import Terminal
from turnwright import demo

ROOT = Path(__file__).parents[2]
FILES = {str(path): data for path, data in demo.files()}
LEAGUE, ORSK, SYNOD, CANTONS = "Lantern League", "Margravate of Orsk", "Synod of Ysmère", "Mossback Cantons"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    tw = Terminal(tmp_path_factory.mktemp("demo") / "game.db")
    tw("demo")
    return tw


def events(tw, kind):
    return [(each["turn"], each["event"]) for each in tw.json(f"log demo --kind {kind}")["events"]]


def test_four_nations_play_three_years(played):
    game = played.json("show demo")
    assert game["turn"] == "1004-Q1"
    assert set(game["roster"]) == {LEAGUE, ORSK, SYNOD, CANTONS}


def test_only_the_intended_lines_are_refused(played):
    refused = [
        (turn, event["power"], event["cause"]["text"])
        for turn, event in events(played, "order_judged")
        if event["verdict"]["status"] == "refused"
    ]
    assert refused == [
        ("1001-Q1", ORSK, "expand industry 5"),  # under negative growth
        ("1002-Q3", ORSK, "biuld 1 grenadiers into landing"),
    ]


def test_the_only_warnings_are_the_meeting_one_wrong_sum_and_a_little_idle_industry(played):
    messages = [event["message"] for _, event in events(played, "warned")]
    idle = [message for message in messages if message.startswith("Idle industry")]
    assert [each for each in messages if each not in idle] == [
        "you wrote 60 credits, but this costs 120 credits and 6 IP",
    ]
    assert all(int(message.split()[2]) < 10 for message in idle)
    ((_, meeting),) = events(played, "flagged")
    assert meeting["message"].startswith(f"{LEAGUE} meets {ORSK} at Tollgate")


@pytest.mark.parametrize(
    ("power", "turn", "group", "field", "expected"),
    [
        # Two quarters' income, the beacon, and 16 points of trade at x2: a fifth, in a token's year.
        (LEAGUE, "1001-Q2", "stock", "credits", 120 + 2 * (70 + 80) - 60 - 16 * 10 * 2),
        (LEAGUE, "1003-Q4", "ratings", "trade", 80 + 16 + 9 + 10),
        # 70 x 1.04 with a token, then x 1.03 twice under the house rule.
        (LEAGUE, "1003-Q4", "ratings", "economy", Decimal("77.234")),
        (LEAGUE, "1003-Q4", "ratings", "logistics", 400 + 100 + 40 + 100),
        (ORSK, "1001-Q4", "ratings", "economy", 60),  # negative growth
        # 90 x 1.04 with Green Fields and a token, then x 1.02 twice.
        (CANTONS, "1003-Q4", "ratings", "population", Decimal("97.381")),
        (SYNOD, "1001-Q4", "ratings", "ether", 20 + 5),
    ],
)
def test_figures_worked_out_from_the_rules(played, power, turn, group, field, expected):
    assert played.json(["show", "demo", power, "--at", turn])[group][field] == expected


def test_the_war_is_declared_fought_and_ended(played):
    changes = [(turn, event["relation"]) for turn, event in events(played, "relation_changed")]
    assert changes == [("1003-Q2", "alliance"), *[("1003-Q3", "war")] * 2, *[("1003-Q4", "peace")] * 2]
    ((_, settled),) = events(played, "battle_settled")
    assert settled["head"] == played.json("verify demo-False-Lights")["head"]
    assert "\nlose " in settled["text"]
    assert "the battle demo-False-Lights" in played("demo").text
    assert "identical to the record" in played("replay demo").text


def test_a_second_demo_changes_nothing(played):
    head = played.json("verify demo")["head"]
    again = played("demo").text
    assert "which the store had already" in again
    assert "Battle of the False Lights" in again
    assert played.json("verify demo")["head"] == head


def test_another_game_is_not_passed_off_as_the_demo(played, tw):
    played("fork demo unfinished --at 1002-Q1")
    assert "not the finished demo" in played("demo --name unfinished", status=1).text
    tw("new demo --rules after-ether --start 2000")
    assert "not the finished demo" in tw("demo", status=1).text


# The first is `serve`, whose pages of the demo are walked in a browser.
@pytest.mark.parametrize("tip", tomllib.loads(FILES["demo.toml"].decode())["next"][1:])
def test_each_suggested_command_works(played, tip, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = tip.replace("GAME", "demo")
    assert command in played.json("demo")["next"]
    assert played(shlex.split(command)[1:]).out.strip()


def test_a_wheel_holds_what_is_not_imported(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    done = subprocess.run(build, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        held = set(wheel.namelist())
    assert held >= {
        *(f"turnwright/demo/campaign/{name}" for name in FILES),
        "turnwright/systems/after_ether/rulebook.toml",
        "turnwright/reports/formats/page.css",
        *(path.relative_to(ROOT).as_posix() for path in ROOT.glob("turnwright/migrations/**/*.py")),
    }
