"""Playtests, of a rulebook so small that what they must find is known."""

import pytest

from turnwright.commands.actors import Actor
from turnwright.commands.inputs import Source
from turnwright.commands.playtests.findings import trend_of
from turnwright.commands.playtests.plans import Terms
from turnwright.commands.playtests.waiting import playtest
from turnwright.common.problems import Refusal

ENDLESS = """system = "homebrew"
stocks = ["gold"]
ratings = ["people"]
trait_points = 1
figures.gold.start = 10
items.Town = { cost = { gold = 10 }, gives = { people = 3 } }
items.Folly = { cost = { gold = 1 }, gives = { people = -1 } }
items.Palace = { cost = { gold = 999 }, gives = { people = 50 } }
traits.Fertile = { points = 1, each_turn = { people = 5 } }
traits.Proud = { points = 1 }
traits.Crowned = { earned = true }
victory.score = "people"
"""
RULES = ENDLESS + 'victory.last_turn = "1-Q2"\n'


def found(rules=RULES, workers=1, **terms):
    return playtest(Actor.owner(), Source("rules", rules), Terms(**terms), workers=workers).data


def by_name(rows, key):
    return {row["name"]: row[key] for row in rows}


def test_it_finds_what_wins_and_what_is_not_worth_buying():
    data = found(games=30, nations=2)
    # Each buys one Town with all its gold, and Fertile adds 5 people in each of two turns.
    assert by_name(data["traits"], "mean_score") == {"Fertile": 13, "Proud": 3}
    assert by_name(data["traits"], "verdict") == {"Fertile": "strong", "Proud": "weak"}
    assert sum(by_name(data["traits"], "wins").values()) == 30
    assert by_name(data["purchases"], "bought") == {"Town": 60, "Folly": 0, "Palace": 0}
    assert by_name(data["purchases"], "verdict") == {
        "Town": None,
        "Folly": "never worth it",
        "Palace": "never in reach",
    }
    assert [each["turn"] for each in data["scores"]] == ["1-Q1", "1-Q2"]
    assert data["refused"] == []


def test_it_finds_which_start_wins():
    places = """places.Rich.yields.people = 20
places.Poor = {}
sample.sheet = "name = 'Sample'\\nplaces = ['Rich']"
"""
    data = found(RULES + places, games=8, nations=2)
    assert by_name(data["starts"], "wins") == {"Rich": 8, "Poor": 0}


def test_a_few_games_give_no_verdict_on_a_trait():
    assert not any(by_name(found(games=2, nations=2)["traits"], "verdict").values())


def test_a_seed_gives_the_same_findings_on_any_number_of_cores():
    rules = RULES + 'each_turn.people = "d100"'
    assert found(rules, games=3) == found(rules, workers=2, games=3)
    assert found(rules, games=3)["scores"] != found(rules, games=3, seed="other")["scores"]


def test_rules_with_no_last_turn_need_a_number_of_turns():
    with pytest.raises(Refusal, match="say how many turns"):
        found(ENDLESS)
    data = found(ENDLESS, games=1, turns=3)
    assert len(data["scores"]) == 3
    assert sum(by_name(data["temperaments"], "wins").values()) == pytest.approx(1, abs=0.02)


def test_a_sheet_of_the_gm_s_takes_a_seat():
    sheet = Source("sheet", 'name = "Giant"\nratings.people = 100')
    assert found(games=1, nations=2, sheets=[sheet])["scores"][-1]["first"] == 103


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"games": 0}, "from 1 to 1,000 games"),
        ({"nations": 13}, "from 1 to 12 nations"),
        ({"turns": 0}, "from 1 to 200 turns"),
        ({"games": 1000, "turns": 200}, "comes to 800,000"),
        ({"turns": 1, "temperament": "sulky"}, "no temperament"),
    ],
)
def test_what_cannot_be_played_is_refused_before_any_game(terms, words):
    with pytest.raises(Refusal, match=words):
        found(ENDLESS, **{"turns": 1, **terms})


@pytest.mark.parametrize(
    ("path", "means", "verdict"),
    [
        ("ratings.people", [10 * 1.3**turn for turn in range(12)], "runs away"),
        ("ratings.people", [10 + 20 * turn for turn in range(12)], None),
        ("stock.steel", [10 + 20 * turn for turn in range(12)], "piles up"),
        ("stock.grain", [10, 40, 200, 120] * 3, None),
        ("stock.gold", [10 - 5 * turn for turn in range(12)], "sinks"),
    ],
)
def test_a_figure_s_course_is_told_from_the_seasons(path, means, verdict):
    assert trend_of(path, means) == verdict
