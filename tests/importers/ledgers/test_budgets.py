"""Ledgers in words, and tables with more columns than an amount and a balance."""

from pathlib import Path

import pytest

from tests.importers.ledgers.support import amounts, balances, slips
from tests.importers.spreadsheets.support import workbook
from tests.importers.workbooks import KINDS
from turnwright.importers.ledgers import audit, audit_workbook


@pytest.mark.parametrize(
    "text",
    [
        "Previous balance: 400\nTaxes: +120\nUpkeep: -30\nNew balance: {}",
        "Treasury: 400 gold\n- Taxes: 120 gold\n- Army: 30 gold\nTreasury: {} gold",
        "Start: 400\n\nTaxes 120\nArmy 30\nRemaining: {}",
        "Old treasury = 400\nIncome:\nTaxes: 120\nExpenses:\nArmy: 30\nFinal balance = {}",
        "Start: 400\nTaxes: 120\nTotal income: 120\nArmy: -30\nTotal expenses: 30\nNet: +90\nBalance: {}",
        "Start: 400\nTotal income: 120\nTotal expenses: 30\nNet: 90\nBalance: {}",
        "Gold: 400\nTaxes: +120, army -30\nGold: {}",
        "Previous balance,400\nTaxes,120\nArmy,-30\nBalance after upkeep,{}",
        "Type,Paid,Amount,Balance\nGrant,yes,400,400\nIncome,no,120,520\nFeast,yes,30,{}",
        "Start: 400\nTurn 1: Income: 120, Expenses: 30, Balance: {}",
        "400 gold granted\n120 gold in taxes. Balance: 520 gold\n30 gold for the feast. Balance: {} gold",
        "Start: 400\nEarned 120 from taxes, now 520\nSpent 30 gold on the feast, leaving {}",
        "+0.4k Grant -> 400\n+120 Taxes, total 520\n-30 Feast, {} gold left",
        "Turn 1:\nStart: 400\nTaxes: +120\nBalance: 520\nTurn 2:\nOld balance: 520\nArmy: 30\nBalance: {}",
    ],
)
def test_a_budget_is_checked_however_it_is_worded(text):
    sound, wrong = audit(text.format(490)), audit(text.format(500))
    assert [entry.amount for ledger in sound.ledgers for entry in ledger.entries] == [400, 120, -30]
    assert (sound.problems, sound.complete) == ([], True)
    assert [(each.line, "10 too high" in each.message) for each in wrong.problems] == [
        (text.count("\n") + 1, True)
    ]


def test_spending_that_was_added_is_a_slip():
    assert slips("Start: 200\nSpent 30 gold on a feast. Balance: 230") == [2]


def test_a_balance_that_is_carried_over_wrongly_is_a_slip():
    assert slips("## Turn 1\nStart: 9\nTax: +1\nBalance: 10\n## Turn 2\nStart: 11\nTax: +1\nBalance: 12") == [
        6
    ]


@pytest.mark.parametrize(
    "header",
    [
        "Turn,Income,Upkeep,Spent,Treasury",
        "Year,Income per turn,Item cost,Paid out,Cash on hand",
        "Turn,Taxes,Army,Works,Balance",
        "Turn,Income,Upkeep,Spent,Gold",
        "Turn,Taxes,Army,Works,Gold",
        "#,Revenue,Army,Expenses,Hoard",
    ],
)
def test_every_column_of_figures_is_counted(header):
    text = f"{header}\n1,90,10,30,50\n2,90,10,20,110\n3,80,15,5,180\n4,70,20,40,190"
    assert (amounts(text), slips(text), audit(text).complete) == (["50", "60", "60", "10"], [4], True)


def test_opening_and_net_columns_are_checked():
    text = (
        "Turn,Start,Income,Expenses,Net,Closing\n1,100,50,20,30,130\n2,135,50,20,30,165\n3,165,50,20,35,195"
    )
    assert (balances(text), slips(text)) == ([("", 190)], [3, 4])


def test_a_total_column_is_not_counted_with_its_parts():
    assert amounts("Turn,Income,Upkeep,Total expenses,Balance\n1,90,10,30,60") == ["60"]


def test_a_column_that_is_not_counted_is_named():
    found = audit("Turn,Amount,Morale,Balance\n1,9,7,9\n2,-2,6,7")
    assert (found.problems, found.complete) == ([], False)
    assert "'Morale' holds figures that are not counted" in found.warnings[0].message


def test_long_fractions_are_no_slip_for_being_rounded():
    assert slips("Amount,Balance\n0.33333333,0.33333333\n0.33333333,0.66666666") == []


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("+5 Loot (5)\n-2 Rope (3)", "0 slips"),
        ("+5 Loot\n-2 Rope", "Not checked"),
        ("Loot (5)\nRope (3)", "Not checked"),
        ("Turn,Income,Expenses\n1,9,2", "Not checked"),
        ("+5 Loot (5)\n-2 Rope", "Checked only in part"),
        ("+5 Loot (5)\nAnn owes me +2 for that.", "Checked only in part"),
    ],
)
def test_no_slips_are_claimed_only_of_a_file_that_was_checked(tw, text, verdict):
    said = tw("ledger -", text).text
    assert verdict in said
    assert ("0 slips" in said) == (verdict == "0 slips")


@pytest.mark.parametrize("save", KINDS)
def test_a_workbook_is_checked_with_its_hidden_rows(tw, save):
    rows = [["Memo", "Amount", "Balance"], ["Loot", 9.125, 9.125], ["Rope", -2, 7.125], ["Tip", 1, 9.125]]
    Path("book").write_bytes(save(rows, hidden_rows=[3]))
    answer = tw.json("ledger book", status=1)
    assert [each["line"] for each in answer["problems"]] == [4]
    assert "hidden" in answer["warnings"][0]["message"]


def test_each_tab_is_a_ledger_or_is_said_not_to_be():
    book = workbook(Gold=[["Amount", "Balance"], [9, 8]], Fame=[["Taxes", 5], ["Balance", 5]], Map=[["Sea"]])
    found = audit_workbook(book)
    assert [(ledger.name, ledger.balance) for ledger in found.ledgers] == [("Gold", 9), ("Fame", 5)]
    assert found.problems[0].message.startswith("in the tab 'Gold', ")
    assert found.warnings[0].message.startswith("in the tab 'Map', there is no ledger")
