import tomllib

import pytest

from tests.after_ether.support import done, refused, rule, stock
from tests.lords_of_ether.support import faults, game, nation, sound, transtellar

DESIGNS = {"Line": "4 PP", "Tanks": "Vehicles, 6 PP, draft 2,000"}


def test_a_batch_takes_a_month_for_each_pp_and_draws_on_the_draft_at_once():
    box = game(nation(designs=DESIGNS))
    done(box, "build 3 batches of Tanks")
    assert box.show()["drafted"] == 6000
    box.run(turns=4)
    assert box.show()["batches"] == {}
    box.run()
    assert box.show()["batches"] == {"Tanks": 3}


def test_a_martial_society_raises_only_infantry_in_half_the_time():
    box = game(nation(designs=DESIGNS, advantages=["Martial Society"]))
    done(box, "build 1 batch of Line\nbuild 1 batch of Tanks")
    assert [project["turns"] for project in box.show()["projects"]] == [2, 6]


@pytest.mark.parametrize(
    ("design", "months"),
    [("Special Forces, 10 PP", 5), ("Security, 10 PP", 10), ("40 PP", 20), ("60 PP", 24)],
)
def test_a_martial_society_takes_no_less_than_half_the_price_in_months_and_never_longer(design, months):
    box = game(nation(designs={"New": design}, advantages=["Martial Society"]))
    done(box, "build 1 batch of New")
    assert [project["turns"] for project in box.show()["projects"]] == [months]


def test_initial_production_has_one_month_s_creatures_and_no_more():
    keys = {"advantages": ["Magical Wildlife"], "designs": DESIGNS | {"Wolves": "5 PP, 20 units, creature"}}
    full = sound(nation(initial_production={"Tanks": 30, "Wolves": 3}, **keys))
    assert full["initial_production"] == 140 + 40 + 15
    assert "creatures has 15 left" in faults(nation(initial_production={"Wolves": 4}, **keys))
    assert "production has 180 left" in faults(nation(initial_production={"Tanks": 31}, **keys))


def test_initial_production_starts_half_done():
    box = game(nation(designs=DESIGNS, initial_production={"Tanks": 20}))
    assert "initial production has 0 left" in refused(box, "begin 15 batches of Line\nbegin 1 batch of Line")
    box.run(turns=2)
    assert box.show()["batches"] == {"Line": 15, "Tanks": 20}


def test_the_starting_military_can_be_fielded_later_but_only_at_home():
    box = game(nation(designs=DESIGNS, military=10, forces={"Raid": {"location": "Far"}}))
    assert "one of your areas" in refused(box, "field 1 batch of Line into Raid")
    assert "has 2 left" in refused(box, "field 2 batches of Line\nfield 1 batch of Line")


def test_the_draft_pool_runs_out_but_robots_need_none():
    box = game(transtellar(designs=DESIGNS | {"Drones": "4 PP, automated"}))
    orders = "build 10 batches of Line\nbuild 50 batches of Drones\nbuild 1 batch of Tanks"
    assert "needs 2,000 people, and the draft pool has 0 left" in refused(box, orders)
    done(box, "cancel 1 batch of Line\nbuild 5 batches of Tanks")


@pytest.mark.parametrize(
    ("flaws", "design", "why"),
    [
        (["Fourth Law"], "4 PP, automated", "Fourth Law"),
        (["Nuke Free Zone"], "WMD, 9 PP", "Nuke Free Zone"),
        (["Magical Intolerance"], "Mages, 9 PP", "no mages"),
        (
            ["Magical Prohibition (Spellcasting)", "Magical Prohibition (Enchanting)"],
            "Mages, 9 PP",
            "no mages",
        ),
        ([], "4 PP, clones", "400 points of biology"),
        ([], "4 PP, elite", "Elite Armed Forces"),
        ([], "4 PP, creature", "Magical Wildlife"),
        ([], "4 PP, draft 0", "has no draft"),
        ([], "4 PP, 200,000 units, draft 1", "at least 200,000 people, not 1"),
        ([], "Special Forces, 4 PP, 5,000 units, draft 1,000", "at least 5,000 people"),
        ([], "Vehicles, 4 PP, draft 25", "at least 1,000 people"),
        ([], "Vehicles", "needs a price"),
        ([], "Vehicels, 4 PP", "did you mean 'Vehicles'"),
    ],
)
def test_a_design_that_cannot_be_had(flaws, design, why):
    assert why in refused(game(nation(disadvantages=flaws)), f"design New: {design}")


@pytest.mark.parametrize(
    ("design", "draft"), [("9 PP, 1 unit", 1000), ("Agents, 2 PP, 50,000 units", 50_000)]
)
def test_a_draft_that_is_not_stated_is_never_below_the_least(design, draft):
    box = game(nation(designs={"New": design}))
    done(box, "build 1 batch of New")
    assert box.show()["drafted"] == draft


def test_an_elite_arm_starts_elite_and_has_a_yearly_quota():
    keys = {
        "military": 20,
        "forces": {"Army": {"batches": {"Line": 2}}},
        "advantages": ["Elite Armed Forces"],
    }
    box = game(nation(designs=DESIGNS, **keys), start="1000-12")
    assert box.show()["batches"] == {"Elite Line": 2}
    rule(box, "give Aurelia 3 batches of Tanks")
    orders = "build 18 batches of Elite Line\npromote 2 batches of Tanks\npromote 1 batch of Tanks"
    assert "only 0 of this year's 20" in refused(box, orders)
    done(box, "promote 1 batch of Tanks")
    assert box.show()["batches"] == {"Elite Line": 2, "Elite Tanks": 3}


def test_creatures_come_monthly_and_do_not_wait():
    box = game(nation(advantages=["Magical Wildlife"], designs={"Wolves": "5 PP, 20 units, creature"}))
    done(box, "summon 6 batches of Wolves")  # the sheet's month, and the first
    box.run()
    assert "has 0 left" in refused(box, "summon 3 batches of Wolves\nsummon 1 batch of Wolves")
    assert "at least 5 to a batch" in refused(box, "design Dragon: 9 PP, 1 unit, creature")
    assert "write `summon`" in refused(box, "build 1 batch of Wolves")
    assert box.show()["drafted"] == 0


def test_mercenaries_are_rolled_for_each_year_and_keep():
    sheet = transtellar(advantages=["Mercenaries"], designs={"Lances": "2 PP, mercenary"})
    box = game(sheet, start="1000-10", mercenaries__dice=5, mercenaries__sides=1)
    box.run()
    assert "has 1 left" in refused(box, "hire 2 batches of Lances\nhire 1 batch of Lances")
    box.run()
    assert box.show()["allowance"]["mercenaries"] == 6


def test_mages_are_bought_with_rp():
    box = game(nation(designs={"Adepts": "Mages, 8 PP"}))
    rule(box, "give Aurelia 20 research")
    done(box, "train 2 batches of Adepts")
    assert (stock(box, "research"), box.show()["batches"]) == (4, {"Adepts": 2})


def test_a_force_moves_in_a_month_unless_it_holds_a_fortification():
    forces = {"Army": {"batches": {"Line": 1, "Wall": 1}}}
    box = game(nation(military=20, designs=DESIGNS | {"Wall": "Fortification, 5 PP"}, forces=forces))
    assert "Wall cannot be moved" in refused(box, "move Army to Far")
    done(box, "transfer 1 batch of Wall to Reserve\nmove Army to Far")
    assert box.show()["forces"]["Army"]["location"] == "Far"


def test_in_battle_a_batch_has_power_by_its_price_and_its_arm_s_quality(tw):
    keys = {"military": 30, "designs": {"Tanks": "Vehicles, 10 PP"}, "home": "Anvil"}
    keys["forces"] = {"Army": {"batches": {"Tanks": 1}}}
    tw("new g --rules lords-of-ether")
    tw("join g -", nation(advantages=["Elite Armed Forces"], **keys))
    tw("join g -", nation("Borealis", disadvantages=["Incompetent Armed Forces"], **keys))
    tw("gm g -", "because: war\nrelation Aurelia to Borealis is war\nlose Borealis 5 units of Tanks")
    units = tomllib.loads(tw.json("battle engage g Anvil --print")["battle_file"])["units"].values()
    assert [(unit["power"], unit["damage_bonus"]) for unit in units] == [(30, 2), (24, -2)]


def test_every_unit_type_can_take_the_field(tw):
    kinds = [
        key
        for key in tw.json("rules lords-of-ether")["settings"]
        if key.startswith("units.") and "arm" in key
    ]
    designs = {f"D{n}": f"{key.split('.')[1].strip(chr(34))}, 5 PP" for n, key in enumerate(kinds)}
    keys = {
        "military": 99,
        "designs": designs,
        "home": "Anvil",
        "forces": {"All": {"batches": dict.fromkeys(designs, 1)}},
    }
    tw("new g --rules lords-of-ether")
    for name in ("Aurelia", "Borealis"):
        tw("join g -", nation(name, **keys))
    tw("gm g -", "relation Aurelia to Borealis is war: a test")
    tw("battle engage g Anvil --name b")
    assert len(tw.json("battle show b")["units"]) == 2 * len(designs) == 26
