import pytest

from tests.after_ether.support import done, fleet, force, game, paid, refused, rule, ruling_refused, stock


def test_a_years_expansion_is_replaced_and_no_stock_changes():
    box = game()
    done(box, "expand trade 10")
    rule(box, "expansion Aurelia trade 4 points for 30 credits")
    assert stock(box, "credits") == 5000 + 500 - 200
    assert done(box, "expand trade 1")[0].price == {"credits": 50 - 30}
    box.run(turns=2)
    assert box.show()["ratings"]["trade"] == 105


def test_a_flat_purchase_is_recorded_and_cleared():
    box = game()
    rule(box, "expansion Aurelia trade 10 points for 0 credits flat")
    assert "flat purchase" in refused(box, "expand trade 1")
    rule(box, "expansion Aurelia trade 0 points for 0 credits")
    assert box.show()["expansion"] == {}


def test_expansion_recorded_between_years_belongs_to_the_new_one():
    box = game(start="1001-Q4")
    box.run()
    rule(box, "expansion Aurelia trade 5 points for 50 credits")
    box.run()
    assert (box.show()["ratings"]["trade"], box.show()["expansion"]["trade"]["points"]) == (100, 5)


def test_projects_start_part_paid():
    box = fleet("")
    rule(box, "project Aurelia 2 Mecha paid 7.5 into Fleet")
    box.run()
    assert paid(box) == [10, 10]
    box.run()
    assert force(box)["batches"] == {"Mecha": 2}


def test_the_most_advanced_project_is_completed():
    box = game()
    rule(box, "project Aurelia 1 Mecha\nproject Aurelia 1 Mecha paid 5\ncomplete Aurelia 1 Mecha")
    assert (paid(box), box.show()["load"]) == ([0], 15)


@pytest.mark.parametrize(
    ("line", "units"),
    [
        ("give Aurelia 1 Mecha into Fleet", 60),
        ("give 1 Mecha to Aurelia in Fleet", 60),
        ("lose Aurelia 1 Mecha", 20),
        ("take 1 Mecha from Aurelia", 20),
        ("lose Aurelia 25 units of Mecha", 15),
        ("lose Aurelia 5 units of Mecha\nlose Aurelia 1 Mecha", 20),  # the damaged batch goes first
        ("lose Aurelia 25 units of Mecha\nrepair Aurelia Fleet", 20),
    ],
)
def test_batches_are_given_lost_and_repaired(line, units):
    box = fleet("Mecha = 2")
    rule(box, line)
    assert force(box)["units"] == {"Mecha": units}


def test_a_trait_reprices_designs_at_once():
    box = fleet("Mecha = 1")
    rule(box, "grant Aurelia Reduced Technology")
    assert box.show()["designs"]["Mecha"]["cost"] == 10
    rule(box, "revoke Aurelia Reduced Technology")
    assert box.show()["designs"]["Mecha"]["cost"] == 15


def test_a_flaw_gained_in_mid_year_reprices_the_years_total():
    box = game()
    done(box, "expand trade 2")
    rule(box, "grant Aurelia Poverty Princess")
    assert done(box, "expand trade 1")[0].price == {"credits": 3 * 10 * 2 - 20}


def test_a_new_aptitude_trait_and_type_can_be_used_at_once():
    box = fleet("Mecha = 1")
    rule(
        box,
        """
        set upgrades.Psionics = { text = "Minds" }
        set aptitudes.psionics = { upgrade = "Psionics" }
        set traits.Slow = { text = "Slow", quarters = 2 }
        set units.Dragon = { kinds = ["air"], batch = 3, multiplier = 2 }
        adjust Aurelia psionics to 2
        grant Aurelia Slow
        give Aurelia 1 Dragon
        """,
    )
    dragon = box.show()["designs"]["Dragon"]
    assert (dragon["cost"], dragon["quarters"], box.show()["load"]) == (34, 4 + 2 + 2, 17 + 34)


def test_a_restored_nation_comes_under_the_settings_made_while_it_was_away():
    box = fleet("Mecha = 2")
    rule(box, "retire Aurelia\nset upkeep.base = 20\nrestore Aurelia")
    assert box.show()["load"] == 40


def test_the_gms_design_may_break_the_rules_but_cannot_then_be_built():
    box = game()
    rule(box, "design Aurelia Relic = Mecha, +5 Armor\ngive Aurelia 1 Relic")
    assert box.show()["load"] == 40
    assert "the limit is 3" in refused(box, "build 1 Relic")


def test_homes_forces_and_casters_are_set():
    box = fleet("Mecha = 1", extra="casters = { Pim = 1 }")
    rule(box, "home Aurelia at Rim\nplace Aurelia fleet at rim")
    rule(box, "caster Aurelia Mira level 2\ncaster Aurelia pim level 0")
    assert (box.show()["home"], force(box)["location"], box.show()["casters"]) == ("Rim", "Rim", {"Mira": 2})


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("expansion Aurelia trade -1 points for 0 credits", "whole number"),
        ("project Aurelia 1 Mecha paid 15", "costs 15 IP"),
        ("project Aurelia 1 Mecha paid -1", "costs 15 IP"),
        ("lose Aurelia 41 units of Mecha", "only 40 units"),
        ("lose Aurelia 3 Mecha", "only 2 batches"),
        ("give Aurelia 1 Mecca", "did you mean 'Mecha'"),
        ("repair Aurelia Fleet", "no damaged batches"),
        ("expend Aurelia Fleet", "no enchantments"),
        ("revoke Aurelia Kingmaker", "does not have"),
        ("grant Borealis Green Fields", "already has"),
        ("grant Aurelia Nothing But Magic\ngrant Aurelia Reduced Technology", "cannot have both"),
        ("caster Aurelia Mira level 4", "up to 3"),
        ("design Aurelia A = Mecha\ndesign Aurelia A = Castle", "type cannot change"),
        ("npc Borealis is small", "a player's nation"),
        ("npc Tarn is immune", "give it a size first"),
        ("starway Prime to prime 5 GL", "two different systems"),
        ("starway Prime to Rim closed", "no starway between"),
    ],
)
def test_refusals(line, reason):
    assert reason in ruling_refused(fleet("Mecha = 2"), line)
