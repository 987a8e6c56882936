"""A design of After Ether fights as its source describes it."""

import tomllib

import pytest

from tests.after_ether.support import fleet, sheet
from tests.campaign.war.support import at_war, force, rule
from turnwright.campaign.war.meetings import presences
from turnwright.campaign.war.warfare import Contingent
from turnwright.systems.after_ether import SYSTEM
from turnwright.systems.after_ether.errata import ERRATA


def troop(design, extra=""):
    context = fleet("It = 1", f'It = "{design}"', extra).game.context
    return SYSTEM.tools.warfare.muster([Contingent("A", *presences(context["Aurelia"]))], context).troops[0]


@pytest.mark.parametrize(
    ("design", "kinds"),
    [
        ("Battle Armor", "ground ship"),
        ("Battle Armor, +Multirole", "ground air ship"),
        ("Self Propelled Gun, +Anti-Air", "air"),
        ("Self Propelled Gun, +Multirole", "ground air ship"),
        ("Fast Bombers", "ground ship"),
        ("Heavy Bombers", "ground air ship"),
        ("Large Warship", "ground air ship"),
        ("Large Warship, -Anti-Air", "ground ship"),
        ("Large Warship, +Anti-Umbral Weapons", "ground air ship umbral"),
        ("Strikers, +Anti-Umbral Weapons", "ground air ship"),
        ("Strikers, +Anti-Umbral Weapons, +Anti-Umbral Sensors", "ground air ship umbral"),
        ("Light Airlift", ""),
        ("Light Airlift, +Weaponry", "ground air ship"),
    ],
)
def test_what_it_can_hit(design, kinds):
    make = troop(design).make
    assert (set(make.targets or ()), make.unarmed) == (set(kinds.split()), not kinds)


def test_how_it_moves():
    assert [troop(name).make.immobile for name in ("Bunkers", "Minefield", "Mecha")] == [True, True, False]
    assert troop("Regular Infantry, +Mechanized").make.speed > 2 * troop("Regular Infantry").make.speed


def test_an_upgrade_is_worth_two_to_three_aptitude_levels():
    two, three = (troop("Large Warship", f"aptitudes = {{ weaponry = {n} }}").power for n in (2, 3))
    assert two < troop("Large Warship, +Weaponry").power < three


def test_a_downgrade_costs_as_much_power_as_it_saves():
    assert [troop(f"Medium Warship{less}").power for less in ("", ", -Cargo", ", -2 Cargo")] == [30, 20, 10]


def test_a_lone_ship_keeps_its_damage_until_it_is_repaired(tw):
    at_war(
        tw,
        *(sheet('forces.Fleet.batches = { "Large Warship" = 1 }', name) for name in ("Aurelia", "Borealis")),
    )
    for name, power in (("first", 45), ("second", 9)):
        tw(f"battle engage g Prime --name {name}")
        tw(f"gm {name} -", f"adjust Large Warship 1 power to {power}: a test\nend in a draw: a test")
        tw(f"battle settle g {name}")
    # Half of 90 went in the first, so that it began the second with 45, and came out with a tenth of 90.
    assert (force(tw)["units"], list(force(tw)["damage"].values())) == ({"Large Warship": 1}, [90])
    assert "81 ip" in tw("submit g Aurelia -", "repair 1 Large Warship").text.lower()
    assert "from 0 to 99" in rule(tw, "damage Aurelia Large Warship at 100 percent", status=1).text
    tw("run g --turns 5")
    assert force(tw)["damage"] == {}


def test_damage_goes_with_a_ship_that_is_sent():
    box = fleet('"Large Warship" = 1')
    box.gm("damage Aurelia Large Warship at 40 percent: a test")
    box.run("send 1 Large Warship to Borealis")
    assert [n for each in box.show("Borealis")["forces"].values() for n in each["damage"].values()] == [40]


def old_rulebook():
    """Today's rulebook, with the battle rulings of 0.1.0."""
    today = SYSTEM.rulebook()
    return today[: today.index("[battle]\n")].replace("revision = 1", "") + ERRATA.superseded.read_text(
        "utf-8"
    )


def test_a_game_under_way_gets_the_corrected_rulings_and_keeps_its_gms(tw):
    edited = old_rulebook().replace(
        '"Battle Armor" = { type = "Tank", power = 15', '"Battle Armor" = { type = "Tank", power = 77'
    )
    tw(["new", "g", "--rules", tw.write("old.toml", edited), "--set", "battle.mobs.Bunkers.power=33"])
    for name, kind in (("Aurelia", '"Battle Armor" = 1, "Large Warship"'), ("Borealis", "Bunkers")):
        tw("join g -", sheet(f"forces.Host.batches = {{ {kind} = 1 }}", name))
    rule(tw, "relation Aurelia to Borealis is war")
    units = tomllib.loads(tw.json("battle engage g Prime --print")["battle_file"])["units"]
    assert {name: unit["power"] for name, unit in units.items()} == {
        "Battle Armor 1": 77,
        "Large Warship 1": 90,
        "Bunkers 1": 33,
    }
    assert units["Bunkers 1"]["immobile"]
    tw("battle engage g Prime")
    tw("run g")
    for page in ("bulletin g", "report g Aurelia"):
        told = " ".join(tw(page).text.split())
        assert told.count("Some rulings have been corrected") == 1
        assert 'stand: battle.mobs."Battle Armor".power, battle.mobs.Bunkers.power.' in told
    assert tw.json("rules g --game")["rules"]["battle_limits"]["origin"] == "ruling"
    tw("verify g")
    tw("replay g")
