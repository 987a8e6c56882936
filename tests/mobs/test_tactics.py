"""Each tactic's effect, in a test named for it. `hulk` has 50 power, and `giant` 50 wounds."""

import re

import pytest

from tests.mobs import test_traits
from tests.mobs.field import blue, field, giant, hulk, red
from turnwright.common.problems import Refusal


def test_every_tactic_and_trait_has_a_test():
    rules = field(T=red("Tank", 1), H=hulk()).game.context.rules
    for names, tests in ((rules.tactics, globals()), (rules.traits, vars(test_traits))):
        wanted = ["_".join(["test", *re.findall("[a-z]+", name.lower())]) for name in names]
        assert [name for name in wanted if name not in tests] == []


def test_trench_warfare():
    battle = field(I=red("Infantry", 25, officer="Red", shock=9), T=blue("Tank", 15), leadership=5)
    battle.round(
        "I: Trench Warfare", "I: Trench Warfare", "T: attack I", T=[5], I=[15, 3], refused=["already"]
    )
    assert (battle["I"].power, battle["I"].morale) == (25 - (5 + 5 - 2) // 2, 3)
    battle.round("I: move -1,0", "T: attack I", T=[5])
    assert battle["I"].power == 21 - (5 + 5) // 2


def test_special_loadout():
    battle = field(
        I=red("Infantry", 10, loadout="anti air"),
        J=red("Infantry", 9, loadout="Anti-Air"),
        F=blue("Fighter", 9),
    )
    battle.round("I: attack F", "J: attack F", I=[5], refused=["cannot attack air"])
    assert battle["F"].power == 9 - (5 + 3 - 2) // 2


def test_anti_armor():
    battle = field(I=red("Infantry", 10, loadout="Anti-Armor"), H=hulk(ap=5), G=giant())
    battle.round("I: Anti-Armor G", *["I: Anti-Armor H"] * 4, I=[2, 2, 2], refused=["only for", "used up"])
    assert battle["H"].power == 50 - 3 * (2 + 3 - 1)


def test_massed_firepower_loadout():
    battle = field(I=red("Infantry", 10, loadout="Massed Firepower"), H=hulk(), G=giant())
    battle.round("I: attack H", "I: attack G", I=[1, 1])
    assert (battle["H"].power, battle["G"].power) == (50 - 6, 50 - 4)


def test_sustained_assault():
    battle = field(I=red("Infantry", 25), H=hulk())
    battle.round(*["I: Sustained Assault H"] * 2, "I: attack H", I=[1, 1], refused=["already"])
    assert (battle["H"].power, battle["I"].power, battle.costs) == (50 - 7 - 6, 20, ["no CP", "2 CP"])


def test_raid():
    battle = field(A=red("AC Suit", 6), H=hulk())
    lines = ["A: Raid H", "A: move 0,1", "A: Raid H", "A: move 0,2", "A: Raid H"]
    battle.round(*lines, A=[4], refused=["straight after a move", "already"])
    assert (battle["H"].power, battle.costs) == (50 - 7, ["1 CP", "no CP", "2 CP"])


def test_rapid_strike():
    battle = field(A=red("AC Suit", 14), H=hulk(), J=hulk(), G=giant())
    battle.round("A: Rapid Strike H and H", "A: Rapid Strike H and J", A=[1, 2], refused=["two targets"])
    assert (battle["A"].power, battle["H"].power, battle["J"].power) == (12, 50 - 6, 50 - 7)
    battle.round("A: Rapid Strike G", "A: reorganize", A=[1, 1])
    assert (battle["A"].power, battle["G"].power) == (10, 50 - 5 - 5)
    battle.gm("end in a draw")
    assert battle["A"].power == 14


def test_maser_buildup():
    battle = field(T=red("Tank", 3), U=red("Tank", 15), G=giant(ap=5))
    battle.round("T: Maser Buildup G", "U: attack G", U=[1])
    assert battle["G"].power == 50 - (6 - 3)
    battle.round("T: attack G", "U: attack G", U=[1], refused=["until round 3"])
    assert battle["G"].power == 47 - (6 - 5)
    assert battle.round("T: attack G").costs == ["1 CP"]


def test_under_foot():
    battle = field(T=red("Tank", 9), G=giant(10))
    battle.round("T: Under Foot G 1", "T: Under Foot G 3", "G: move 16,0", refused=["from 2 to 9", "moves 5"])
    assert (battle["T"].at, battle["T"].power) == ((9, 0), 6)
    battle.round("G: move 16,0", refused=["moves 5"]).round("G: move 19,0")
    assert battle["G"].at == (19, 0)


def test_positron_concentration():
    battle = field(T=red("Tank", 13), G=giant(ats=1, deflection=50, ap=9), B=giant())
    battle.round(
        "T: Positron Concentration B", "T: Positron Concentration G", T=[6], G=[51], refused=["AT Field"]
    )
    assert battle["G"].power == 50 - (6 + 4 - (9 - 7))
    for _ in range(2):
        battle.round("T: attack B", refused=["until round 4"])


def test_automatic_response():
    battle = field(A=red("Air Defense", 9), F=blue("Fighter", 10, 50), G=blue("Fighter", 10, 50))
    battle.round("A: Automated Response", "F: move 30,0", "G: move 30,0", A=[4])
    assert (battle["F"].power, battle["G"].power) == (10 - (4 + 2 - 2) // 2, 10)
    assert battle.round("G: move 50,0").round("G: move 30,0")["G"].power == 10


def test_aerial_salvo():
    battle = field(A=red("Air Defense", 15), F=blue("Fighter", 10), H=hulk())
    battle.round("A: Aerial Salvo H", "A: Aerial Salvo F", A=[5], refused=["only for"])
    assert (battle["A"].power, battle["A"].spent, battle["F"].power) == (12, 3, 10 - (5 + 3 - 2))


def test_eyes_on_the_sky():
    planes = {name: blue("Fighter", 10, 50) for name in "FGH"}
    battle = field(A=red("Air Defense", 12), **planes)
    battle.round("A: Automatic Response", *(f"{name}: move 30,0" for name in planes), A=[1, 3])
    assert [battle[name].power for name in planes] == [9, 8, 10]


def test_pinning_bombardment():
    battle = field(
        A=red("Mobile Artillery", 6), T=blue("Tank", 9, 25), U=blue("Tank", 9, 26), F=blue("Fighter", 1, 20)
    )
    battle.round(
        "A: Pinning Bombardment 20,0", "T: move 30,0", "U: move 30,0", "F: move 30,0", refused=["pinned"]
    )
    battle.round("A: attack T", "T: move 30,0", refused=["until round 3"])
    assert (battle["T"].at, battle["T"].power) == ((30, 0), 9)
    battle.round("A: attack T", "A: Pinning Bombardment T", refused=["already attacked"])


def test_barrage():
    battle = field(A=red("Mobile Artillery", 9), I=blue("Infantry", 20, 23), J=blue("Infantry", 20, 20))
    assert battle.round("A: Barrage 20,0", "J: move 24,0")["I"].power == 20
    battle.round("A: attack I", A=[5], refused=["until round 3"])
    assert (battle["I"].power, battle["J"].power) == (20 - 7, 20)
    assert battle.round()["I"].power == 13


def test_massed_firepower():
    battle = field(A=red("Mobile Artillery", 15), G=giant(20)).round("A: Massed Firepower G")
    assert "G, which is short of a reaction" in battle.story
    assert battle.conditions("G") == []
    battle.round().round("A: attack G", refused=["until round 4"])


def test_spotter():
    battle = field(V=red("Attack VTOL", 3), T=red("Tank", 15), H=hulk(20), J=hulk(21))
    battle.round("T: attack J", "T: attack H", "T: attack H", T=[1, 1, 1])
    assert (battle["J"].power, battle["H"].power) == (50 - 6, 50 - 8 - 6)


def test_dive_bomb():
    battle = field(V=red("Attack VTOL", 10), G=giant())
    battle.round("V: Dive Bomb G", "G: attack V with Beam", G=[31, 5, 41])
    assert battle["V"].power == 9
    battle = field(V=red("Attack VTOL", 10), G=giant())
    assert battle.round("V: Dive Bomb G", "G: attack V with Beam", G=[30, 6, 41])["V"].power == 9 - 3


def test_one_more_pass():
    battle = field(V=red("Attack VTOL", 17), G=giant())
    battle.round("V: One More Pass G", "G: move 9,0", G=[41, 41], refused=["entangled"])
    assert battle["V"].power == 15
    assert battle.round("G: move 9,0", G=[40])["G"].at == (9, 0)
    battle.round("V: One More Pass G", "V: attack G", G=[41, 99])
    assert battle.conditions("G") == []


def test_countermeasures():
    battle = field(V=red("Interceptor VTOL", 1), I=red("Infantry", 25, 1), T=blue("Tank", 15), G=giant())
    lines = ["V: Countermeasures I", "V: Countermeasures I", "T: attack I", "G: attack I with Beam"]
    battle.round(*lines, T=[5], G=[9, 31], refused=["used up"])
    assert battle["I"].power == 25 - (5 + 5 - 2) // 2


def test_improved_countermeasures():
    battle = field(
        V=red("Interceptor VTOL", 4), I=red("Infantry", 25, 1), J=red("Tank", 1, 2), T=blue("Tank", 15)
    )
    lines = [*["V: Countermeasures I"] * 2, "V: Countermeasures J", "T: attack I"]
    assert battle.round(*lines, T=[5], refused=["not adjacent"])["I"].power == 25 - (5 + 5 - 2) // 2


def test_bakelite_drop():
    battle = field(V=red("Interceptor VTOL", 9), G=giant(1))
    assert battle.round("V: Bakelite Drop G", "G: attack V with Claw", G=[2, 41])["V"].power == 8
    assert battle.round("G: attack V with Claw", G=[2, 41])["V"].power == 7


def test_bakelite_flood():
    battle = field(V=red("Interceptor VTOL", 9), G=giant(1))
    assert battle.round(*["V: Bakelite Flood G"] * 2, "G: attack V with Claw", G=[41, 2, 31])["V"].power == 7
    assert battle.round("G: attack V with Claw", G=[40, 2, 50])["V"].power == 6


def test_quark_discharge():
    battle = field(V=red("Interceptor VTOL", 8), B=red("Bomber", 6, 10), G=giant(ats=1, deflection=60))
    battle.round(
        "V: Quark Discharge G 9", "V: Quark Discharge G 3", "B: attack G", B=[1], G=[31], refused=["1 to 8"]
    )
    assert (battle["V"].power, battle["G"].power) == (5, 50 - 4)
    assert battle.round("B: attack G", G=[31])["G"].power == 46


def test_markerlight():
    battle = field(R=red("Recon VTOL", 1), T=red("Tank", 15), H=hulk())
    assert battle.round("R: Markerlight H", *["T: attack H"] * 2, T=[1, 1])["H"].power == 50 - 8 - 6


def test_improved_markerlight():
    battle = field(R=red("Recon VTOL", 4), T=red("Tank", 15), H=hulk())
    assert battle.round("R: Markerlight H", *["T: attack H"] * 2, T=[1, 1])["H"].power == 50 - 8 - 8
    assert battle.round("T: attack H", T=[1])["H"].power == 34 - 6


def notes_on_recon(power):
    battle = field(R=red("Recon VTOL", power), H=hulk())
    return battle.game.system.combat.details(battle["R"], battle.game.context)["notes"]


def test_magi_uplink():
    assert ["MAGI Uplink" in notes_on_recon(power) for power in (1, 2)] == [False, True]


def test_magi_roll():
    assert ["MAGI Roll +10" in notes_on_recon(power) for power in (7, 8)] == [False, True]


def test_tracker():
    battle = field(
        R=red("Recon VTOL", 6), F=blue("Fighter", 1, 3), G=blue("Fighter", 1, 3), scale="strategic"
    )
    battle.round("R: Tracker F", "F: move 23,0", "G: move 23,0")
    assert (battle.sees("red", "F"), battle.sees("red", "G")) == (True, False)


def test_blast():
    units = {
        "I": blue("Infantry", 20),
        "T": blue("Tank", 15, 7),
        "Far": blue("Infantry", 20, 8),
        "Own": red("Infantry", 20, 4),
    }
    battle = field(B=red("Bomber", 2, 4), **units).round("B: attack I", B=[9, 5])
    assert [battle[name].power for name in ("B", *units)] == [2, 20 - 11, 15 - (5 + 2 - 5), 20, 20 - 11]


def test_incendiary_busters():
    battle = field(B=red("Bomber", 4), H=hulk(ap=15), G=giant(ap=9))
    battle.round(*["B: Incendiary Busters H"] * 3, B=[1, 1], refused=["used up"])
    assert (battle["H"].power, battle["H"].shock, battle["G"].power) == (50 - 12, 3 + 3 - 2, 50 - 12)
    assert (battle.conditions("G"), battle.conditions("H")) == (["on fire"], [])


def test_positron_warheads():
    for power, wounds in ((5, 50), (6, 50 - 4)):
        battle = field(B=red("Bomber", power), G=giant(ats=1, deflection=50))
        assert battle.round("B: attack G", B=[1], G=[51])["G"].power == wounds


def test_carpet_bombing():
    battle = field(B=red("Bomber", 8), H=hulk(11, ap=6), J=hulk(12))
    battle.round(*["B: Carpet Bombing 5,0"] * 3, B=[1, 1], refused=["used up"])
    assert (battle["H"].power, battle["H"].shock, battle["J"].power) == (50 - 2 * (7 - 1), 4 + 4 - 2, 50)


def test_combat_air_patrol():
    battle = field(F=red("Fighter", 2), V=blue("Recon VTOL", 9, 40), W=blue("Recon VTOL", 9, 40))
    battle.round("V: move 20,0", "W: move 20,0", F=[6])
    assert (battle["V"].power, battle["V"].at, battle["W"].power) == (9 - (6 + 1 - 1) // 2, (20, 0), 9)


def test_counter_air_attack():
    battle = field(F=red("Fighter", 2), A=red("Air Defense", 9), G=blue("Fighter", 6, 50))
    battle.round("A: Automatic Response", "G: Counter Air-Attack 9,0")
    battle.round("G: Counter-Air Attack 50,0", refused=["used up"])
    assert (battle["G"].power, battle["G"].at) == (6, (9, 0))


def test_air_to_ground_loadout():
    battle = field(F=red("Fighter", 10), A=blue("Mobile Artillery", 20), H=hulk())
    lines = ["F: Air-to-Ground Loadout H", *["F: Air-to-Ground Loadout A"] * 4]
    battle.round(*lines, F=[1, 1, 1], refused=["only for", "used up"])
    assert (battle["A"].power, battle["A"].shock) == (20 - 3 * (1 + 3 + 2) // 2, 3 * 3 - 2)


def test_carrier_group():
    planes = {name: red("Fighter", 5, carrier="C") for name in "FG"}
    assert field(C=red("Aircraft Carrier", 15), H=hulk(), **planes)["G"].carrier == "C"
    with pytest.raises(Refusal, match="room for 1 of its 2"):
        field(C=red("Aircraft Carrier", 14), H=hulk(), **planes)


def test_air_coordination():
    battle = field(C=red("Aircraft Carrier", 25), F=red("Fighter", 1, carrier="C"), H=hulk(), leadership=1)
    battle.round("F: attack H", "F: attack H", "C: move 0,1", "F: move 0,1", refused=["has 0 left"])
    assert battle.costs == ["1 CP", "2 CP", "1 CP"]


def test_anti_air_guns():
    planes = {
        "Passing": blue("Bomber", 9, 25, -20),
        "Staying": blue("Bomber", 9, 25),
        "Far": blue("Bomber", 9, 21),
    }
    battle = field(S=red("Battleship", 1), Own=red("Bomber", 9), **planes)
    battle.round("Passing: move 0,-21", "Staying: move 20,0")
    assert [battle[name].power for name in (*planes, "Own")] == [8, 7, 9, 9]


def test_armor_plating():
    for power, ap in ((9, 5), (10, 10), (30, 15), (50, 20)):
        battle = field(T=red("Tank", 15, damage_bonus=6), S=blue("Battleship", power, 3, armor_bonus=6))
        lost = min(10 + 5 + 6 + 6 - ap - 6, power)
        assert battle.round("T: attack S", T=[10])["S"].power == power - lost


def test_bolter_cannon():
    battle = field(S=red("Battleship", 20), H=hulk(ap=5)).round(
        "S: attack H", "S: Bolter Cannon H", S=[1, 1, 1, 2]
    )
    assert (battle["H"].power, battle.costs) == (50 - 2 - (3 + 5 - 1), ["2 CP", "no CP"])
    battle.round("S: Bolter Cannon H", refused=["until round 3"]).round("S: Bolter Cannon H", S=[1, 1])
    battle.round().round("S: Bolter Cannon H", refused=["rest of the battle"])


def test_positron_cannon():
    battle = field(S=red("Battleship", 40), G=giant(ats=1, deflection=50, ap=12))
    assert battle.round("S: Positron Cannon G", S=[3, 4], G=[51])["G"].power == 50 - (7 + 5 - 2)
    battle.round("S: Positron Cannon G", refused=["until round 3"])


def test_cruise_missile():
    battle = field(C=red("Cruiser", 9), H=hulk(400, ap=6), F=blue("Fighter", 9, 99))
    battle.round(
        "C: Cruise Missile F", *["C: Cruise Missile H"] * 2, C=[3, 4], refused=["only for", "used up"]
    )
    assert battle["H"].power == 50 - (7 + 5 - 1)


def test_anti_air_computers():
    for power, lost in ((11, 4), (12, 8)):
        battle = field(C=red("Cruiser", power), F=blue("Fighter", 10, 30)).round("C: attack F", C=[5])
        assert battle["F"].power == 10 - lost


def test_defensive_screen():
    units = {"S": red("Battleship", 9), "D": red("Destroyer", 9, -15), "T": blue("Tank", 15)}
    battle = field(**units).round("D: Defensive Screen", "T: attack S", T=[4])
    assert (battle["S"].power, battle["S"].shock, battle["D"].power) == (9, 0, 9 - 4)
    battle.round("D: Defensive Screen", "T: attack S", T=[7])
    assert (battle["S"].power, battle["D"].out) == (9 - 2, "destroyed")
    assert field(**units).round("T: attack S", T=[4])["D"].power == 9


def test_anti_submarine_charges():
    battle = field(D=red("Destroyer", 3), S=blue("Submarine", 10), H=hulk())
    battle.round(
        "D: Anti-Sub Charges H", *["D: Anti-Submarine Charges S"] * 2, D=[3], refused=["only for", "used up"]
    )
    assert battle["S"].power == 10 - (3 + 10 - 1) // 2


def test_guided_missiles():
    battle = field(D=red("Destroyer", 9), S=blue("Submarine", 10), H=hulk(300, ap=6))
    battle.round(
        "D: Guided Missiles S", *["D: Guided Missiles H"] * 2, D=[3], refused=["only for", "used up"]
    )
    assert battle["H"].power == 50 - (3 + 5 - 1)


def test_advanced_radar():
    battle = field(D=red("Destroyer", 15), S=red("Battleship", 9), H=hulk(25), scale="strategic")
    battle.round("S: attack H", "D: Advanced Radar", "S: attack H", S=[1, 2], refused=["no enemy in sight"])
    assert (battle["H"].power, battle.sees("red", "H")) == (47, False)
    for _ in range(2):
        battle.round("D: Advanced Radar", refused=["until round 4"])
    assert battle.round("D: Advanced Radar").costs == ["1 CP"]


def test_hide():
    battle = field(S=red("Submarine", 9), D=blue("Destroyer", 15))
    battle.round("S: Hide! 0,6", "S: Hide 0,5", "D: Advanced Radar", refused=["moves 5"])
    assert (battle["S"].at, battle.sees("blue", "S")) == ((0, 5), False)
    battle.round("S: Hide!", "S: attack D")
    assert (battle.costs, battle.sees("blue", "S")) == (["1 CP", "2 CP"], True)
    assert field(S=red("Submarine", 9), G=giant(ats=1)).round("S: Hide!").sees("blue", "S")


def test_torpedo_guidance_systems():
    for away, lost in ((3, 10 + 5 + 6 - (7 - 5)), (4, 10 + 5 - (15 - 5))):
        battle = field(S=red("Submarine", 4), H=hulk(away, ap=15)).round("S: attack H", S=[10])
        assert battle["H"].power == 50 - lost


def test_positron_torpedoes():
    units = {"H": hulk(ap=6), "J": hulk(10), "K": hulk(11), "T": blue("Tank", 9, 6)}
    battle = field(S=red("Submarine", 10), **units, ground="water", terrain={"open": [[6, 0]]})
    battle.round(*["S: Positron Torpedoes H"] * 2, S=[3, 4], refused=["used up"])
    assert [battle[name].power for name in units] == [50 - 11, 50 - 12, 50, 9]
