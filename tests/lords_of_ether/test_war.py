"""How designs fight, and how a game under way comes by the corrected rulings."""

import re
import tomllib
from functools import partial

import pytest

from benchmarks.arena import Match
from benchmarks.leagues.lords_of_ether import LEAGUE
from tests.lords_of_ether.support import nation
from turnwright.systems.lords_of_ether import SYSTEM
from turnwright.systems.lords_of_ether.errata import ERRATA
from turnwright.systems.lords_of_ether.rulebook import MAGIC, TECHNOLOGY


def armed(name, design, **keys):
    forces = {"Army": {"batches": {"New": 1}}}
    return nation(name, military=30, designs={"New": design}, home="Anvil", forces=forces, **keys)


def mob(tw, design, rules="lords-of-ether", **keys):
    """Aurelia's one batch, as it would take the field."""
    tw(["new", "g", "--rules", rules])
    tw("join g -", armed("Aurelia", design, **keys))
    tw("join g -", armed("Borealis", "Warship, 10 PP"))
    tw("gm g -", "relation Aurelia to Borealis is war: a test")
    units = tomllib.loads(tw.json("battle engage g Anvil --print")["battle_file"])["units"]
    return next(unit for unit in units.values() if unit["side"] == "Aurelia")


def test_ten_small_batches_are_a_match_for_one_large():
    assert 0.25 <= Match(LEAGUE, {"Vehicles, 1 PP": 10}, {"Vehicles, 10 PP": 1}).fought(24).share <= 0.75


@pytest.mark.parametrize(
    ("design", "keys", "firepower"),
    [
        ("Vehicles", {}, 100),
        ("Vehicles", {"advancement": dict.fromkeys(TECHNOLOGY, 300)}, 100 + 2 * 25),
        ("Vehicles", {"advancement": {"physics": 300, "destruction": 500}}, 100 + 4 * 25 // 5),
        ("Vehicles", {"ineptitudes": ["physics", "mental"]}, 100 - 25 // 5),
        ("Mages", {"advancement": dict.fromkeys(TECHNOLOGY, 300)}, 100),
        ("Mages", {"advancement": dict.fromkeys(MAGIC, 200)}, 100 + 25),
    ],
)
def test_firepower_goes_by_the_mean_level_of_technology_or_magic(tw, design, keys, firepower):
    assert mob(tw, f"{design}, 5 PP", **keys)["firepower"] == firepower


@pytest.mark.parametrize(("biology", "bonus"), [(499, -2), (500, 0)])
def test_clones_are_flawed_below_biology_5(tw, biology, bonus):
    unit = mob(tw, "5 PP, clones", advancement={"biology": biology, "psychology": 400})
    assert (unit["damage_bonus"], unit["armor_bonus"]) == (bonus, bonus)


@pytest.mark.parametrize(("kind", "limit"), [("Freighter", "unarmed"), ("Fortification", "immobile")])
def test_a_type_keeps_its_limits_in_battle(tw, kind, limit):
    assert mob(tw, f"{kind}, 5 PP")[limit]


def test_a_lone_ship_keeps_its_damage_until_it_is_repaired(tw):
    def power():
        units = tomllib.loads(tw.json("battle engage g Anvil --print")["battle_file"])["units"]
        return units["Warship 1"]["power"]

    assert mob(tw, "Warship, 10 PP")["power"] == 30
    tw("battle engage g Anvil --name b")
    tw("gm b -", "because: told\nadjust Warship 1 power to 15\nend in a draw")
    tw("battle settle g b")
    assert power() == 15
    tw("gm g -", "repair Aurelia Army: the yards")
    assert power() == 30


def old_rulebook():
    """Today's rulebook, with the rulings of 0.1.0."""
    tables = partial(re.split, r"(?m)^(?=\[)")
    old = tables(ERRATA.superseded.read_text("utf-8"))[1:]
    gone = [table.partition("\n")[0] for table in old] + ["[battle.roles]"]
    new = "battle_roles battle_quality plenty least_draft measuring_growth counting_geodes both_undiplomatic"
    gone += [f"[rule.{name}]" for name in new.split()]
    kept = [table for table in tables(SYSTEM.rulebook()) if table.partition("\n")[0] not in gone]
    return "".join([*kept, *old]).replace("revision = 1", "")


def test_a_game_under_way_gets_the_corrected_rulings_and_keeps_its_gm_s(tw):
    rules = tw.write("old.toml", old_rulebook().replace("members = 12,", "members = 13,"))
    unit = mob(tw, "5 PP, 200,000 units, draft 1", rules)
    assert (unit["power"], unit["firepower"]) == (20, 100)
    tw("run g")
    assert "Some rulings have been corrected" in tw("bulletin g").text
    assert tw.json("show g Aurelia")["drafted"] == 200_000
    book = tw.json("rules g --game")
    assert [book["settings"][f"construction.prices.{key}"] for key in ("wealth", "members")] == [120, 13]
    assert {book["rules"][name]["origin"] for name in ("measuring_growth", "both_undiplomatic")} == {"ruling"}
    assert "before unrest" not in book["rules"]["growth"]["text"]
    tw("verify g")


def test_a_check_gives_the_corrected_price_that_the_turn_will_charge(tw):
    tw(["new", "g", "--rules", tw.write("old.toml", old_rulebook())])
    tw("join g -", nation("Aurelia"))
    (checked,) = tw.json("submit g Aurelia -", "expand wealth 1")["orders"]
    assert checked["price"] == {"wealth": 120}  # and not the old 24
    tw("run g")
    (judged,) = tw.json("log g --kind order_judged")["events"]
    assert judged["event"]["verdict"]["price"] == checked["price"]
