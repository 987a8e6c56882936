"""Rosters as GMs keep them: totals, filled-down formulas, hidden and merged cells, and qualified headings."""

from decimal import Decimal
from pathlib import Path

import pytest

from tests.importers.spreadsheets.support import Mover
from tests.importers.workbooks import KINDS, xlsx
from turnwright.commands.actors import Actor
from turnwright.commands.editor.entries import entries_of
from turnwright.commands.inputs import Source

RULES = """
system = "homebrew"
stocks = ["gold", "food"]
ratings = ["farms", "calm", "income"]
each_turn.gold = "farms"
"""
THREE = "Nation,Gold,Farms\nAsh,100,2\nBirch,50,3\nCedar,20,7\n"


@pytest.fixture
def move(tw):
    Path("rules.toml").write_text(RULES)
    return Mover(tw, "rules.toml")


def joining(answer):
    return [power["name"] for power in answer["powers"]]


def warnings(answer):
    return " ".join(each["message"] for each in answer["warnings"])


@pytest.mark.parametrize(
    "text",
    [
        THREE + "The Known Lands,170,12",
        THREE + "All nations,170,4",
        THREE + "Alliance total,1,1\nAverage,56.7,4",
        THREE.replace("Ash", "Everybody,170,12\nAsh"),
        THREE.replace("Cedar", "All of the north,150,5\nCedar") + "Earth,170,12",
        THREE + ",,#DIV/0!\n,0,0.00\n0,0,#N/A\n#REF!,$0,\n",
        THREE + ",10,0\n" * 5000,
    ],
    ids=["sums", "sum and mean", "labels", "at the top", "subtotal", "errors and zeros", "filled far down"],
)
def test_lines_that_are_no_nation_are_passed_over(move, text):
    answer = move(text)
    assert joining(answer) == ["Ash", "Birch", "Cedar"]
    assert 1 <= len(answer["passed_over"]) <= 2


def test_a_nation_is_not_lost_for_a_chance_sum(move):
    assert joining(move(THREE + "Dogwood,170,1")) == ["Ash", "Birch", "Cedar", "Dogwood"]
    answer = move("Nation,Gold,Farms\nAsh,100,1\nBirch,200,2\nCedar,300,3")
    assert (joining(answer), "'Cedar' joins" in warnings(answer)) == (["Ash", "Birch", "Cedar"], True)
    assert "Dogwood" in joining(move(THREE + "Dogwood,170,12", "--keep dogwood"))


def test_figures_with_no_name_and_a_nations_failed_formula_are_problems(move):
    assert "no nation's name" in move.problem(THREE + ",40,1")
    assert "cell C5: ratings.farms: its formula gives #DIV/0!" in move.problem(THREE + "Elm,4,#DIV/0!")


@pytest.mark.parametrize("save", KINDS)
def test_what_is_hidden_is_left_out_by_name_until_it_is_asked_for(move, save):
    book = save([["Nation", "Gold", "Farms"], ["Ash", 9, 1], ["Fallen", 4, 2]], [3], [3])
    assert move.sheets(book) == [{"name": "Ash", "stock": {"gold": 9}}]
    said = warnings(move(book))
    assert "'Fallen' is in a hidden row" in said
    assert "column C (Farms) is hidden" in said
    assert move.sheets(book, "--keep Fallen --column Farms=farms")[1]["ratings"] == {"farms": 2}


def test_a_merged_figure_holds_for_each_nation_and_a_merged_title_for_none(move):
    down = xlsx(
        [["Nation", "Gold", "Calm"], ["North"], ["Ash", 9, 6], ["Birch", 5]],
        merges=[(2, 1, 1, 3), (3, 3, 2, 1)],
    )
    across = xlsx([["Nation", "Ash", "Birch"], ["Gold", 9, 5], ["Calm", 6]], merges=[(3, 2, 1, 2)])
    for book in (down, across):
        assert [sheet["ratings"]["calm"] for sheet in move.sheets(book)] == [6, 6]


@pytest.mark.parametrize("heading", ["Gold (per turn)", "Gold [max]", "Gold +/-", "Gold %", "Gold (owed)"])
def test_a_qualified_heading_is_not_the_stock(move, heading):
    assert f"({heading}) may mean stock.gold" in move.problem(f"Nation,Farms,{heading}\nAsh,1,35")
    assert move.sheets(f"Nation,Gold,{heading}\nAsh,640,35") == [{"name": "Ash", "stock": {"gold": 640}}]


@pytest.mark.parametrize(
    "text",
    [
        ",Now,Per turn\nNation,Gold,Gold\nAsh,640,35",
        "Nation,Gold,Gold\n,,per turn\nAsh,640,35",
        "Nation,Ash\nGold,640\nUpkeep,\nGold,35",
    ],
)
def test_words_above_or_below_a_heading_qualify_it_too(move, text):
    assert move.sheets(text) == [{"name": "Ash", "stock": {"gold": 640}}]


def test_a_unit_or_a_range_changes_nothing_and_a_scale_is_pointed_out(move):
    text = "Nation,Gold (in gp),Calm (1-10),Income (per turn),Food (millions)\nAsh,1,2,3,4"
    assert move.fields(text) == ["name", "stock.gold", "ratings.calm", "ratings.income", "stock.food"]
    assert "not multiplied because of 'millions'" in warnings(move(text))


def test_the_largest_figures_keep_every_digit_through_a_turn(move, tw):
    move('Nation,Gold,Farms\nAsh,"$123,456,789,012,345,678.123456",0.000001', "--adopt")
    tw("run g")
    assert '"gold":123456789012345678.123457' in tw("show g Ash --json").text.replace(" ", "")
    tw("verify g")


def test_a_sheets_form_takes_thousands_commas_and_gets_long_figures_as_text(move, tw):
    tw("join g -", 'name = "Ash"\nstock.gold = "1,500"')
    assert tw.json("show g Ash")["stock"]["gold"] == 1500
    assert "must be a number" in tw("join g -", 'name = "Elm"\nstock.gold = "1,5"', status=1).text
    table = entries_of(Actor.owner(), Source("sheet", "a = 9007199254740993\nb = 0.1")).data["table"]
    assert table["entries"] == [["a", "9007199254740993"], ["b", Decimal("0.1")]]
