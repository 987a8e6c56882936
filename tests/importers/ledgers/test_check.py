import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.importers.ledgers.support import amounts, refusal, slips, warned
from turnwright.common import limits
from turnwright.common.problems import Problem
from turnwright.importers.ledgers import Audit, Ledger, audit
from turnwright.importers.ledgers.model import Transaction


def test_a_slip_is_reported_once_with_its_working():
    entries = [
        Transaction(2, "Loot", 9, 9, False),
        Transaction(3, "Rope", -2, 8, False),
        Transaction(4, "Tip", 1, 9, False),
    ]
    assert audit("== Purse ==\n+9 Loot (9)\n-2 Rope (8)\n+1 Tip (9)") == Audit(
        [Ledger("Purse", entries, stated=9, balance=8, checked=3)],
        [Problem("the balance is written as 8, but 9 - 2 makes 7: it is 1 too high", 3)],
        [],
        complete=True,
    )


def test_amounts_without_a_balance_are_carried_to_the_next():
    assert slips("+5 Loot (5)\n+2 Tip\n-1 Ale\n+3 Wage (9)") == []
    assert slips("+5 Loot (5)\n+2 Tip\n-1 Ale\n+3 Wage (8)") == [4]


def test_a_balance_alone_implies_its_amount_from_the_written_balance():
    result = audit("+5 Loot (6)\n+2 Tip\nRiding 1->2 (3)")
    assert result.ledgers[0].entries[2] == Transaction(3, "Riding 1->2", -5, 3, implied=True)
    assert result.ledgers[0].balance == 2
    assert result.warnings == [Problem("no amount is written: from 8 to 3 implies -5", 3)]


@pytest.mark.parametrize("line", ["Opening balance: 20", "Starting XP 20", "Balance: 20", "So far (20)"])
def test_an_opening_balance(line):
    text = f"{line}\n-3 Rope (17)"
    assert (amounts(text), slips(text), warned(text)) == (["20", "-3"], [], [1])


def test_a_missing_opening_balance_is_suggested():
    assert "opening balance" in audit("+3 Tip (23)").problems[0].message


@pytest.mark.parametrize(("total", "lines"), [(8, [2]), (7, [2]), (9, [2, 3])])
def test_a_total_may_follow_the_written_balances_or_the_true_sum(total, lines):
    text = f"+5 Loot (5)\n+2 Tip (8)\nTotal: {total}"
    assert (slips(text), amounts(text)) == (lines, ["5", "2"])


def test_a_total_above_the_entries_is_not_an_opening_balance():
    text = "Current XP: 7\n+5 Loot (5)\n+2 Tip (7)"
    assert (slips(text), warned(text)) == ([], [1])


def test_a_ledger_without_balances_is_summed_with_a_warning():
    result = audit("+5 Loot\n-2 Rope")
    assert (result.ledgers[0].stated, result.ledgers[0].balance, len(result.warnings)) == (None, 3, 1)


@pytest.mark.parametrize("text", ["", "== Purse ==", "Nothing happened, again.", "Amount,Balance\n"])
def test_text_without_a_ledger_is_refused(text):
    assert "no ledger" in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        f"+{limits.AMOUNT + 1} Hoard (1)",
        f"+1 {'a' * limits.LINE_LENGTH} (1)",
        "+1\n" * (limits.FILE_LINES + 1),
    ],
    ids=["amount", "line", "lines"],
)
def test_limits(text):
    assert "limit" in refusal(text)


@given(
    st.lists(st.tuples(st.integers(-5000, 5000), st.just(0) | st.integers(-9, 9)), min_size=1, max_size=20),
    st.sampled_from(
        [
            ("== XP ==", ": {:+}: Riding 1->2 (twice) ({})"),
            ("**XP**", "- {:+,} XP Quest [{:,}]"),
            ("Amount;Memo;Balance", "{:+};Quest;{}"),
            ("| Change | Total |", "| {:+,} | {:,} |"),
        ]
    ),
)
def test_exactly_the_planted_slips_are_found(steps, style):
    header, pattern = style
    lines, stated = [header], 0
    for amount, error in steps:
        stated += amount + error
        lines.append(pattern.format(amount, stated))
    result = audit("\n".join(lines))
    assert [p.line for p in result.problems] == [n for n, (_, error) in enumerate(steps, 2) if error]
    assert (result.ledgers[0].stated, result.ledgers[0].balance) == (stated, sum(a for a, _ in steps))
