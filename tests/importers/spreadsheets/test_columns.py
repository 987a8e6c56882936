"""Which field a heading means, and how a cell is read into it."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.importers.spreadsheets.support import CSV, SHEETS


@pytest.mark.parametrize(
    ("headings", "fields"),
    [
        ("Pop.,Econ,Ind", ["ratings.population", "ratings.economy", "ratings.industry"]),
        ("Ether,Ether (stock),Weaponry", ["ratings.ether", "stock.ether", "aptitudes.weaponry"]),
        (
            "Logistics,Logistics rating,Growth tokens",
            ["ratings.logistics", "logistics_rating", "stock.growth_tokens"],
        ),
        ("Treasury,People,Cash", ["stock.credits", "ratings.population", None]),
        ("ratings.ether,Track: Prestige,Weather", ["ratings.ether", "tracks.Prestige", None]),
    ],
)
def test_headings_are_matched_as_people_write_them(move, headings, fields):
    assert move.fields(f"Country,{headings}\nAurelia,1,2,3") == ["name", *fields]


def test_a_wider_heading_says_which_of_two_fields_is_meant(move):
    text = "Nation,Ratings,,Stock,,Tracks\n,Economy,Ether,Credits,Ether,Fame\nAurelia,1,2,3,4,5\n"
    assert move.sheets(text) == [
        {
            "name": "Aurelia",
            "ratings": {"economy": 1, "ether": 2},
            "stock": {"credits": 3, "ether": 4},
            "tracks": {"Fame": 5},
        }
    ]


@pytest.mark.parametrize(
    ("heading", "why", "correction", "field"),
    [
        (
            "Ether",
            "column C (Ether) may mean ratings.ether or stock.ether",
            "ether=stock.ether",
            "stock.ether",
        ),
        ("Industyr", "column C (Industyr) may mean ratings.industry", "C=industry", "ratings.industry"),
        (
            "Economy",
            "column B (Economy) and column C (Economy) are both ratings.economy",
            "'column C=-'",
            None,
        ),
    ],
)
def test_an_ambiguity_is_named_until_the_column_is_corrected(move, heading, why, correction, field):
    text = f"Nation,Economy,{heading}\nAurelia,1,2\n"
    assert why in move.problem(text, "--adopt")
    assert move.fields(text, f"--column {correction}")[2] == field


def test_a_sheet_in_another_language_needs_only_its_columns_named(move):
    text = "Stand 1001\n" + CSV.replace(
        "Nation,Population,Economy,Credits,Traits", "Land,Volk,Wirtschaft,Geld,Züge"
    )
    assert [column["heading"] for column in move(text, status=None)["columns"]][:2] == ["Land", "Volk"]
    options = (
        "--column Volk=population --column Wirtschaft=economy --column Geld=credits --column Züge=traits"
    )
    assert move.sheets(text, options) == SHEETS


@pytest.mark.parametrize(
    ("correction", "why"),
    [("Economi=trade", "did you mean 'Economy'"), ("Economy=ratings.trad", "did you mean 'ratings.trade'")],
)
def test_a_slip_in_a_correction_is_refused(move, correction, why):
    assert why in move.problem(CSV, f"--column {correction}")


def test_what_is_left_out_or_empty_is_warned_of_but_a_gms_notes_are_not(move):
    answer = move("Nation,Notes,Economy,Morale,Trade\nA,late,1,5,1\nB,,n/a,5,1\nC,,3,5,1\n")
    assert [(each["line"], each["message"]) for each in answer["warnings"]] == [
        (1, "column D (Morale) is no field of a sheet, and is left out"),
        (3, "cell A3: B has no ratings.economy, so it takes the usual start"),
    ]


def test_a_cell_may_hold_a_list_or_a_table(move):
    text = (
        "Nation;Economy;Aptitudes;Armor;Designs;forces.Home Fleet.batches;projects.1.design;projects.1.paid\n"
        'Aurelia;1;Weaponry 1, shields: -1;2;"Lancer: Small Warship, +Armor\nPike = Small Warship";'
        "4x Lancer, 2 Pike;Pike;5\n"
    )
    (sheet,) = move.sheets(text)
    assert sheet["aptitudes"] == {"Weaponry": 1, "shields": -1, "armor": 2}
    assert sheet["designs"] == {"Lancer": "Small Warship, +Armor", "Pike": "Small Warship"}
    assert sheet["forces"] == {"Home Fleet": {"batches": {"Lancer": 4, "Pike": 2}}}
    assert sheet["projects"] == [{"design": "Pike", "paid": 5}]


def test_a_name_stays_text(move):
    name = 'The "Free" \\ State", stock = 1'
    quoted = name.replace('"', '""')
    assert move.sheets(f'Nation,Economy\n"{quoted}",1')[0] == {"name": name, "ratings": {"economy": 1}}


_HEADINGS = "Name|Ether|Traits|aptitudes|aptitudes.armor|forces|forces.F|projects|projects.2|ratings|"
_CELLS = "A|B|1|-2.5|1,500|1e99|x: 1|a: 1, a: 2|design: 1|[1]|{ a = [] }|{|=1|Total|'|\\|\x7f|"


@settings(suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.sampled_from(_HEADINGS.split("|")), max_size=3, unique=True),
    st.lists(st.lists(st.sampled_from(_CELLS.split("|")), min_size=1, max_size=5), max_size=4),
)
def test_any_table_gives_nations_or_problems(move, headings, rows):
    answer = move("\n".join(map(";".join, [["Nation", "Trade", *headings], *rows])), status=None)
    assert answer["problems"] or answer["powers"]
