"""Sides that send no orders."""

from tests.mobs.field import blue, field, giant, hulk, red

HOLD = {"blue": {"stance": "hold"}}


def test_an_attacker_closes_to_its_range_and_fires_and_a_holder_digs_in():
    battle = field(T=red("Tank", 15), I=blue("Infantry", 25, 45), sides=HOLD, leadership=2).run()
    assert (battle["T"].at, battle["I"].at, battle.conditions("I")) == ((15, 0), (45, 0), ["dug in"])
    assert battle["I"].power < 25


def test_a_side_that_withdraws_gets_clear_and_leaves():
    battle = field(T=red("Tank", 15), H=hulk(1), sides={"red": {"stance": "withdraw"}}).run()
    assert (battle["T"].out, battle.world.winner) == ("retreated", "blue")


def test_the_battered_reorganize_and_the_broken_retreat():
    units = {"A": red("Tank", 7, full=15), "B": red("Tank", 3, full=15), "C": red("Tank", 15, morale=1)}
    battle = field(**units, H=hulk(99)).run()
    assert [(battle[name].power, battle[name].out) for name in units] == [
        (11, None),
        (9, "retreated"),
        (15, "retreated"),
    ]


def test_it_comes_to_point_blank_when_nothing_else_would_hurt():
    battle = field(I=red("Infantry", 20), H=hulk(9, ap=10), sides=HOLD).run()
    assert battle["I"].at == (6, 0)
    assert battle["H"].power < 50


def test_artillery_backs_away_to_fire():
    battle = field(A=red("Mobile Artillery", 5), H=hulk(6), leadership=2).run()
    assert battle["A"].at == (-4, 0)
    assert battle["H"].power < 50


def test_bombers_spare_their_friends():
    battle = field(B=red("Bomber", 10), C=red("Aircraft Carrier", 9, 6), H=hulk(), sides=HOLD).run()
    assert (battle["C"].power, battle["H"].power) == (9, 50)


def test_only_positron_fire_is_spent_on_an_at_field():
    battle = field(T=red("Tank", 15), I=red("Infantry", 25), G=giant(ats=1, attacks={})).run()
    assert "T attacks G with Positron Concentration" in battle.story
    assert battle.story.count("attacks") == 1


def test_a_ship_sails_round_a_headland():
    land = {"open": [[20, -25, 30, 25]]}
    battle = field(S=red("Submarine", 9), H=hulk(60), ground="water", terrain=land, leadership=1)
    assert battle.play_out() < 20
    assert battle.world.winner == "red"


def test_an_enemy_in_the_fog_is_found():
    battle = field(T=red("Tank", 15), I=blue("Infantry", 5, 28, 13), sides=HOLD, scale="strategic")
    assert battle.play_out() < 30
    assert battle.world.winner == "red"


def test_a_side_that_cannot_fight_back_leaves():
    battle = field(T=red("Tank", 15), F=blue("Fighter", 10))
    assert (battle.play_out(), battle["T"].out) == (1, "retreated")


def test_sides_that_cannot_hurt_each_other_draw():
    battle = field(B=red("Bomber", 9), C=blue("Bomber", 9))
    assert (battle.play_out(), battle.world.winner) == (1, None)


def test_every_mob_gets_a_share_of_scarce_points():
    battle = field(T=red("Tank", 1), U=red("Tank", 1), I=blue("Infantry", 99, 20), sides=HOLD, leadership=1)
    assert [battle.run().story[0] for _ in range(3)] == ["T", "U", "T"]
