"""Each trait's effect, in a test named for it."""

from tests.mobs.field import blue, field, giant, hulk, red

BOG = {"difficult": [[1, -30, 30, 30]]}


def test_air():
    battle = field(A=red("Fighter", 1), T=blue("Tank", 15), V=blue("Attack VTOL", 1, 20), terrain=BOG)
    battle.round("A: attack V", "A: move 150,0", "T: attack A", A=[5], refused=["cannot attack air"])
    assert (battle["V"].out, battle["A"].at) == ("destroyed", (150, 0))


def test_anti_air():
    battle = field(A=red("Air Defense", 15), F=blue("Fighter", 10)).round("A: attack F", A=[4])
    assert battle["F"].power == 10 - (4 + 4 - 2) // 2


def test_asw():
    assert field(D=red("Destroyer", 9), S=blue("Submarine", 5, 10), scale="strategic").sees("red", "S")
    assert not field(D=red("Destroyer", 9), S=blue("Submarine", 5, 11), scale="strategic").sees("red", "S")
    assert field(D=red("Destroyer", 9), S=blue("Submarine", 5, 30)).sees("red", "S")
    assert not field(D=red("Destroyer", 9), S=blue("Submarine", 5, 31)).sees("red", "S")


def test_bomber():
    battle = field(B=red("Bomber", 2), F=blue("Fighter", 1), H=hulk())
    battle.round("B: attack F", "B: attack H", B=[1], refused=["cannot attack air"])
    assert (battle["F"].power, battle["H"].power) == (1, 47)


def test_capital_ship():
    battle = field(S=red("Battleship", 9), C=red("Cruiser", 15), G=giant())
    battle.round("G: attack S with Beam", G=[8, 1]).round("G: attack C with Beam", G=[8, 1])
    assert (battle["S"].power, battle["S"].shock) == (9 - (8 - 5), 0)
    assert "shock 0 → 5" in battle.story
    assert battle["C"].power == 15 - 8
    assert battle.round("G: attack S with Beam", G=[8, 1])["S"].shock == 3 - 2


def test_ground():
    for terrain in (BOG, {"water": BOG["difficult"]}):
        battle = field(T=red("Tank", 9), H=blue("Fighter", 1, -9), terrain=terrain)
        battle.round("T: move 11,0", "T: move 10,0", "T: attack H", refused=["no way", "cannot attack air"])
        assert battle["T"].at == (10, 0)


def test_hoverer():
    battle = field(A=red("AC Suit", 9), T=blue("Tank", 9, -9), terrain={"water": BOG["difficult"]})
    assert battle.round("A: move 25,0")["A"].at == (25, 0)


def test_infantry():
    battle = field(T=red("Tank", 15), I=blue("Infantry", 20), terrain={"cover": [[1, -30, 30, 30]]})
    battle.round("T: attack I", "T: move 11,9", "I: move 15,0", T=[6], refused=["no way"])
    assert (battle["I"].power, battle["I"].at) == (20 - (6 + 5 - 5) // 2, (15, 0))


def test_naval():
    battle = field(
        D=red("Destroyer", 9), F=blue("Fighter", 1), ground="water", terrain={"open": [[3, -2, 4, 2]]}
    )
    battle.round("D: move 3,0", "D: attack F", "D: move 9,0", refused=["not water", "cannot attack air"])
    assert battle["D"].at == (9, 0)


def test_slow_firing():
    battle = field(S=red("Battleship", 9), H=hulk()).round("S: attack H", "S: attack H", "S: move 0,1")
    assert battle.costs == ["2 CP", "3 CP", "1 CP"]


def test_stubborn():
    stubborn = [("types.Tank.traits", '["Ground", "Stubborn"]')]
    for second, morale in ((5, 4), (6, 3)):
        battle = field(stubborn, H=red("Tank", 9), T=blue("Tank", 9)).round("T: rest", T=[15, second])
        assert battle["T"].morale == morale


def test_submarine():
    battle = field(S=red("Submarine", 1), T=blue("Tank", 9, 2), C=blue("Cruiser", 9, 4), scale="strategic")
    assert battle.sees("blue", "S")
    battle.round("S: attack T", "S: move -2,0", refused=["only naval"])
    assert not battle.sees("blue", "S")


def test_swarm():
    battle = field(T=red("Tank", 15), I=blue("Infantry", 25)).round("T: attack I", T=[2])
    assert battle["I"].power == 25 - 4  # half of 2 + 5, rounded up


def test_tough():
    for dice in ([9, 3], [3, 9]):
        battle = field(A=red("Tank", 15), T=blue("Tank", 15)).round("A: attack T", A=dice)
        assert battle["T"].power == 15 - (3 + 5 - 6) // 2


def test_vulnerable():
    for scale, away, extra in (
        ("operational", 3, 6),
        ("operational", 4, 0),
        ("strategic", 1, 6),
        ("strategic", 2, 0),
    ):
        battle = field(T=red("Tank", 15), H=hulk(away), scale=scale).round("T: attack H", T=[1])
        assert battle["H"].power == 50 - (1 + 5 + extra)
