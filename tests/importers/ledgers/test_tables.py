import pytest

from tests.importers.ledgers.support import amounts, balances, refusal, slips, warned
from turnwright.importers.ledgers import audit
from turnwright.importers.ledgers.model import Transaction


@pytest.mark.parametrize(
    "text",
    [
        "Memo,Amount,Balance\nLoot,9,9\nRope,-2,8",
        "TOTAL;Note;Change\n9;Loot;+9\n8;Rope;−2",
        "Date\tDescription\tXP\tRunning total\n1/2/31\tLoot\t9\t9\n2/2/31\tRope\t(2)\t8",
        "Note,In,Out,Balance\nLoot,9,,9\nRope,-,2,8",
        "Note,Debit,Credit,Balance (gp)\nLoot,,$9.00,$9.00\nRope,-$2.00,,$8.00",
        "What, XP earned, XP spent, XP left\nLoot, 9, 0, 9\nRope, 0, 2, 8",
        "| Memo | Amount | Balance |\n| **Loot** | +9 | 9 |\n| Rope | -2 | 8 |",
    ],
)
def test_ways_to_lay_out_a_table(text):
    assert audit(text).ledgers[0].entries == [
        Transaction(2, "Loot", 9, 9, False),
        Transaction(3, "Rope", -2, 8, False),
    ]
    assert (slips(text), warned(text)) == ([3], [])


def test_lines_are_those_of_the_file():
    text = 'sep=;\nPurse;;\n;;\n\nMemo;Amount;Balance\n"Loot,\nat last";9;9\n\nRope;-2;8\nKept by Ann'
    assert (balances(text), slips(text), warned(text)) == ([("Purse", 7)], [9], [])


def test_markdown_and_wiki_tables_sit_under_their_headings():
    text = """\
## Gold
| Memo | Amount | Balance |
|:--|--:|--:|
| Loot | 9 | 9 |
| ~~Tip~~ | ~~+1~~ | ~~10~~ |
== Mana ==
{| class="wikitable"
! Memo !! Amount !! Balance
|-
| [[Sleep|Rest]] || +4 || 4
|-
| Spark
| align="right" | -1
| 2
|}"""
    assert (balances(text), slips(text), warned(text)) == ([("Gold", 9), ("Mana", 3)], [12], [5])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1.500;1.500\n-0,5;1.499,5", ["1500", "-0.5"]),
        ("1,500;1,500\n-0.5;1,499.5", ["1500", "-0.5"]),
        ("1 500,25 €;1\xa0500,25 €", ["1500.25"]),
    ],
)
def test_the_other_figures_tell_the_decimal_mark(rows, expected):
    text = f"Amount;Balance\n{rows}"
    assert (amounts(text), slips(text)) == (expected, [])


def test_accounts_are_checked_apart():
    text = "Account,Amount,Balance\nGold,9,9\nMana,4,4\ngold,-2,7\n,1,8\nTotal,12,"
    assert (balances(text), slips(text), warned(text)) == ([("Gold", 8), ("Mana", 4)], [], [6])


def test_tables_may_follow_one_another():
    text = "Gold\nAmount,Balance\n9,9\n\nMana\nAmount,Balance\n4,4"
    assert balances(text) == [("Gold", 9), ("Mana", 4)]


@pytest.mark.parametrize(
    ("row", "lines"), [("Total,7,", []), ("Totals:,27,27", []), ("Total,7,76", []), ("Total,8,", [5])]
)
def test_a_totals_row_is_checked_and_not_counted(row, lines):
    text = f"Memo,Amount,Balance\nOpening,,20\nLoot,9,29\nRope,-2,27\n{row}"
    assert (balances(text), slips(text)) == ([("", 27)], lines)


@pytest.mark.parametrize("text", ["Loot,9,9\nRope,-2,7\nTip,1,9", "9;9;Loot\n7;-2;Rope\n9;1;Tip"])
def test_without_a_header_the_running_sum_tells_the_columns(text):
    assert (amounts(text), slips(text)) == (["9", "-2", "1"], [3])


def test_figures_outside_the_table_get_a_warning():
    assert warned("Last year,40\nMemo,Amount,Balance\nLoot,9,9\nAnn owes +2,,") == [1, 4]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Amount;Balance\n1,500;1,500", "line 2: '1,500' could be thousands or a fraction: write it as 1500"),
        ("Memo,Amount,Balance\nLoot,9,9\nRope,two,7", "line 3: 'two' is not a number"),
        ("Memo,Amount,Balance\nHoard,1,500,1,500", "line 2: this row has more cells than the header"),
        ('Memo,Amount,Balance\nLoot,9,9\n"Rope,-2,7\nTip,1,8', "line 3: a quoted cell"),
        ("Amount,Total,Balance\n9,9,9", "line 1: both 'Total' and 'Balance' could be the balance"),
        ("Loot,9,0,9\nRope,0,2,7", "line 1: it is not clear which column is which"),
    ],
)
def test_doubtful_figures_are_refused(text, start):
    assert refusal(text).startswith(start)


def test_a_bbcode_table():
    text = "[table][tr][th]Amount[/th][th]Balance[/th][/tr]\n[tr][td]+3[/td][td]4[/td][/tr][/table]"
    assert slips(text) == [2]
