import pytest

from tests.after_ether.support import done, fleet, force, refused, rule

MAP = """
starway Prime to Vega 100 GL
starway Vega to Rim 100 GL
starway Prime to Rim 250 GL
starway Far to Farther 1 GL
"""


def charted(batches="'Small Warship' = 1"):
    """A warship makes 130 GL a quarter."""
    box = fleet(batches)
    rule(box, MAP)
    return box


def under_way():
    """Fleet has passed Vega, and is 70 GL from Rim."""
    box = charted()
    done(box, "move Fleet to Rim")
    return box


def where(box):
    return force(box)["location"], force(box)["destination"]


def test_with_no_map_a_move_takes_a_quarter():
    box = fleet("Freighter = 1")
    done(box, "move Fleet to Prim")
    assert where(box) == ("Prim", None)
    assert "Prim is taken as a new place; did you mean Prime?" in box.warnings()


def test_a_force_takes_the_shortest_route():
    box = charted()
    assert done(box, "move Fleet to rim")[0].message == "Vega → Rim, 200 GL at 10 a week; arrives in 1001-Q2"
    assert where(box) == ("Vega", "Rim")
    box.run()
    assert where(box) == ("Rim", None)


def test_the_slowest_ship_sets_the_pace():
    box = charted("'Large Zeppelin' = 1, Freighter = 1")
    assert "at 5 a week; arrives in 1001-Q4" in done(box, "move Fleet to Rim")[0].message  # 200 / 65


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("move Fleet to Prime", "already at Prime"),
        ("move Fleet to Primes", "already at Prime"),
        ("move Fleet to Far", "no starways lead"),
        ("move Fleet to Vaga", "did you mean 'Vega'"),
        ("halt Fleet", "not travelling"),
    ],
)
def test_refusals(order, reason):
    assert reason in refused(charted(), order)


def test_a_force_finishes_its_starway_before_it_turns_back():
    assert done(under_way(), "move Fleet to Vega")[0].message.startswith("Rim → Vega, 170 GL")


def test_a_halted_force_stops_at_the_next_system():
    box = charted("Freighter = 1")
    done(box, "move Fleet to Rim")
    done(box, "halt Fleet")
    assert where(box) == ("Vega", None)


@pytest.mark.parametrize("order", ["send 1 Small Warship to Borealis", "transfer 1 Small Warship to Reserve"])
def test_nothing_leaves_a_force_between_systems(order):
    assert "between systems" in refused(under_way(), order)


def test_a_starway_that_closes_behind_a_force_does_not_stop_it():
    box = under_way()
    rule(box, "starway Vega to Rim closed")
    box.run()
    assert where(box) == ("Rim", None)


def test_a_starway_that_closes_ahead_calls_for_a_new_route():
    box = charted("Freighter = 1")
    done(box, "move Fleet to Rim")
    rule(box, "starway Vega to Rim closed")
    box.run()
    assert any("from Vega to Rim has closed" in message for message in box.warnings())
    assert done(box, "move Fleet to Rim")[0].message.startswith(
        "Vega → Prime → Rim, 385 GL"
    )  # 35 + 100 + 250


def test_a_starway_ahead_is_crossed_at_its_new_length():
    box = charted("Freighter = 1")
    done(box, "move Fleet to Rim")
    rule(box, "starway Vega to Rim 30 GL")
    box.run()  # 35 + 30
    assert where(box) == ("Rim", None)


def test_a_force_that_loses_its_carriers_on_the_way_is_stranded():
    box = charted("'Small Carrier' = 1, Mecha = 1")
    done(box, "move Fleet to Rim")
    rule(box, "lose Aurelia 3 units of Small Carrier")
    box.run()
    assert where(box) == ("Vega", "Rim")
    assert any("short of 20 DP" in message for message in box.warnings())  # 20 x 3 - 40
