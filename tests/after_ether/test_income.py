from decimal import Decimal

from tests.after_ether.support import done, game, paid, refused, rule, stock


def test_credits_are_rounded_down_and_ether_is_not():
    box = game(credits=0, economy=400.6, trade=100.3, ether=2.5)
    box.run(turns=2)
    assert (stock(box, "credits"), stock(box, "ether")) == (1000, 5)


def test_unused_industry_is_lost_with_a_warning():
    box = game()
    done(box, "build 1 Mecha")
    assert stock(box, "ip") == 0
    assert box.warnings() == ["Idle industry: 195 IP go unused this quarter, and are lost."]


def test_yearly_ratings_yield_a_quarter_each_turn():
    box = game(credits=0, economy=403, ether=10, industry=10, settings={"income__share": 0.25})
    done(box, "build 1 Mecha")
    assert (stock(box, "credits"), stock(box, "ether")) == (125, Decimal("2.5"))  # 503 / 4, rounded down
    assert paid(box) == [Decimal("2.5")]
    assert box.show()["projects"][0]["due"] == "1002-Q2"  # 15 / 2.5 = 6 quarters


def test_a_modifier_changes_the_yield_until_it_lapses():
    box = game(credits=0)
    rule(box, "modify Aurelia trade -30% for 2 turns")
    box.run(turns=3)
    assert stock(box, "credits") == 470 + 470 + 500


def test_a_nation_with_nothing_plays_through_a_year():
    box = game(credits=0, population=0, economy=0, trade=0, industry=0, ether=0, logistics=0)
    done(box, "build 1 Mecha")
    box.run(turns=4)
    assert set(box.show()["ratings"].values()) == {0}
    assert [(each["paid"], each["due"]) for each in box.show()["projects"]] == [(0, None)]


def test_income_pays_off_a_debt_before_anything_can_be_bought():
    box = game(credits=-600)
    assert "only -100 credits" in refused(box, "expand trade 1")
    done(box, "expand trade 1")
    assert stock(box, "credits") == 390


def test_a_debt_of_industry_is_worked_off_first():
    box = game(industry=10)
    rule(box, "adjust Aurelia ip to -13")
    done(box, "build 1 Mecha")
    assert (stock(box, "ip"), paid(box)) == (-3, [0])
    box.run()
    assert (stock(box, "ip"), paid(box)) == (0, [5])
