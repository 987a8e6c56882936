"""Battle files, and faults in the rulebook."""

import pytest

from tests.battle_armor.table import mech, squad, table
from tests.battles.support import Battle
from turnwright.common.problems import Refusal

FAULTY = """\
system = "battle-armor"
terrain.swamp = [[0, 0]]
[units]
A = { side = "red", type = "tank", at = [0, 0] }
B = { side = "red", type = "squad", weapon = "PPC", troopers = 6, tons = 20, at = [0, 0] }
C = { side = "red", type = "squad", swarming = "M", at = [9, 0] }
D = { side = "red", type = "squad", swarming = "M", at = [1, 0] }
E = { side = "red", type = "squad", swarming = "M", at = [0, 1] }
F = { side = "red", type = "squad", swarming = "C", at = [9, 0] }
M = { side = "blue", type = "mech", at = [0, 0] }
[units.N]
side = "blue"
type = "mech"
at = [0, 0]
tons = 52
weapons = ["laser", "PCC", "PPC in tail", "", "48 flamers"]
facing = "up"
armor = { "rear arm" = 3 }
"""


def test_every_fault_is_listed_at_its_line():
    with pytest.raises(Refusal) as refusal:
        Battle(FAULTY)
    expected = [
        (2, "no terrain 'swamp'"),
        (4, "no type of unit 'tank'"),
        (5, "a squad has none"),
        (5, "at most 5 troopers"),
        (5, "small laser, machine gun, flamer"),
        (6, "not in base contact with M"),
        (8, "D is already swarming M"),
        (9, "no enemy mech called 'C'"),
        (10, "needs its tons"),
        (15, "needs its tons: 20, 25"),
        (16, "could be the small laser, medium laser or the large laser"),
        (16, "did you mean 'PPC'"),
        (16, "no location 'tail'"),
        (16, "needs a name"),
        (16, "room for 47 weapons"),
        (17, "no direction 'up'"),
        (18, "no location 'rear arm'"),
    ]
    problems = refusal.value.problems
    assert [problem.line for problem in problems] == [line for line, _ in expected], problems
    for problem, (_, words) in zip(problems, expected, strict=True):
        assert words in problem.message


def test_a_file_is_read_as_people_write_it():
    weapons = ["2x Medium Lasers", "ac20 (Center Torso)", "LRM-10 in the left arm", "SRM 6"]
    battle = table(
        S=squad(type="Elementals", weapon="MG"),
        M=mech(type="’Mech", weapons=weapons, armor={"Left_Leg": 1, "rear ct": 2}, facing="SW"),
    )
    mounted = ["medium laser (RT)", "medium laser (LT)", "AC/20 (CT)", "LRM 10 (LA)", "SRM 6 (RT)"]
    assert list(map(str, battle["M"].weapons)) == mounted
    assert (battle["M"].armor["LL"], battle["M"].armor["rear CT"], battle["M"].facing) == (1, 2, "southwest")
    assert battle["S"].weapon == "machine gun"


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("squad.launcher", "SRM 3", "there is no 'SRM 3'"),
        ("squad.launcher", "flamer", "cannot also be"),
        ("criticals.side", '["ammo"]', "there is no 'ammo'"),
        ("cluster.2", "[1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3]", "from 1 to 2"),
        ("structure.huge", "[1, 1, 1, 1]", "a whole number"),
        ("weapons.PPC.range", "[6, 4, 18]", "in that order"),
        ("shaking.jump_damage", "lots", "is no roll"),
        ("locations.punch", '["H"]', "6 items"),
    ],
)
def test_a_faulty_setting_is_refused(key, value, message):
    with pytest.raises(Refusal, match=message):
        table([(key, value)], S=squad(), M=mech())
