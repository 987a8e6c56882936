"""Scores, victory and elimination by a rulebook's `[victory]`."""

import pytest

from tests.homebrew.support import Game, faults, sheet
from turnwright.common.problems import Refusal

PUBLIC = 'figures.people.visibility = "public"\n'


def game_of(victory, more=""):
    return Game(f"{PUBLIC}{more}\n[victory]\n{victory}", sheet(), sheet("Moor"), sheet("Fen"))


def table(game, viewer=None):
    return [tuple(each.values()) for each in game.world(viewer).get("standings", ())]


def test_rankings_show_their_movement():
    game = game_of('score = "people * 2"')
    game.gm("adjust Vale people by +2: a boom\nadjust Moor people by +1: a boom")
    game.run()
    game.gm("adjust Fen people by +2: a boom")
    game.run()
    assert table(game, "Moor") == [(1, "Fen", 44, 2), (1, "Vale", 44, 0), (3, "Moor", 42, -1)]


def test_of_those_who_meet_the_terms_the_highest_score_wins():
    game = game_of('score = "farms"\nwhen = "people >= 23"', "each_turn.people = 1")
    game.gm("because: so\nadjust Vale people by +1\nadjust Moor people by +1\nadjust Moor farms by +1")
    game.gm("adjust Fen farms by +9: so")
    game.run()
    assert not game.world()["ended"]
    game.run()
    assert game.world()["winners"] == ["Moor"]
    for act in (game.run, lambda: game.submit("pass"), lambda: game.join(sheet("Late"))):
        with pytest.raises(Refusal, match="Moor has won"):
            act()


@pytest.mark.parametrize(("last", "turns"), [("Summer 1200", 2), ("1200", 4)])
def test_equal_scores_share_the_victory_after_the_last_turn(last, turns):
    game = game_of(f'score = "people"\nlast_turn = "{last}"')
    game.gm("adjust Fen people by -1: a plague")
    game.run(turns=turns)
    assert game.world()["winners"] == ["Moor", "Vale"]


def test_the_last_nation_left_wins():
    game = game_of('eliminated = "people < 20"')
    game.gm("adjust Fen people by -1: a plague")
    game.run()
    assert (game.world()["eliminated"], game.world()["ended"]) == ({"Fen": "1200-Spring"}, False)
    assert "Fen was eliminated" in game.report("Fen")
    game.gm("adjust Vale people by -1: a plague")
    game.run()
    assert game.world()["winners"] == ["Moor"]


@pytest.mark.parametrize("score", ["gold", "wealth", "people + DEALS()"])
def test_a_score_with_something_private_in_it_is_the_gm_s_until_the_secrets_open(score):
    game = game_of(f'score = "{score}"', 'derived.wealth = "gold"')
    game.run()
    assert (len(table(game)), table(game, "Vale")) == (3, [])
    game.gm("end game: time")
    assert [row[2] for row in table(game, "Vale")] == [None] * 3
    game.gm("open secrets")
    assert table(game, "Vale") == table(game)


def test_the_gm_may_publish_a_private_score():
    assert table(game_of('score = "gold"\nvisibility = "public"'), "Vale")[0] == (1, "Fen", 100, 0)


def test_a_last_turn_must_be_one_that_is_still_to_come():
    assert "is not a turn" in faults('[victory]\nlast_turn = "soon"')[0][1]
    with pytest.raises(Refusal, match="has passed"):
        game_of("").gm('set victory.last_turn = "1199": a slip')
