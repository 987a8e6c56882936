"""Moving, and what a move adds to the numbers that attacks need."""

import pytest

from tests.battle_armor.table import HIT, MISS, mech, squad, swarmed, table, two


@pytest.mark.parametrize(
    ("unit", "order", "reason"),
    [
        ("S", "jump 26,0", None),
        ("S", "move to (24, 4)", None),
        ("S", "jump to the M", None),
        ("S", "jump 22.5,0", "two whole numbers"),
        ("S", "jump 22 0", "a point is X,Y in whole inches"),
        ("S", "jump 26,1", "4 hexes away, and S can jump 3 (6 inches)"),
        ("S", "walk 22,0", None),
        ("S", "walk 22,1", "S can walk 1"),
        ("S", "run 21,0", "S cannot run"),
        ("S", "jump 20,0", "already at"),
        ("S", "jump 22,0 facing north", "only a 'Mech"),
        ("S", "drop prone", "only a 'Mech"),
        ("S", "let go", "not swarming"),
        ("M", "walk 8,0", None),
        ("M", "walk 9,0", "M can walk 4"),
        ("M", "run 12,0", None),
        ("M", "move 12,0", None),
        ("M", "move 13,0", "M can run 6"),
        ("M", "jump 2,0", "M cannot jump"),
        ("M", "stand up", "not prone"),
        ("M", "face up", "no direction 'up'"),
        ("M", "walk toward M", "is the unit that has this order"),
        ("M", "wlak 1,0", "did you mean 'walk'"),
    ],
)
def test_what_a_unit_may_do_as_its_move(unit, order, reason):
    battle = table(S=squad(20), M=mech())
    before = battle[unit].at
    battle.round(f"{unit}: {order}", refused=[reason] if reason else [])
    assert (battle[unit].at == before) == bool(reason)


def test_a_run_is_half_as_far_again_rounded_up_and_a_unit_moves_once():
    battle = table(S=squad(40), M=mech(walk=5)).round("M: run 16,0", "M: walk 17,0", refused=["already run"])
    assert battle["M"].at == (16, 0)


@pytest.mark.parametrize(
    ("hexes", "added"),
    [(2, 0), (3, 1), (4, 1), (5, 2), (6, 2), (7, 3), (9, 3), (10, 4), (17, 4), (18, 5), (24, 5), (25, 6)],
)
def test_a_target_is_harder_to_hit_the_farther_it_moved(hexes, added):
    battle = table(S=squad(), M=mech(1 - 2 * hexes, walk=30)).round("S: fire laser at M", "M: walk 0,0")
    assert f"needs {4 + added} " in battle.working


@pytest.mark.parametrize(("gait", "needed"), [("walk", 6), ("run", 7), ("jump", 8)])
def test_a_mech_adds_its_own_move_and_a_squad_never_does(gait, needed):
    battle = table(S=squad(4), M=mech(-2, jump=3, weapons=["ML"]))
    battle.round("M: fire at S", f"M: {gait} 0,0", M=MISS)
    assert f"needs {needed} " in battle.working
    battle.round("S: jump 2,0", "S: fire laser at M", S=MISS)
    assert "needs 4 " in battle.working


@pytest.mark.parametrize(("woods", "added"), [("light woods", 1), ("heavy woods", 2)])
@pytest.mark.parametrize(
    ("order", "needed"), [("S: fire SL at M", 4), ("S: leg attack M", 3), ("S: swarm M", 5), ("A: kick M", 3)]
)
def test_woods_add_to_every_attack_on_a_unit_in_them(woods, added, order, needed):
    battle = table(S=squad(), A=mech(0, 2, side="red"), M=mech(), terrain={woods: [[-1, -1, 1, 1]]})
    assert f"needs {needed + added} " in battle.round(order, S=MISS, A=MISS).working


def test_a_squad_that_makes_toward_a_mech_finds_it_where_its_move_ends():
    battle = table(S=squad(10, 6), M=mech()).round("S: swarm M", "S: jump to M", "M: walk 8,0", S=HIT)
    assert (battle["S"].swarming, battle["S"].at) == ("M", (8, 0))


def test_a_mech_makes_toward_a_squad_before_the_squad_makes_toward_it():
    battle = table(S=squad(30), M=mech()).round("S: jump toward M", "M: run towards S")
    assert (battle["M"].at, battle["S"].at) == ((12, 0), (24, 0))


def test_a_walk_toward_a_unit_stops_at_contact_and_a_jump_goes_as_far_as_keeps_it():
    battle = table(S=squad(6), M=mech()).round("M: walk toward S")
    assert battle["M"].at == (4, 0)
    battle.round("M: walk toward S", "S: jump toward M")
    assert (battle["M"].at, battle["S"].at) == ((4, 0), (2, 0))


def test_a_facing_follows_the_move_unless_one_is_ordered():
    battle = table(S=squad(40), M=mech(facing="N"), F=mech(0, 9))
    assert battle.round("M: walk 4,-3", "F: walk 1,9")["M"].facing == "southeast"
    assert battle["F"].facing is None
    assert battle.round("M: walk 9,-3 facing north-west")["M"].facing == "northwest"
    assert battle.round("M: face W", "M: walk 9,0")["M"].facing == "west"


def test_to_stand_up_takes_a_roll_and_two_hexes():
    battle = table(S=squad(40), M=mech(prone=True, jump=3))
    battle.round("M: walk 4,0", refused=["is prone"])
    battle.round(
        "M: walk 4,0", "M: stand up", "M: stand up", M=two(4, 7, 7), refused=["already tried", "is prone"]
    )
    assert (battle["M"].prone, battle["M"].armor["CT"]) == (True, 47 - 10)
    refused = ["can walk 2 (4 inches) once it has stood up", "cannot also jump"]
    battle.round("M: walk 5,0", "M: jump 1,0", "M: walk 4,0", "M: stand up", M=two(5), refused=refused)
    assert (battle["M"].prone, battle["M"].at) == (False, (4, 0))


def test_to_drop_prone_takes_a_hex_and_hurts_only_a_mech_that_is_swarmed():
    battle = table(S=squad(40), M=mech(jump=3))
    battle.round("M: drop prone", "M: walk 8,0", refused=["has used its move"])
    battle.round("M: go prone", "M: jump 9,0", refused=["in which it jumps"])
    battle.round("M: drop prone", "M: run 19,0")
    assert (battle["M"].prone, battle["M"].at, battle["M"].damage) == (True, (19, 0), 0)


@pytest.mark.parametrize(("x", "needed"), [(2, 2), (4, 5)])
def test_a_prone_mech_is_easier_to_hit_from_close_by_and_shoots_badly(x, needed):
    battle = table(S=squad(x), M=mech(prone=True, weapons=["ML"]))
    assert f"needs {needed} " in battle.round("S: fire SRM at M").working
    assert "needs 7 " in battle.round("M: fire at S", "M: kick S", refused=["is prone"]).working


def test_a_unit_retreats_only_with_no_enemy_close():
    battle = table(S=squad(18), T=squad(19), M=mech())
    battle.round("S: retreat", "T: retreat", refused=["with M within 9 hexes"])
    assert (battle["S"].out, battle["T"].out) == (None, "retreated")


def test_swarmers_ride_their_mech_or_let_go_where_it_stood():
    battle = swarmed().round("S: jump 4,0", "M: walk 6,0", S=two(7, 2), refused=["is swarming M"])
    assert battle["S"].at == (6, 0)
    battle.round(
        "M: walk 12,0", "S: let go", "S: jump 9,0", "S: fire laser at M", S=MISS, refused=["already let go"]
    )
    assert (battle["S"].at, battle["S"].swarming, battle["M"].damage) == ((6, 0), None, 15)
