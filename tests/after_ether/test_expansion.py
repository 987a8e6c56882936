import pytest

from tests.after_ether.support import done, game, paid, refused, rule
from tests.support import Sandbox


def credits(box, orders):
    return [verdict.price.get("credits", 0) for verdict in done(box, orders)]


@pytest.mark.parametrize(
    ("order", "price"),
    [
        ("trade 5", {"credits": 50}),  # exactly 5% of 100, at 5 + 5
        ("trade 6", {"credits": 120}),
        ("trade 10", {"credits": 200}),
        ("trade 11", {"credits": 440}),
        ("trade 15", {"credits": 600}),
        ("industry 10", {"credits": 100, "ip": 10}),
        ("industry 20", {"credits": 400, "ip": 20}),  # the multiplier is on credits only
        ("ether 3", {"credits": 45}),
        ("logistics 3", {"credits": 2}),
        ("logistics 51", {"credits": 51}),  # 25.5 x 2, rounded last
        ("logistics base at Rim", {"credits": 80}),  # 100 of 1,000 is 10%
        ("trade flat", {"credits": 100}),
        ("industry flat", {"credits": 25, "ip": 25}),
        ("ether flat", {"credits": 50, "ip": 25}),
        ("logistics flat", {"credits": 50}),
    ],
)
def test_prices(order, price):
    assert done(game(), f"expand {order}")[0].price == price


def test_the_logistics_rating_raises_the_price():
    assert credits(game("logistics_rating = 3"), "expand trade 2\nexpand ether 2") == [40, 50]


def test_a_later_order_pays_the_new_total_less_what_was_paid():
    box = game()
    assert credits(box, "expand trade 5") == [50]
    assert credits(box, "expand trade 1\nexpand trade 5") == [120 - 50, 440 - 120]


def test_marginal_pricing_prices_each_band_alone():
    box = game(settings={"expansion__pricing": "marginal"})
    assert credits(box, "expand trade 7\nexpand trade 5") == [50 + 2 * 20, 3 * 20 + 2 * 40]


def test_the_cap_is_measured_against_the_start_of_the_year():
    box = game()
    done(box, "expand trade 12")
    rule(box, "adjust Aurelia trade to 1000")
    assert "room for 3 points" in refused(box, "expand trade 4")


def test_a_token_applies_first_and_refunds_nothing():
    box = game("growth = 1")
    assert credits(box, "expand trade 6") == [120]
    assert credits(box, "expand trade 4\nuse growth token") == [0, 0]  # the total is now 100
    assert credits(box, "expand trade 20") == [30 * 10 * 4 - 120]


@pytest.mark.parametrize(
    "orders",
    [
        "expand trade flat\nexpand trade 1",
        "expand trade 1\nexpand trade flat",
        "expand trade flat\nexpand trade flat",
    ],
)
def test_a_flat_purchase_stands_alone(orders):
    assert "flat purchase" in refused(game(), orders)


def test_a_rating_of_nothing_grows_only_by_a_flat_purchase():
    box = game(ether=0)
    assert "`expand ether flat`" in refused(box, "expand ether 1")
    done(box, "expand ether flat")
    box.run(turns=2)
    assert box.show()["ratings"]["ether"] == 5


@pytest.mark.parametrize(
    ("trait", "order", "price"),
    [
        ("Post-Industrial", "industry 10", {"credits": 200, "ip": 20}),
        ("Post-Industrial", "trade 5", {"credits": 50}),
        ("Poverty Princess", "trade 6", {"credits": 240}),
        ("Ether Dry", "ether flat", {"credits": 100, "ip": 50}),
    ],
)
def test_a_flaw_doubles_its_own_area(trait, order, price):
    assert done(game(f'traits = ["{trait}"]'), f"expand {order}")[0].price == price


def test_a_flaw_may_be_set_to_spare_industry():
    box = game('traits = ["Ether Dry"]', settings={"expansion__flaws_raise_ip": "false"})
    assert done(box, "expand ether flat")[0].price == {"credits": 100, "ip": 25}


def test_what_expansion_owes_is_paid_before_projects():
    box = game(industry=12)
    done(box, "build 1 Mecha\nexpand industry flat")
    box.run()
    assert paid(box) == [0]  # 12 + 12 of the 25
    box.run()
    assert paid(box) == [5]


def test_industry_that_the_year_cannot_give_is_refused():
    assert "only 24 to give" in refused(game(industry=12, start="1001-Q3"), "expand industry flat")


def test_expansion_comes_into_service_as_the_year_ends():
    box = game()
    done(box, "expand industry 4 as fabricators\nexpand industry 2\nexpand logistics base at Rim")
    box.run(turns=2)
    assert box.show()["ratings"]["industry"] == 200
    box.run()
    shown = box.show()
    assert (shown["ratings"]["industry"], shown["fabricators"]) == (206, 4)
    assert (shown["ratings"]["logistics"], shown["bases"], shown["expansion"]) == (1100, {"Rim": 100}, {})


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("expand logistics base at prime", "cannot be in the home system"),
        ("expand logistics 2 bases at Rim", "room for 150 points"),
        ("expand trade 1 as nodes", "only ether"),
        ("expand economy 1", "grows by itself"),
    ],
)
def test_refusals(order, reason):
    assert reason in refused(game(), order)


def test_a_refused_base_is_said_to_count_towards_the_cap():
    reason = refused(game(logistics=400), "expand logistics base at Farwatch")
    assert "room for 60 points; a base's 100 points count towards that" in reason


@pytest.mark.parametrize(("points", "price"), [(4, 40), (5, 50 * 2), (10, 100 * 4), (15, 150 * 4)])
def test_a_threshold_met_exactly_can_be_ruled_to_be_passed(points, price):
    (verdict,) = Sandbox(expansion__exact_threshold="higher").run(f"expand trade {points}")
    assert verdict.price == {"credits": price}
