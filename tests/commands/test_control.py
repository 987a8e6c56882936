"""Powers that the GM or the computer runs, through the command line."""

import pytest

from turnwright.game import reading
from turnwright.scheduling.clock import read_clock
from turnwright.store import Store

RULES = """system = "homebrew"
stocks = ["gold"]
ratings = ["people"]
figures.gold.start = 100
items.Town = { cost = { gold = 60 }, gives = { people = 10 } }
victory.score = "people"
"""


@pytest.fixture
def game(tw):
    tw(f"new g --rules {tw.write('rules.toml', RULES)}")
    for name in ("Vale", "Moor"):
        tw("join g -", f'name = "{name}"')
    return tw


def people(tw):
    return tw.json("show g Vale")["ratings"]["people"]


def clock(tw):
    with Store.open(tw.location) as store, reading(store, "g") as history:
        return read_clock(history, history.context())


def test_a_power_of_the_gm_s_is_never_missing_and_always_ready(game):
    game("gm g -", "control Vale by gm: mine")
    assert game.json("run g")["missing"] == ["Moor"]
    status = game.json("status g")
    assert status["waiting"] == ["Moor"]
    assert [(p["ready"], p["turns_missed"]) for p in status["powers"]] == [(False, 1), (True, 0)]
    game("ready g Moor")
    assert clock(game).all_ready
    game("gm g -", "control Vale by player: a volunteer")
    assert game.json("status g")["waiting"] == ["Vale"]


def test_a_game_with_no_player_does_not_run_on_by_itself(game):
    game("gm g -", "control Vale by gm: mine\ncontrol Moor by the computer: nobody's")
    assert (clock(game).all_ready, clock(game).missing) == (False, [])


def test_the_computer_s_orders_are_shown_first_then_recorded_and_replayed(game, monkeypatch):
    game("gm g -", "control Vale by computer: no player")
    assert [(p["power"], p["plan"]) for p in game.json("unplayed g")["powers"]] == [("Vale", "build 1 Town")]
    assert "the computer's" in game("run g").text
    assert people(game) == 10
    monkeypatch.delattr("turnwright.campaign.computer.player.computer_post")
    assert game.json("replay g")["identical"]


def test_the_gm_s_orders_overrule_the_computer(game):
    game("gm g -", "control Vale by computer: no player")
    game("submit g Vale -", "pass")
    assert [(p["posts"], p["plan"]) for p in game.json("unplayed g")["powers"]] == [(["pass"], None)]
    game("run g")
    assert people(game) == 0


def test_the_computer_stands_in_until_the_player_is_back(game):
    game("gm g -", "control Vale by computer after 2 missed turns: often away")
    game("run g --turns 2")
    assert (people(game), game.json("status g")["waiting"]) == (0, ["Moor"])
    assert "none for 3 turns, so the computer's" in game("run g").text
    assert people(game) == 10
    game("submit g Vale -", "pass")
    game("run g")
    assert game.json("status g")["waiting"] == ["Moor", "Vale"]


def test_a_post_with_no_sound_order_gives_way_to_the_computer_s(game):
    game("gm g -", "control Vale by computer: no player")
    game("submit g Vale -", "build 1 Castle", status=1)
    assert "Castle" not in game("run g").text
    assert people(game) == 10


def test_a_player_who_marks_ready_is_not_away(game):
    game("gm g -", "control Vale by computer after 1 missed turn: often away")
    game("run g")
    game("ready g Vale")
    game("run g --turns 2")
    assert people(game) == 0


def test_rivals_are_not_told_who_runs_a_power(game):
    game("gm g -", "control Vale by computer as thrifty: no player")
    game("run g")
    assert "computer" not in game("report g Moor").text + game("log g --as Moor").text


@pytest.mark.parametrize(
    ("order", "fault"),
    [("by gm as thrifty", "only with `by computer`"), ("by computer as thrifti", "thrifty")],
)
def test_a_faulty_order_of_control_says_why(game, order, fault):
    assert fault in game("gm g -", f"control Vale {order}: why", status=1).text
