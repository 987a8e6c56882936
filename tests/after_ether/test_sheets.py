import re
from pathlib import Path

import pytest

from tests.after_ether.support import done, force, game, paid, refused, rule, sheet, stock
from tests.support import Sandbox
from turnwright.common.problems import Refusal
from turnwright.systems.after_ether import sheet as shapes
from turnwright.systems.after_ether.turn import QUARTER

PAGE = (Path(__file__).parents[2] / "docs" / "after-ether.md").read_text(encoding="utf-8")
WHOLE, MID_YEAR = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)

FAULTY = """name = "Aurelia"
traits = ["Green Feilds"]
fabricators = 11
ratings = { industry = 10 }
aptitudes = { armer = 1 }
casters = { Mira = 4 }
bases = { Aurelia = 100 }
[designs]
Heavy = "Mecha, +4 Armor"
Odd = "Mecca"
[forces.Fleet]
tempo = "frantic"
batches = { Odd = 1, Lancer = 1 }
[[projects]]
design = "Castle"
paid = 15
"""


def test_a_name_and_ratings_are_enough():
    shown = Sandbox('name = "Aurelia"\nratings = { trade = 5 }').show()
    assert (shown["home"], shown["ratings"]["trade"], shown["ratings"]["economy"]) == ("Aurelia", 5, 0)


def test_every_fault_is_given_at_once_with_its_line(tw):
    problems = tw.json("sheet - --rules after-ether", FAULTY, status=1)["problems"]
    expected = [
        (2, "did you mean 'Green Fields'"),
        (3, "part of the industry rating"),
        (5, "aptitudes.armer"),
        (6, "up to level 3"),
        (7, "home system"),
        (9, "the limit is 3"),
        (10, "did you mean 'Mecha'"),
        (12, "no tempo 'frantic'"),
        (13, "'Lancer'"),
        (14, "costs 15 IP"),
    ]
    assert [problem["line"] for problem in problems] == [line for line, _ in expected]
    for problem, (_, words) in zip(problems, expected, strict=True):
        assert words in problem["message"]


@pytest.mark.parametrize(
    ("extra", "reason"),
    [
        ('traits = ["Reduced Technology", "Nothing But Magic"]', "cannot have both"),
        ('traits = ["Kingmaker", "kingmaker"]', "listed twice"),
        ('designs = { A = "Mecha", a = "Castle" }', "listed twice"),
        ("aptitudes = { armor = 1, Armour = 2 }", "listed twice"),
        (
            "this_year.expansion = { trade = { points = 1, paid = 9 }, trades = { points = 2, paid = 9 } }",
            "twice",
        ),
        ("forces.Fleet.batches = { Mecha = 6000, Castle = 6000 }", "at most 10,000 batches"),
    ],
)
def test_refusals(extra, reason):
    with pytest.raises(Refusal, match=reason):
        game(extra)


def test_a_nation_cannot_take_an_npcs_name():
    box = game()
    rule(box, "npc Tarn is small")
    with pytest.raises(Refusal, match="Tarn is an NPC"):
        box.join(sheet(name="tarn"))


def test_the_whole_example_joins_and_plays():
    box = Sandbox(WHOLE)
    # Lancers: 4 x (15 + 10 + 1). Infantry: 2 x (15 + 1) / 2.
    assert (box.show()["load"], stock(box, "growth_tokens")) == (120, 1)
    box.run()
    assert stock(box, "ether") == 40 + 60 - 3  # 104 x 2 / 100, rounded up


def test_the_mid_year_example_carries_on_where_it_was():
    box = Sandbox(MID_YEAR, start="1001-Q3")
    assert done(box, "expand trade 2")[0].price == {"credits": 12 * 10 * 2 - 100}  # under a token
    assert (stock(box, "influence"), paid(box)) == (2, [20, 20])  # 30 IP in three steps
    assert "flat purchase" in refused(box, "expand industry 1")
    ratings = box.show("Aurelia")["ratings"]
    assert (ratings["trade"], ratings["industry"], ratings["economy"]) == (112, 85, 208)
    assert force(box, "Home Fleet")["batches"] == {"Small Warship": 3}


def test_the_page_names_every_field_and_has_the_phases_in_order():
    parts = [shapes.Sheet, shapes.Ratings, shapes.Stock, shapes.ForceEntry, shapes.ProjectEntry]
    fields = {
        name for part in (*parts, shapes.ThisYear, shapes.ExpansionEntry) for name in part.__struct_fields__
    }
    assert [name for name in fields if not re.search(rf"[`.]{name}[`.]", PAGE)] == []
    rows = re.findall(r"^\| \d+ \| (.+?) \|", PAGE, re.MULTILINE)
    rows.remove("between nations")  # it stands for several phases
    assert rows == list(dict.fromkeys(phase.name for phase in QUARTER if phase.name in rows))
