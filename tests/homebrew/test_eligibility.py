"""An item's `when` holds for each one. Vale has 100 gold, 5 farms and a stability of 5."""

import pytest

from tests.homebrew.support import Game

RULES = """
figures.stability.min = 0
[items]
Levy = { kept = false, when = "stability > 0", gives = { stability = -1, people = 1 } }
Purge = { kept = false, turns = 3, gives = { stability = -4 } }
Reform = { kept = false, turns = 3, gives = { stability = 10 } }
Feast = { kept = false, gives = { stability = 2 } }
Loan = { when = "gold >= 80", cost = { gold = 10 } }
Tower = { when = "COUNT(Tower) < 2" }
Guard = { when = "COUNT(Guard) < 2", mob = { type = "Infantry" } }
Odd = { when = "farms <> 7", gives = { farms = 1 } }
Gamble = { when = "farms < 11", gives = { farms = "1d5" } }
"""


@pytest.mark.parametrize(
    ("before", "item", "most"),
    [
        ("", "Levy", 5),
        ("build 3 Levy", "Levy", 2),
        ("build 1 Purge", "Levy", 1),
        ("build 1 Reform", "Levy", 5),  # it comes too late to pay for them
        ("build 1 Feast", "Levy", 7),
        ("", "Loan", 3),
        ("", "Tower", 2),
        ("", "Guard", 2),
        ("", "Odd", 2),
        ("", "Gamble", 2),  # its die counts as 3
    ],
)
def test_a_line_is_refused_if_any_one_on_it_fails_the_test(before, item, most):
    *_, refused, built = Game(RULES).run(f"{before}\nbuild 10 {item}\nbuild {most} {item}")
    assert (refused.status, built.status) == ("refused", "done")
    assert f"only {most} can be built" in refused.message


def test_many_lines_buy_no_more_than_one():
    game = Game(RULES)
    game.run("build 1 Levy\n" * 8)
    assert game.show()["ratings"] == {"people": 25, "farms": 5, "stability": 0}
