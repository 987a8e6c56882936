import pytest

from tests.after_ether.support import done, fleet, force, game, paid, refused, rule


def due(box):
    return [project["due"] for project in box.show()["projects"]]


def test_a_cost_is_spread_over_its_quarters_rounded_up():
    box = game("aptitudes = { armor = 2 }")  # 17 IP over 4 quarters
    done(box, "build 1 Mecha")
    seen = paid(box)
    for _ in range(3):
        box.run()
        seen += paid(box)
    assert seen == [5, 9, 13]
    assert force(box, "Reserve")["batches"] == {"Mecha": 1}


def test_short_of_industry_the_oldest_is_paid_first():
    box = game(industry=7)
    done(box, "build 1 Mecha\nbuild 1 Strikers")
    assert paid(box) == [5, 2]
    # The Strikers draw 2, 2, then the 1 that ends their first step, and a step in each quarter after.
    assert due(box) == ["1001-Q3", "1002-Q1"]
    box.run(turns=3)
    assert box.show()["batches"] == {"Mecha": 1}
    box.run()
    assert box.show()["batches"] == {"Mecha": 1, "Strikers": 1}


def test_a_project_can_be_put_first():
    box = game(industry=5)
    done(box, "build 1 Mecha\nbuild 1 Strikers\nprioritize Strikers")
    assert [(each["design"], each["paid"]) for each in box.show()["projects"]] == [
        ("Strikers", 5),
        ("Mecha", 0),
    ]


def test_due_dates_allow_for_what_is_owed_and_what_is_coming():
    box = game(industry=10, start="1001-Q2")
    done(box, "expand industry flat\nbuild 3 Mecha")
    # 25 of the year's 30 IP are owed, which leaves one step in Q4. Next year's 15 pay three a quarter.
    assert due(box) == ["1002-Q2", "1002-Q3", "1002-Q3"]


def test_cancelling_takes_the_least_advanced():
    box = game()
    done(box, "build 1 Mecha")
    done(box, "build 1 Mecha\ncancel 1 Mecha")
    assert paid(box) == [10]
    assert "only 1 batch" in refused(box, "cancel 2 Mecha")


def test_a_project_keeps_its_price_when_aptitudes_change():
    box = game()
    done(box, "build 1 Mecha")
    rule(box, "adjust Aurelia armor to 10")
    box.run(turns=2)
    assert (box.show()["batches"], box.show()["load"]) == ({"Mecha": 1}, 25)


@pytest.mark.parametrize(
    ("order", "batches"),
    [
        ("3 Mecha", 3),
        ("3x Mecha", 3),
        ("Mecha x3", 3),
        ("a Castle", 1),
        ("40 units of Mecha", 2),
        ("1,000 batches of Mecha", 1000),
    ],
)
def test_counts(order, batches):
    box = game()
    done(box, f"build {order}")
    assert len(paid(box)) == batches


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("40x Mecha", "`40 units of Mecha` or `40 batches of Mecha`"),
        ("30 units of Mecha", "20 or 40 units"),
        ("1,001 Castle", "at most 1,000 of one thing"),
        ("1 Mecha into Nowhere", "`form NAME`"),
    ],
)
def test_refusals(order, reason):
    assert reason in refused(game(), f"build {order}")


def test_the_queue_has_a_limit():
    assert "at most 5,000 projects" in refused(game(), "build 1000 Castle\n" * 5 + "build 1 Castle")


@pytest.mark.parametrize(
    ("order", "joins"),
    [
        ("pass", "Fleet"),
        ("rename Fleet to Armada", "Armada"),
        ("form Guard\nmerge Fleet into Guard", "Guard"),
        ("scrap 1 Freighter\ndisband Fleet", "Reserve"),
        ("move Fleet to Rim", "Reserve"),
    ],
)
def test_a_batch_follows_its_force(order, joins):
    box = fleet("Freighter = 1")
    done(box, "build 1 Mecha into Fleet")
    box.run()
    done(box, order)
    assert force(box, joins)["batches"]["Mecha"] == 1


def test_under_a_house_rule_idle_industry_is_saved():
    box = game(industry=2, settings={"income.save_ip": "true"})
    box.run(turns=4)
    done(box, "build 1 Mecha")  # 10 IP in hand and 2 a quarter pay for steps of 5, 5, then 4 and 1
    assert (box.show()["stock"]["ip"], due(box)) == (5, ["1002-Q4"])
    box.run(turns=2)
    assert paid(box) == [14]
    box.run()
    assert box.show()["batches"] == {"Mecha": 1}
