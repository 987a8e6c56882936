from decimal import Decimal

import pytest

from tests.after_ether.support import done, refused, rule, ruling_refused, stock
from tests.lords_of_ether.support import PRODUCTION, game, nation, transtellar

RICH = PRODUCTION | {"wealth": 200}  # which opens with 1,000


def test_a_year_of_production():
    box = game(nation())
    box.run(turns=11)
    assert stock(box, "research") == 0
    box.run()
    assert box.show()["stock"] == {
        "wealth": 250 + 600 - 80,
        "ether": 60 + 360 - 3,
        "geodes": 3,
        "research": 20,
        "pp": 0,
        "iuu": 0,
    }
    assert (box.show()["population"], box.show()["monthly"]["industry"]) == (Decimal("81.6"), 80)


def test_geodes_count_the_bonus_and_come_faster_when_ether_rich():
    box = game(nation(advantages=["Ether Rich", "Mystical Society"]))
    box.run(turns=3)
    assert (stock(box, "geodes"), stock(box, "ether")) == (10, 60 + 210 - 10)


def test_research_stops_at_the_ceiling_and_costs_double_when_inept():
    box = game(nation(advancement={"physics": 596}, ineptitudes=["mental"]))
    rule(box, "give Aurelia 100 research")
    assert "only 2 more RP" in refused(box, "research mental 7\nresearch physics 3")
    done(box, "research physics 2")
    assert [box.show()["advancement"][name] for name in ("physics", "mental")] == [599, 7]
    rule(box, "revoke Aurelia Ineptitude (mental)\ngrant Aurelia Magical Intolerance")
    assert "stops at 0 with Magical Intolerance" in refused(box, "research creation 1")
    assert "cannot be sent" in refused(box, "send 5 RP to Borealis")


def test_a_fusion_is_bought_and_then_raised_for_the_difference():
    box = game(nation(advancement={"physics": 200}))
    rule(box, "give Aurelia 200 RP")
    first, second = done(box, "fuse physics 1 with mental 1\nfuse mental 1 with physics 2")
    assert (first.price, second.price) == ({"research": 100}, {"research": 50})
    assert box.show()["fusions"] == [{"physics": 2, "mental": 1}]


@pytest.mark.parametrize(
    ("sheet", "due"),
    [
        (
            nation(population=25, subjects=9, disadvantages=["Barren World", "Negative Population Growth"]),
            100,
        ),
        (nation(population=81, advantages=["Fanatical Population"]), 41),
        (transtellar(indentured=7), 7),
    ],
)
def test_civil_order_is_paid_before_growth(sheet, due):
    box = game(sheet, start="1000-12")
    income = box.show()["monthly"]["wealth"]
    box.run()
    assert stock(box, "wealth") == 250 + income - due


def test_civil_order_may_be_paid_ahead_in_pp_or_declined():
    box = game(nation(), start="1000-12")
    done(box, "spend 50 PP on civil order")
    assert stock(box, "wealth") == 300 - 30
    done(box, "decline civil order")
    box.run(turns=11)
    assert stock(box, "wealth") == 270 + 600
    assert "Civil order fell 82 short of the 82 due." in box.warnings()
    assert not box.show()["civil_order_declined"]


def test_a_shortfall_is_flagged_and_leaves_no_debt():
    box = game(nation(production={"wealth": 5}), start="1000-12")
    box.run()
    assert stock(box, "wealth") == 0
    assert "Civil order fell 50 short of the 80 due." in box.warnings()


@pytest.mark.parametrize(("orders", "due"), [("pass", 80 - 6), ("declare martial law", 80 - 12)])
def test_garrisons_guard_subjects_and_then_keep_citizens_in_line(orders, due):
    # Soldiers for 10 units and security for 6, with 4 of subjects.
    designs = {"Line": "1 PP", "Police": "Security, 1 PP"}
    forces = {"Guard": {"garrison": True, "batches": {"Line": 10, "Police": 3}}}
    box = game(nation(subjects=4, military=20, designs=designs, forces=forces))
    done(box, orders)
    box.run(turns=11)
    assert stock(box, "wealth") == 850 - due


def test_fertility_counts_as_population_up_to_the_population():
    box = game(nation(), start="1000-12")
    assert "room for 30" in refused(box, "spend 50 wealth on fertility\nspend 31 wealth on fertility")
    assert box.show()["population"] == 80 + Decimal("0.02") * 130


def test_test_tube_births_need_biology_and_then_housing():
    assert "400 points of biology" in refused(game(nation()), "gestate 2")
    box = game(nation(advancement={"biology": 400}))
    assert "only 2 units" in refused(box, "gestate 2\nhouse 3 population")
    assert stock(box, "wealth") == 300 - 50
    done(box, "house 2 citizens")
    box.run(turns=7)
    assert (box.show()["population"], box.show()["monthly"]["industry"]) == (82, 81)


def test_a_small_nation_grows_and_other_transtellars_do_not():
    box = game(transtellar(traits=["Small Nation"]), transtellar("Borealis"), start="1000-12")
    assert "cannot be hired" in refused(box, "recruit 1 members")
    assert (box.show()["members"], box.show("Borealis")["members"]) == (Decimal("40.4"), 40)


@pytest.mark.parametrize(
    ("sheet", "orders", "price"),
    [
        (nation(production=RICH), "expand industry 10", 200),
        (nation(production=RICH), "expand industry 4\nexpand research 8", (6 + 2 * 2) * 20),
        (nation(production=RICH, advancement={"engineering": 200}), "expand industry 20", 400),
        (nation(disadvantages=["Poor Finances"]), "expand wealth 1", 2 * 120),
        (nation(production=RICH), "expand wealth 2", 483),  # 2 * 120 * 201 / 100, rounded up
        (nation(production=RICH), "expand wealth 2\nexpand wealth 2", 488),  # 2 * 120 * 203 / 100
        (transtellar(indentured=49), "recruit 2 indentured", 2 * 30 * 50 // 25),
        (nation(disadvantages=["Resource Poor World"]), "expand industry 2", 80),
        (nation(disadvantages=["Resource Poor World"]), "found colony at Far\nexpand industry 2 at Far", 40),
        (
            nation(disadvantages=["Home is Where the Heart is"]),
            "found colony at Far\nexpand industry 2 at Far",
            160,
        ),
        (
            nation(production=RICH, advantages=["To the Stars!"]),
            "found colony at Far\nexpand industry 20 at Far",
            400,
        ),
        (
            nation(
                population=9,
                advantages=["Large Population"],
                disadvantages=["Barren World", "No Population Growth"],
            ),
            "house 2 population",
            80,
        ),
        (nation(subjects=4, advantages=["Large Population"]), "house 2 subjects", 10),
        (nation(advantages=["Ether Rich"]), "expand ether 2", 60),
        (transtellar(disadvantages=["Restrictive Hiring Practices"]), "recruit 2 members", 2 * 60 * 2),
        (
            transtellar(traits=["Networked"], disadvantages=["Restrictive Hiring Practices"]),
            "recruit 2 associates in Borealis",
            2 * 60 * 2,
        ),
        (transtellar(areas=[{"name": "Hub", "risk": "danger zone"}]), "expand industry 8", 160),
    ],
)
def test_the_price_of_infrastructure(sheet, orders, price):
    assert done(game(sheet), orders)[-1].price == {"wealth": price}


@pytest.mark.parametrize("wealth", [50, 100, 300])
def test_a_year_s_income_buys_at_most_a_tenth_more_wealth_and_at_most_ten_points(wealth):
    box = game(nation(production={"wealth": wealth}, advancement={"engineering": 500}))
    rule(box, f"adjust Aurelia stock.wealth to {11 * wealth}")  # the month's own makes twelve
    most = min(wealth // 10, 10)
    assert refused(box, f"expand wealth {most + 1}")
    done(box, f"expand wealth {most - 1}")


def test_infrastructure_comes_in_six_months_and_recruits_come_housed():
    box = game(transtellar())
    done(box, "expand industry 2\nrecruit 2 members")
    box.run(turns=4)
    assert box.show()["monthly"] == {"industry": 40, "wealth": 70, "ether": 30}
    box.run()
    assert box.show()["monthly"] == {"industry": 42, "wealth": 71, "ether": 30}


def test_ether_needs_a_source():
    box = game(nation())
    assert "Ether Rich" in refused(box, "expand ether 1")
    rule(box, "adjust Aurelia ether sources by 2")
    assert "(0 left)" in refused(box, "expand ether 2\nexpand ether 1")


def test_features_are_gained_and_lost_in_play():
    box = game(
        nation(disadvantages=["Angry Population"]),
        transtellar("Borealis", traits=["Nomads"], advantages=["Scroungers"]),
    )
    assert "one kind of unrest" in ruling_refused(box, "grant Aurelia Rebellious Population")
    assert "needs the trait Nomads" in ruling_refused(box, "revoke Borealis Nomads")
    rule(
        box,
        "revoke Aurelia Angry Population\ngrant Aurelia Dissatisfied Population",
    )
    rule(box, "grant Aurelia Huge Population")
    assert (box.show()["monthly"]["industry"], box.show()["population"]) == (60, 80)


def test_the_gm_adjusts_and_modifies_and_the_areas_follow():
    box = game(transtellar(areas=[{"name": "Hub"}, {"name": "Rim"}]))
    rule(box, "adjust Aurelia industry by -25\nmodify Aurelia wealth -50% for 2 months")
    assert [area["holds"]["industry"] for area in box.show()["areas"].values()] == [0, 15]
    box.run(turns=3)
    assert stock(box, "wealth") == 250 + 45 + 45 + 70
    rule(box, "area Aurelia Hub is lost")
    shown = box.show()
    assert (shown["home"], shown["members"], shown["monthly"]["wealth"]) == ("Rim", 20, 35)
    assert "last area" in ruling_refused(box, "area Aurelia Rim is lost")


def test_ether_rich_gained_in_play_finds_no_geodes_in_ether_already_mined():
    box = game(nation())
    box.run(turns=3)
    rule(box, "grant Aurelia Ether Rich")
    box.run()
    assert box.show()["stock"]["geodes"] == 2  # of units 91 to 120, the 100th and the 120th
