import pytest

from tests.after_ether.support import done, fleet, force, refused, rule

DESIGNS = """
Tug = "Medium Carrier, 15 collars"
Raft = "Small Warship, -Parasite"
Ranger = "Patrol Ships, +Endurance"
Paras = "Light Armor, +Airmobile"
""".strip().replace("\n", ", ")


def trip(batches, length=None, **settings):
    box = fleet(batches, DESIGNS, settings=settings)
    if length:
        rule(box, f"starway Prime to Rim {length} GL")
    return box


@pytest.mark.parametrize(
    ("batches", "length", "short"),
    [
        ("Dogfighters = 1, 'Small Carrier' = 1", None, None),
        ("Dogfighters = 4, 'Small Carrier' = 1", None, "40 DP"),  # 200 - 4 x 40
        ("Dogfighters = 1", 1, None),
        ("Dogfighters = 1", 2, "50 DP"),
        ("Gunship = 1", 1, "100 DP"),
        ("'Crack Infantry' = 1, 'Small Warship' = 1", None, "19,200 CP"),  # 1,000 x 20 - 4 x 200
        ("'Crack Infantry' = 1, 'Small Warship' = 1", 10, "19,200 CP"),  # a whole week
        ("'Crack Infantry' = 1, 'Small Warship' = 1", 9, "4,200 CP"),
        ("'Crack Infantry' = 1, 'Small Warship' = 1", 1, "200 CP"),
        ("Battlesuits = 1, 'Small Warship' = 1", 10, "1,200 CP"),
        ("Battlesuits = 1, 'Small Warship' = 1", 11, "4,200 CP"),
        ("'Light Armor' = 1, 'Light Airlift' = 10", 5, "12,500 CP"),  # 250 x 100 - 500 x 25
        ("Paras = 1, 'Light Airlift' = 10", 5, None),
        ("'Light Armor' = 1, 'Heavy Airlift' = 13", 5, None),  # 250 x 50 in 130 x 100
        ("'Patrol Ships' = 1", None, "15 docking collars"),
        ("Ranger = 1", None, None),
        ("'Patrol Ships' = 1, Tug = 1", None, None),
        ("Raft = 2, Tug = 1", None, "9 docking collars"),  # 8 x 3 - 15
        ("'Super Gunship' = 6, Tug = 1", None, "25 DP"),  # five on collars; 50 - (100 - 75)
        ("'Levy Infantry' = 99, Mecha = 99, 'Hypercapital Ship' = 1", None, None),
    ],
)
def test_what_cannot_travel_must_be_carried(batches, length, short):
    box = trip(batches, length)
    if short:
        assert f"short of {short} to carry" in refused(box, "move Fleet to Rim")
    else:
        done(box, "move Fleet to Rim")
    assert force(box)["location"] == ("Prime" if short else "Rim")


@pytest.mark.parametrize(
    ("batches", "reason"),
    [
        ("", "no batches"),
        ("Castle = 1, Freighter = 1", "Castle cannot be moved"),
        ("Megacannon = 1, Freighter = 1", "nor be carried"),
    ],
)
def test_some_things_stay_where_they_are(batches, reason):
    assert reason in refused(trip(batches), "move Fleet to Rim")


def test_a_figure_that_the_source_lacks_waits_for_the_gm():
    box = trip("Superlifter = 1, 'Small Carrier' = 1")
    assert "must first set units.Superlifter.dp" in refused(box, "move Fleet to Rim")
    rule(box, "set units.Superlifter.dp = 160")
    done(box, "move Fleet to Rim")


def test_a_game_with_no_map_may_do_without_lift():
    box = trip("Mecha = 1", lift__without_map="false")
    done(box, "move Fleet to Rim")
    assert force(box)["location"] == "Rim"


def test_towing_slows_a_ship():
    assert "at 7.5 a week" in done(trip("Raft = 1, Tug = 1", 10), "move Fleet to Rim")[0].message
