from decimal import Decimal

import pytest

from tests.after_ether.support import priced


def figures(design, *traits, **options):
    data = priced(design, *traits, **options)
    return data["cost"], data["quarters"], data["load"]


@pytest.mark.parametrize(
    ("design", "cost", "quarters", "load"),
    [
        ("Dogfighters", 15, 3, 15),
        ("Dogfighters, +2 Agility, -Armor", 20, 4, 25),  # a downgrade does not lighten the load
        ("Dogfighters, Elite", 15, 4, 15),
        ("Dogfighters, -4 Armor", 1, 1, 15),  # 15 - 20, raised to 1
        ("Small Warship, +Weaponry, +Armor", 50, 5, 25),  # Expensive doubles only the cost
        ("Large Warship", 90, 5, 45),  # 15 x 3 x 2; 3 + 1 + 1
        ("Early Warning Net", 75, 5, 75),  # x5 is one step of 4
        ("Supercapital Ship", 360, 7, 180),  # 15 x 12 x 2; 3 + 1 + 3
        ("Megacapital Ship", 3000, 29, 1500),  # 3 + 1 + 25
        ("Regular Infantry", 15, 3, Decimal("7.5")),
        ("Regular Infantry, +Mechanized", 20, 4, 20),
        ("Battlesuits", 15, 3, 15),
        ("Bunkers", 15, 3, Decimal("3.75")),
        ("Geofront", 375, 10, Decimal("93.75")),  # 3 + 1 + 6; 15 x 25 / 4
        ("Minefield", 15, 3, 0),
        ("Walls, +Armor", 20, 4, 2),  # 10% of 20
    ],
)
def test_cost_time_and_load(design, cost, quarters, load):
    assert figures(design) == (cost, quarters, load)


@pytest.mark.parametrize(
    ("design", "aptitudes", "cost"),
    [
        ("Light Armor", {"weaponry": 2, "magic": 1}, 18),
        ("Light Armor", {"armor": -2}, 13),
        ("Light Armor, without Weaponry", {"weaponry": 2, "armor": 1}, 16),
        ("Air Scout", {"weaponry": 2}, 15),
        ("Dogfighters", {"mobility": 2}, 15),
        ("Castle", {"mobility": 2}, 15),
        ("Small Zeppelin", {"mobility": 2}, 17),
        ("Light Armor", {"carrying": 2}, 15),
        ("Patrol Ships", {"carrying": 2}, 17),
        ("Freighter", {"armor": 2, "shields": 1}, 15),
        ("Freighter, +Armor", {"armor": 2, "shields": 1}, 22),
        ("Dogfighters, +Umbral-Capable", {"shields": 2}, 20),
    ],
)
def test_an_aptitude_applies_only_where_it_can_be_used(design, aptitudes, cost):
    assert priced(design, **aptitudes)["cost"] == cost


@pytest.mark.parametrize(
    ("design", "aptitudes", "cost", "quarters"),
    [
        ("Mecha, -Armor", {"production": 2}, 8, 2),  # 10 - 2 x 1
        ("Mecha", {"production": 2}, 11, 3),  # 15 - 2 x 2, though the first level takes it below 15
        ("Mecha, +3 Armor", {"production": 2, "melee": 9}, 35, 7),  # 39 - 2 x 2
        ("Mecha, +3 Armor", {"production": 2, "melee": 10}, 34, 7),  # 40 - 2 x 3
        ("Mecha", {"production": -1}, 17, 4),
        ("Mecha", {"production": 9}, 1, 1),
        ("Large Warship", {"production": 1}, 78, 5),  # (15 - 2) x 3 x 2
    ],
)
def test_production_has_three_tiers(design, aptitudes, cost, quarters):
    assert figures(design, **aptitudes)[:2] == (cost, quarters)


@pytest.mark.parametrize(
    ("design", "trait", "cost", "quarters"),
    [
        ("Mecha", "Reduced Technology", 10, 3),  # 10 / 5 + 1
        ("Mecha, -Reduced Tech", "Reduced Technology", 10, 3),  # written out, it still counts once
        ("Mecha", "Nothing But Magic", 5, 3),  # 5 / 5 + 2
        ("Mecha", "Inept Military", 15, 2),
        ("Mecha, -2 Armor", "Inept Military", 5, 1),  # 1 - 1, raised to 1
    ],
)
def test_traits_change_cost_and_time(design, trait, cost, quarters):
    assert figures(design, trait)[:2] == (cost, quarters)


def test_a_ruling_can_be_read_the_other_way():
    assert figures("Mecha", armor=-2, settings={"design.negative_aptitudes_count": "false"}) == (15, 3, 15)
    assert figures("Mecha", production=3, settings={"build.after_production": "false"}) == (9, 3, 15)
    assert figures("Mecha, -Armor", settings={"upkeep.per_downgrade": "5"}) == (10, 2, 10)


@pytest.mark.parametrize(
    "text",
    [
        "small warships, +2 armour, -mobility, elite",
        "Elite Small Warship +Armor +Armor -Mobility",
        "Small Warship; Armor +2; Mobility \u22121; Elite",
        "Small-Warship, +Armor x2, -Mobility, Elite",
    ],
)
def test_a_design_is_read_however_it_is_written(text):
    assert priced(text)["design"] == "Small Warship, +2 Armor, -Mobility, Elite"


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("'Freighter, +Cargo'", "Carries, CP 37,500"),
        ("'Gunship, +2 Cargo'", "Carries, CP 40"),
        ("'Heavy Airlift, -Cargo'", "Carries, CP 50"),
        ("'Small Carrier, +Carrying' --aptitude carrying=1", "Carries, DP 66"),  # 40 + 2 x 13
        ("'Small Carrier, -Carrying'", "Carries, DP 20"),
        ("'Small Carrier, 10 DP as cargo'", "Carries, CP 9,000"),  # 4,000 + 10 x 500
        ("'Medium Warship, -Parasite'", "Needs, docking collars 10"),
        ("'Battle Armor, +Compact'", "Needs on a long trip, CP 50"),
        ("'Large Zeppelin, +Mobility'", "Speed, GL a week 24"),  # (10 + 2) x 2
        ("Freighter --trait 'Reduced Technology'", "Speed, GL a week 4"),  # (10 - 2) / 2
        ("Hypercapital-Ship", "Carries, DP no limit"),
        ("Superlifter", "the GM must first set units.Superlifter.dp"),
    ],
)
def test_a_quote_says_what_one_unit_can_do(tw, arguments, line):
    assert line in tw(f"quote {arguments}").text.replace(":", "")


@pytest.mark.parametrize(
    ("arguments", "lost"),
    [
        ("'Heavy Airlift, -Cargo, +Sensors'", "Carries, CP"),
        ("'Medium Warship, -Carrying'", "Carries, DP"),
        ("'Medium Warship' --aptitude carrying=-1", "Carries, DP"),
    ],
)
def test_some_downgrades_take_a_whole_hold(tw, arguments, lost):
    assert lost not in tw(f"quote {arguments}").text
