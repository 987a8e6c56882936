"""How batches become mobs."""

import math
import tomllib

from tests.after_ether.support import sheet
from tests.campaign.war.support import AURELIA, BOREALIS, CYGNUS, at_war, rule
from turnwright.systems.after_ether import SYSTEM


def battle_file(tw, options="Prime"):
    return tomllib.loads(tw.json(f"battle engage g {options} --print")["battle_file"])


def test_upgrades_aptitudes_enchantments_and_damage(tw):
    at_war(tw)("submit g Aurelia -", "enchant 1 Lancer with sensors\nstance Fleet hold")
    tw("run g")
    rule(tw, "lose Aurelia 1 unit of Lancer")
    file = battle_file(tw)
    figures = [
        [file["units"][f"Small Warship {n}"][key] for key in ("power", "damage_bonus", "armor_bonus")]
        for n in (1, 2)
    ]
    # Weaponry adds 2 damage and Sensors 0.4; Armor adds 2 armour and Shields 0.4. The design costs 26 IP of
    # base to 15, its aptitude makes that 17/16 as good, and its bulk follows its upgrades.
    whole = 30 * 26 / 15 * 17 / 16 * 0.905 * 0.87 * 0.945**0.4
    enchanted = whole * 19 / 17 * 0.95**0.4
    assert figures == [[math.ceil(enchanted * 3 / 4), 2, 2], [math.ceil(whole), 2, 2]]
    assert file["sides"] == {"Aurelia": {"stance": "hold"}, "Borealis": {"stance": "attack"}}


def test_every_unit_type_can_fight(tw):
    types = tomllib.loads(SYSTEM.rulebook())["units"]
    at_war(tw)
    rule(tw, "\n".join(f"give Aurelia 1 batch of {name} into Fleet" for name in types))
    units = battle_file(tw)["units"]
    assert len(units) == len(types) + 2 + 3
    assert len({tuple(unit["at"]) for unit in units.values()}) == len(units)
    tw("battle engage g Prime")


def test_a_type_of_the_gms_own_needs_a_ruling(tw):
    at_war(tw)
    rule(tw, 'set units.Kraken = { kinds = ["ship"], batch = 1 }\ngive Aurelia 1 Kraken into Fleet')
    assert "set battle.mobs.Kraken = " in tw("battle engage g Prime", status=1).text
    rule(tw, 'set battle.mobs.Kraken = { type = "Submarine", power = 10 }')
    assert battle_file(tw)["units"]["Kraken 1"]["type"] == "Submarine"


def test_who_takes_part_and_on_which_side(tw):
    at_war(tw, AURELIA, BOREALIS, CYGNUS)
    rule(tw, "relation Cygnus to Borealis is alliance")
    assert list(battle_file(tw)["sides"]) == ["Aurelia", "Borealis"]
    named = "--force Aurelia Fleet --force Borealis Pickets --force Cygnus Guard"
    assert list(battle_file(tw, named)["sides"]) == ["Aurelia", "Borealis and Cygnus"]
    rule(tw, "relation Cygnus to Aurelia is war\nrelation Cygnus to Borealis is peace")
    assert list(battle_file(tw)["sides"]) == ["Aurelia", "Borealis and Cygnus"]
    rule(tw, "relation Cygnus to Borealis is war")
    assert list(battle_file(tw)["sides"]) == ["Aurelia", "Borealis", "Cygnus"]


def test_each_batch_has_an_officer(tw):
    host = 'forces.Host.batches = { "Patrol Ships" = 2, "Large Warship" = 1 }'
    rule(at_war(tw, AURELIA, sheet(host, "Borealis")), "set battle.per_multiplier = 3")
    officers = battle_file(tw)["officers"]
    assert [(officer["side"][0], officer["leadership"]) for officer in officers.values()] == [
        ("A", 6),
        ("A", 6),
        ("B", 6 + 2 * 3),  # a cost multiplier of 3
        ("B", 6),
        ("B", 6),
    ]


def test_equal_forces_have_equal_chances_whatever_their_names(tw):
    host = 'forces.Host.batches = { "Medium Warship" = 1 }'
    tw.start(sheet(host, "Aurelia"), sheet(host, "Borealis"))
    sides = tw.json("odds g --force Aurelia Host --force Borealis Host --trials 190 --seed a")["sides"]
    assert abs(sides["Aurelia"]["wins"] - sides["Borealis"]["wins"]) < 3 * sides["Aurelia"]["margin"]


def test_refusals(tw):
    tw.start(AURELIA, BOREALIS)
    pair = "--force Aurelia Fleet --force Borealis Pickets"
    assert "no forces at Prime are at war" in tw("battle engage g Prime", status=1).text
    assert "no two of these forces are at war" in tw(f"battle engage g {pair}", status=1).text
    assert "did you mean 'Prime'" in tw("battle engage g Prim", status=1).text
    rule(tw, "relation Aurelia to Borealis is war\ngive Aurelia 196 batches of Lancer into Fleet")
    assert "201 units in battle, and a battle takes at most 200" in tw("battle engage g Prime", status=1).text
    rule(tw, "place Aurelia Fleet at Elsewhere")
    assert "Pickets is at Prime, and not at Elsewhere" in tw(f"battle engage g {pair}", status=1).text
