from decimal import Decimal

import pytest

from tests.importers.ledgers.support import amounts, balances, refusal, slips, warned
from turnwright.importers.ledgers import audit
from turnwright.importers.ledgers.model import Transaction


@pytest.mark.parametrize(
    ("line", "memo", "amount", "stated"),
    [
        (":: -4: Rope(6)", "Rope", "-4", "6"),
        ("* +3 Tip [13].", "Tip", "3", "13"),
        ("2. + 3 Tip (13)", "Tip", "3", "13"),
        ("[list][*][b]+3[/b] Tip (13)[/list]", "Tip", "3", "13"),
        ("**-4** Rope (**6**)", "Rope", "-4", "6"),
        ("-4 Rope (silk) (2) (6)", "Rope (silk) (2)", "-4", "6"),
        ("-4 Riding 1->2 (6)", "Riding 1->2", "-4", "6"),
        ("-4: 2 ropes (6)", "2 ropes", "-4", "6"),
        ("−14 Fine (−4)", "Fine", "-14", "-4"),
        ("– 4 Rope (6)", "Rope", "-4", "6"),
        ("+1,200 Hoard (1,210)", "Hoard", "1200", "1210"),
        ("+0.25 Dust (10.25)", "Dust", "0.25", "10.25"),
        ("+2,5 Dust (12,5)", "Dust", "2.5", "12.5"),
        ("+3XP Tip (13 XP left)", "Tip", "3", "13"),
        ("-$4 Rope (balance: $6)", "Rope", "-4", "6"),
        ("+3 Tip = 13", "Tip", "3", "13"),
        ("+3 Tip (13) // thanks", "Tip // thanks", "3", "13"),
        ("2031-05-06 -4 Rope (6)", "2031-05-06 Rope", "-4", "6"),
        ("May 6, 2031 - +3 Tip (13)", "May 6, 2031 Tip", "3", "13"),
        ("6 May: +3 Tip (13)", "6 May Tip", "3", "13"),
        ("Session 2: +3 Tip (13)", "Session 2 Tip", "3", "13"),
        ("Tip (+3) (13)", "Tip", "3", "13"),
        ("3 XP Tip (13)", "Tip", "3", "13"),
        ("-4\tRope\t(6)", "Rope", "-4", "6"),
        ("~~+2~~ +3 Tip ([s]12[/s] 13)", "Tip", "3", "13"),
    ],
)
def test_ways_to_write_an_entry(line, memo, amount, stated):
    result = audit(f"+10 Loot (10)\n{line}")
    assert result.ledgers[0].entries[1] == Transaction(
        2, memo, Decimal(amount), Decimal(stated), implied=False
    )
    assert result.problems == result.warnings == []


@pytest.mark.parametrize("memo", ["2 ropes", "Sword +1", "Riding 1 -> 2", "+10% interest", "Rooms 3-4"])
def test_figures_in_a_memo_are_no_amount(memo):
    assert audit(f"+10 Loot (10)\n{memo} (6)").ledgers[0].entries[1] == Transaction(
        2, memo, -4, 6, implied=True
    )


def test_a_list_may_put_its_amounts_last_or_leave_its_gains_unsigned():
    assert amounts("Loot +9 (9)\nRope -2\nTip +1 (8)") == ["9", "-2", "1"]
    assert slips("9 Loot (9)\n-2 Rope (7)\n1 Tip (9)") == [3]


def test_a_word_in_the_brackets_is_a_unit_only_if_the_list_counts_in_it():
    assert slips("+5 Rest (5 mana)\n-2 Spark (4 mana)") == [2]
    assert slips("+5 Loot (5)\n+6 Back pay (2 sessions)\n+1 Tip (12)") == []


def test_a_balance_that_cannot_be_read_is_a_warning():
    assert warned("+5 Loot (5)\n+2 Tip (7) or so\n+1 Tip (8\n+1 Tip (9)") == [2, 3]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("+ 9 Loot (9)\n- 2 Rope (11)", ["9", "-2"]),
        ("- +9 Loot (9)\n- -2 Rope (7)\n- - 1 Ale (6)", ["9", "-2", "-1"]),
        ("- 9 Loot (9)\n- -2 Rope (7)", ["9", "-2"]),
        ("- 9 Loot (9)\n- 2 Tip (11)", ["9", "2"]),
        ("Start: 9\n- 2 Rope (7)", ["9", "-2"]),
    ],
)
def test_a_dash_is_a_bullet_or_a_minus_as_the_list_shows(text, expected):
    assert amounts(text) == expected


def test_a_dash_that_could_be_either_is_refused():
    assert refusal("Start: 9\n- 2 Rope (9)") == (
        "line 2: the dash in '- 2' could be a bullet or a minus sign: write +2 or -2"
    )


@pytest.mark.parametrize(
    "heading",
    ["==={}===", "## {}", "{}\n---", "[h2]{}[/h2]", "**{}**", "'''{}'''", "[b]{}:[/b]", "{}:", "\n{}"],
)
def test_headings(heading):
    text = "\n".join(
        ["# Sheet", "Tall and grim.", "# Gold", "+5 Loot (5)", heading.format("Mana"), "+2 Rest (2)"]
    )
    assert balances(text) == [("Gold", 5), ("Mana", 2)]


@pytest.mark.parametrize("label", ["Session 2:", "**Session 2**", "\nSession 2"])
def test_a_label_divides_no_ledger_if_the_balance_runs_on(label):
    assert balances(f"# Gold\n+5 Loot (5)\n{label}\n+2 Tip (7)") == [("Gold", 7)]


def test_a_marked_heading_always_starts_from_nothing():
    assert slips("# Gold\n+5 Loot (5)\n# Mana\n+2 Rest (7)") == [4]


def test_a_wiki_numbers_its_lists_with_hashes():
    assert balances("== Gold ==\n# +5 Loot (5)\n# Rope (3)") == [("Gold", 3)]


@pytest.mark.parametrize(
    "line",
    [
        "~~+2 Tip (7)~~",
        "* <s>+2 Tip (7)</s>",
        "<!-- +2 Tip (7) -->",
        "> +2 Tip (7)",
        "[quote=Ann]+2 Tip (7)[/quote]",
        "Ann still owes me +2 for that.",
        "I think I have 7 XP by now.",
    ],
)
def test_figures_that_are_passed_over_get_a_warning(line):
    text = f"+5 Loot (5)\n{line}\nWe rode on for 3 days.\n+1 Tip (6)"
    assert (amounts(text), slips(text), warned(text)) == (["5", "1"], [], [2])


def test_a_quote_runs_across_lines():
    assert warned("[quote]\n== Gold ==\n+9 Loot (9)\n[/quote]\n+5 Loot (5)") == [3]


def test_commas_do_not_make_a_list_a_spreadsheet():
    assert amounts("+1,000 Loot, at last (1,000)\n-1,200, Tax (-200)") == ["1000", "-1200"]


def test_a_date_in_brackets_is_no_balance():
    assert amounts("+5 Loot (5)\nWe met again (5.6.2031)") == ["5"]
