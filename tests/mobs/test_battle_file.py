"""Battle files, and faults in the rulebook."""

from pathlib import Path

import pytest

from tests.mobs.field import Battle, blue, field, hulk, red
from turnwright.common.problems import Refusal
from turnwright.systems.mobs.commands import ACTIONS

ROOT = Path(__file__).parents[2]

FAULTY = """\
system = "mobs"
scale = "tactical"
ground = "open"
officers.Red = { side = "red", leadership = 5 }
[units]
A = { side = "red", type = "Tnak", power = 5, at = [0, 0] }
B = { side = "blue", officer = "Red", type = "Tank", power = 5, at = [0, 0] }
C = { side = "red", type = "Tank", power = 0, at = [0, 0] }
D = { side = "red", type = "Tank", power = 5, loadout = "Anti-Air" }
E = { side = "red", type = "Cruiser", power = 5, at = [0, 0] }
F = { side = "red", type = "Fighter", power = 5, carrier = "F" }
G = { side = "red", type = "Tank", power = 5, at = [0, 0], colour = "green" }
[units.H]
side = "blue"
type = "E-Scale"
at = [0, 0]
wounds = 9
morale = 3
attacks.Claw = { damage = "lots" }
attacks.Bite = { damage = "more" }
"""


def test_every_fault_is_listed_at_its_line():
    with pytest.raises(Refusal) as refusal:
        Battle(FAULTY)
    expected = [
        (2, "tactical"),
        (6, "did you mean 'Tank'"),
        (7, "on the side red"),
        (8, "power"),
        (9, "no Special Loadout"),
        (9, "needs its square"),
        (10, "on water"),
        (11, "needs its square"),
        (12, "colour"),
        (18, "morale"),
        (19, "'lots' is no roll"),
        (20, "'more' is no roll"),
    ]
    problems = sorted(refusal.value.problems, key=lambda each: each.line)
    assert [each.line for each in problems] == [line for line, _ in expected]
    assert all(part in each.message for each, (_, part) in zip(problems, expected, strict=True))


def test_names_are_read_loosely_and_an_officer_sets_morale():
    officers = {"Red": {"side": "red", "leadership": 5, "morale": 4}}
    battle = field(T=red("tank battalion", 9, side="RED"), D=blue("Destroyer Squadron", 9), officers=officers)
    assert [(battle[name].type, battle[name].morale) for name in "TD"] == [("Tank", 4), ("Destroyer", 3)]


@pytest.mark.parametrize(
    ("key", "value", "fault"),
    [
        ("types.Tank.chart", '[[2, "1d10", 0, 1, ""]]', "rise in power from 1"),
        ("types.Tank.chart", '[[1, "ten", 0, 1, ""]]', "is no roll"),
        ("types.Tank.traits", '["Swarn"]', "did you mean 'Swarm'"),
        ("tactics.Raid.against", '["birds"]', "birds"),
    ],
)
def test_a_faulty_setting_is_refused(key, value, fault):
    with pytest.raises(Refusal, match=fault):
        field([(key, value)], T=red("Tank", 9), H=hulk())


def test_the_page_has_a_sound_example_and_every_order():
    page = (ROOT / "docs" / "mobs.md").read_text(encoding="utf-8")
    assert Battle(page.partition("```toml\n")[2].partition("```")[0])["Hammers"].at == (0, 0)
    assert [name for name in ACTIONS if f"`{name}" not in page] == []
