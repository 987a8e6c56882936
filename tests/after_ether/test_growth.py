from decimal import Decimal

import pytest

from tests.after_ether.support import done, game, refused, rule, sheet, stock


def grown(box, power="Aurelia"):
    ratings = box.show(power)["ratings"]
    return ratings["population"], ratings["economy"]


@pytest.mark.parametrize(
    ("extra", "order", "after"),
    [
        ("", "pass", (101, 408)),
        ('traits = ["Green Fields"]', "pass", (102, 408)),
        ("growth = 1", "use growth token", (102, 416)),
        ('traits = ["Green Fields"]', "use growth token", (104, 416)),
    ],
)
def test_growth_comes_as_the_year_ends(extra, order, after):
    box = game(extra)
    done(box, order)
    box.run(turns=2)
    assert grown(box) == (100, 400)
    box.run()
    assert grown(box) == after


def test_growth_is_rounded_half_up_to_three_decimals():
    box = game(start="1001-Q4", population=0.05)
    box.run()
    assert grown(box)[0] == Decimal("0.051")  # 0.0505


def test_one_token_may_be_used_each_year():
    box = game("growth = 2", start="1001-Q4")
    assert "already in use" in refused(box, "use growth token\nuse growth token")
    done(box, "use growth token")
    assert stock(box, "growth_tokens") == 0


def test_negative_growth_leaves_only_logistics_and_population():
    box = game('growth = -2\ntraits = ["Green Fields"]', start="1001-Q4")
    assert stock(box, "growth_tokens") == 0
    assert "only logistics" in refused(box, "expand logistics 10\nexpand trade flat")
    assert grown(box) == (102, 400)
    done(box, "expand trade 1")


def test_a_late_joiner_has_its_influence_and_growth():
    box = game()
    box.run(turns=3)
    box.join(sheet(name="Cygnus"))
    done(box, "expand trade 5", "Cygnus")
    assert (stock(box, "influence", "Cygnus"), grown(box, "Cygnus")) == (4, (101, 408))


def test_a_nation_retired_over_the_years_end_returns_to_a_fresh_year():
    box = game("growth = 1")
    done(box, "use growth token\nexpand trade flat")
    rule(box, "retire Aurelia")
    box.run(turns=4)
    rule(box, "restore Aurelia")
    assert done(box, "expand trade 6")[0].price == {"credits": 120}  # 6 of 110, with no token
    assert (box.show()["ratings"]["trade"], grown(box)) == (110, (100, 400))
