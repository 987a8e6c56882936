"""Every fall of the dice goes through the real processors, and the outcomes match icepool's exactly."""

import pytest
from icepool import Die, d, d6

from tests.battle_armor.table import PUBLISHED, mech, squad, swarmed, table
from tests.battles.exact import every_outcome

TWO = 2 @ d6
CLUSTER = {
    2: "1 1 1 1 1 1 2 2 2 2 2",
    3: "1 1 1 2 2 2 2 2 3 3 3",
    4: "1 2 2 2 2 3 3 3 3 4 4",
    5: "1 2 2 3 3 3 3 4 4 5 5",
    6: "2 2 3 3 4 4 4 5 5 6 6",
    8: "2 3 3 4 4 5 5 6 7 8 8",
    10: "3 3 4 6 6 6 6 8 8 10 10",
}


def outcomes(battle, lines, measure, held=()):
    """A roll whose purpose ends as in `held` shows 3s, as it cannot change the measure."""

    def rolls(fight, what, count, sides):
        if what.endswith(held):
            return {(3,) * count: 1}
        if what.endswith("trooper"):  # the other numbers are rolled again
            return {(number,): 1 for number in fight["S"].living}
        return {spread(total, count): ways for total, ways in (count @ d(sides)).items()}

    return exactly(every_outcome(battle, lines, measure, rolls=rolls))


def spread(total, count):
    return tuple((total + index) // count for index in range(count))


def exactly(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes() if die.probability(outcome)}


def cluster(size):
    return Die([1]) if size == 1 else TWO.map(lambda roll: int(CLUSTER[size].split()[roll - 2]))


def on(needed, damage):
    return (needed <= TWO).if_else(damage, 0)


def damage_to(name):
    return lambda units: units[name].damage


@pytest.mark.parametrize("troopers", range(1, 6))
@pytest.mark.parametrize(("weapon", "each", "shots"), [("small laser", 3, 1), ("SRM", 2, 2)])
def test_a_squad_rolls_on_the_cluster_table_for_its_living_troopers(troopers, weapon, each, shots):
    battle = table(S=squad(troopers=troopers), M=mech())
    got = outcomes(battle, [f"S: fire {weapon} at M"], damage_to("M"), held=("location",))
    assert got == exactly(on(4, cluster(troopers * shots) * each))


@pytest.mark.parametrize(
    ("weapon", "inches", "needed", "damage"),
    [
        ("LRM 10", 8, 4 + 6 - 4 + 1, cluster(10)),
        ("LRM 10", 30, 8, cluster(10)),
        ("SRM 6", 7, 6, cluster(6) * 2),
        ("PPC", 6, 5, 10),
        ("large laser", 20, 6, 8),
        ("machine gun", 5, 8, 2),
    ],
)
def test_a_mech_against_a_mech(weapon, inches, needed, damage):
    battle = table(A=mech(inches, side="red", weapons=[weapon]), M=mech())
    assert outcomes(battle, ["A: fire at M"], damage_to("M"), held=("location",)) == exactly(
        on(needed, damage)
    )


def test_two_hits_kill_a_trooper_only_when_they_find_the_same_one():
    battle = table(S=squad(12), M=mech(weapons=["2 medium lasers"]))
    got = outcomes(battle, ["S: jump 6,0", "M: fire at S"], lambda units: units["S"].troopers)
    both, same = (2 @ (TWO >= 7)) == 2, Die(range(5)) == Die(range(5))
    assert got == exactly((both & same).if_else(4, 5))


@pytest.mark.parametrize(
    ("at", "row"),
    [
        ((0, 6), "CT,RA,RA,RL,RT,CT,LT,LL,LA,LA,H"),
        ((0, -6), "rear CT,RA,RA,RL,rear RT,rear CT,rear LT,LL,LA,LA,H"),
        ((-5, -1), "LT,LL,LA,LA,LL,LT,CT,RT,RA,RL,H"),
        ((5, -1), "RT,RL,RA,RA,RL,RT,CT,LT,LA,LL,H"),
    ],
)
def test_where_a_shot_lands_from_each_side(at, row):
    battle = table(A=mech(*at, side="red", weapons=["ML"], gunnery=2), M=mech(facing="north"))
    got = outcomes(battle, ["A: fire at M"], dented(battle["M"]), held=("critical",))
    assert got == exactly(TWO.map(lambda roll: row.split(",")[roll - 2]))


def test_where_swarmers_strike():
    row = ["H", "rear CT", "rear RT", "RT", "RA", "CT", "LA", "LT", "rear LT", "rear CT", "H"]
    battle = table(S=squad(swarming="M", troopers=2), M=mech())
    assert outcomes(battle, [], dented(battle["M"]), held=("critical",)) == exactly(
        TWO.map(lambda n: row[n - 2])
    )


def dented(before):
    return lambda units: next(plate for plate, left in units["M"].armor.items() if left < before.armor[plate])


@pytest.mark.parametrize(("troopers", "needed"), [(5, 3), (3, 3), (2, 5), (1, 8)])
def test_what_a_leg_attack_wrecks(troopers, needed):
    def harm(units):
        return len(units["M"].criticals) if len(units["M"].legs) == 2 else 9

    battle = table(S=squad(troopers=troopers), M=mech())
    got = outcomes(battle, ["S: leg attack M"], harm, held=(", leg", "component", "location"))
    assert got == exactly(on(needed, TWO.map(lambda n: 9 if n == 12 else (n >= 8) + (n >= 10))))


@pytest.mark.parametrize(
    ("settings", "troopers", "needed"), [((), 5, 6), ((), 1, 6), (PUBLISHED, 4, 6), (PUBLISHED, 3, 9)]
)
def test_the_chance_to_swarm_a_mech_that_walked(settings, troopers, needed):
    battle = table(settings, S=squad(8, troopers=troopers), M=mech())
    got = outcomes(battle, ["M: walk 6,0", "S: swarm M"], lambda units: bool(units["S"].swarming))
    assert got == exactly(needed <= TWO)


@pytest.mark.parametrize(("settings", "torso_only"), [((), False), (PUBLISHED, True)])
def test_a_shot_at_a_swarmed_mech_may_strike_a_trooper(settings, torso_only):
    battle = table(settings, S=squad(swarming="M"), A=mech(6, side="red", weapons=["ML"]), M=mech())
    held = ("swarm, location", "critical", "trooper", "footing")  # a 6 keeps the 'Mech on its feet
    got = outcomes(battle, ["A: fire at M"], damage_to("S"), held=held)
    exposed = TWO.map(lambda roll: roll in (2, 6, 7, 8) or not torso_only)
    assert got == exactly(on(4, (exposed & (d6 >= 5)).if_else(5, 0)))


@pytest.mark.parametrize(
    ("settings", "order", "needed", "dice"),
    [
        ((), "jump 0,4", 10, 3),
        (PUBLISHED, "jump 0,4", 9, 3),
        ((), "drop prone", 6, 2),
        (PUBLISHED, "drop prone", 5, 2),
    ],
)
def test_what_it_costs_a_squad_to_be_shaken_off(settings, order, needed, dice):
    got = outcomes(swarmed(settings, jump=4), [f"M: {order}"], damage_to("S"), held=("location", "critical"))
    most = 11 if settings else 10  # the published rules count the trooper inside the suit
    assert got == exactly(on(needed, (dice @ d6).clip(None, most)))


def test_both_arms_roll_to_scrape_and_each_failure_is_a_punch():
    def harm(units):
        return units["S"].damage, units["M"].damage - 15

    got = outcomes(swarmed(tons=70), ["M: scrape with both arms"], harm, held=("location", "critical"))
    same_trooper = Die(range(5)) == Die(range(5))
    by_successes = {0: Die([(0, 14)]), 1: Die([(7, 7)]), 2: same_trooper.if_else((10, 0), (14, 0))}
    assert got == exactly((2 @ (TWO >= 9)).map(by_successes))


@pytest.mark.parametrize(
    ("order", "expected"),
    [("kick M", on(3, 11)), ("punch M", on(5, 6)), ("punch M with both arms", 2 @ on(5, 6))],
)
def test_the_blows_of_a_55_ton_mech(order, expected):
    battle = table(A=mech(2, side="red", tons=55), M=mech())
    assert outcomes(battle, [f"A: {order}"], damage_to("M"), held=("location", ", leg")) == exactly(expected)
