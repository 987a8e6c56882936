import pytest

from tests.after_ether.support import done, game, priced, refused, rule
from turnwright.common.problems import Refusal


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        ("Mecha, +2 Armor, +2 Melee, -Stealth", "4 upgrades, and the limit is 3"),
        ("Mecha, -Exotic Weaponry", "only an upgrade"),
        ("Small Warship, +Parasite", "only a downgrade"),
        ("Dogfighters, +Mobility", "not for air units"),
        ("Castle, -Mobility", "cannot take Mobility"),
        ("Small Zeppelin, +Speed", "only for air units and mecha"),
        ("Light Armor, +General Performance", "only for air units and mecha"),
        ("Mecha, +Ordinance", "only for air units"),
        ("Light Armor, +Mechanized", "only for infantry"),
        ("Light Armor, +Cargo", "types with a cargo figure"),
        ("Freighter, +Carrying", "types with a carrying figure"),
        ("Supergun, -Anti-Air", "no Anti-Air Weapons to downgrade"),
        ("Fast Bombers, -Anti-Air", "no Anti-Air Weapons to downgrade"),
        ("Freighter, -Weaponry", "no Weaponry to downgrade"),
        ("Freighter, -Weapon Range", "no Weapon Range to downgrade"),
        ("Medium Warship, -3 Cargo", "no Cargo left after 2 downgrades"),
        ("Light Airlift, +ECM, -2 Cargo", "no Cargo left after 1 downgrade"),
        ("Medium Warship, -2 Carrying", "no Carrying Capacity left after 1 downgrade"),
        ("Medium Carrier, -3 Carrying", "no Carrying Capacity left after 2 downgrades"),
        ("Medium Warship, -2 Anti-Air", "no Anti-Air Weapons left after 1 downgrade"),
        ("Medium Warship, -2 Parasite", "no Parasite left after 1 downgrade"),
        ("Gunship, -Cargo", "no Cargo to downgrade"),
        ("Small Warship, +Bathysphere", "2 or more"),
        ("Mecha, +General Combat, +Armor", "does not stack with Armor"),
        ("Mecha, +General Electronics, +ECM", "does not stack with ECM"),
        ("Mecha, +General Performance, +Stealth", "does not stack with Stealth"),
        ("Mecha, +Umbral, -Shields", "no Shields"),
        ("Small Warship, 1 docking collar", "trades 5 DP for collars and cargo, but has only 2"),
        ("Mecha, +Armor, -Armor", "both an upgrade and a downgrade"),
        ("Mecha, +Armer", "did you mean 'Armor'"),
        ("Mecha, Armor", "is no part of a design"),
    ],
)
def test_an_illegal_design_is_refused_with_its_reason(design, reason):
    with pytest.raises(Refusal, match=reason):
        priced(design)


@pytest.mark.parametrize(
    ("design", "cost"),
    [
        ("Mobile Gun Fort, -Anti-Air", 10),
        ("Mecha, -Anti-Air", 10),
        ("Battlesuits, +Mechanized", 20),
        ("Small Zeppelin, +Mobility", 20),
        ("Patrol Ships, +2 Bathysphere", 25),
        ("Patrol Ships, +General Combat, +Melee", 25),  # a ship's general improvement leaves out Melee
        ("Mecha, +General Combat, -Armor", 15),
    ],
)
def test_a_design_at_the_edge_of_a_rule_is_legal(design, cost):
    assert priced(design)["cost"] == cost


@pytest.mark.parametrize(
    ("design", "aptitude", "reason"),
    [
        ("Mecha, +Exotic Weaponry", "exotic_weaponry", "bars the Exotic Weaponry upgrade"),
        ("Merchant Carrier", "carrying", "cannot build carriers"),
        ("Mecha, without Armor", "armor", "cannot do without a negative aptitude"),
    ],
)
def test_a_negative_aptitude_bars_some_designs(design, aptitude, reason):
    with pytest.raises(Refusal, match=reason):
        priced(design, **{aptitude: -1})


@pytest.mark.parametrize(
    ("traits", "most"),
    [(["Bleeding Edge"], 4), (["Boutique Engineers"], 6), (["Bleeding Edge", "Boutique Engineers"], 7)],
)
def test_traits_raise_the_limit(traits, most):
    """Boutique Engineers count net of the one downgrade: 3 + 2 + 1."""
    assert priced(f"Mecha, +{most} Armor, -Melee", *traits)["cost"] == 10 + 5 * most
    with pytest.raises(Refusal, match="the limit is"):
        priced(f"Mecha, +{most + 1} Armor, -Melee", *traits)


def test_boutique_engineers_build_a_fine_design_one_batch_at_a_time():
    box = game('traits = ["Boutique Engineers"]\ndesigns = { Fine = "Mecha, +2 Armor" }')
    assert "one batch at a time" in refused(box, "build 2 Fine")
    assert "one batch at a time" in refused(box, "build 1 Fine\nbuild 1 Fine")
    assert "one batch at a time" in refused(box, "design Twin: Mecha, +2 Armor\nbuild 1 Twin")
    done(box, "design Plain: Mecha, +2 Armor, -Melee\nbuild 3 Plain")


def test_a_design_that_has_become_illegal_cannot_be_built():
    box = game('traits = ["Bleeding Edge"]\ndesigns = { Fine = "Mecha, +4 Armor" }')
    rule(box, "revoke Aurelia Bleeding Edge")
    assert "the limit is 3" in refused(box, "build 1 Fine")


def test_a_design_may_be_redrawn_until_it_is_in_use():
    box = game()
    orders = "design A: Mecha\ndesign a: Mecha, +Armor\nbuild 1 A\ndesign A: Mecha, +Melee"
    assert "A is in use as Mecha, +Armor" in refused(box, orders)


@pytest.mark.parametrize(("name", "reason"), [("Mecha", "plain design"), ("Ether", "is a stock")])
def test_a_design_cannot_take_a_name_that_means_something_else(name, reason):
    assert reason in refused(game(), f"design {name}: Mecha, +Armor")
