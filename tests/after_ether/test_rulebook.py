import ast
import tomllib
from pathlib import Path

import pytest

from tests.after_ether.support import game, priced, ruling_refused
from turnwright.projections.settings import overlaps, settings_in
from turnwright.systems import after_ether

BOOK = tomllib.loads(after_ether.SYSTEM.rulebook())
SETTINGS = [key for key, _ in settings_in(BOOK)]
CLAIMED = [key for rule in BOOK["rule"].values() for key in rule.get("settings", ())]


def rules_named_by_steps():
    for path in Path(after_ether.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Step":
                yield from (each.value for each in node.args[:1] if isinstance(each, ast.Constant))


def test_every_setting_belongs_to_a_rule():
    assert [key for key in SETTINGS if not any(overlaps(key, claim) for claim in CLAIMED)] == []


def test_every_setting_that_a_rule_names_exists():
    assert [claim for claim in CLAIMED if not any(overlaps(key, claim) for key in SETTINGS)] == []


def test_every_step_names_a_rule():
    box = game(start="1001-Q4")
    box.run("build 1 Large Warship")  # the steps of growth and of multipliers work out their rules' names
    named = {*rules_named_by_steps(), *(step.rule for event in box.events for step in event.working)}
    assert {"thresholds", "population", "economy", "units"} <= named <= BOOK["rule"].keys()


@pytest.mark.parametrize(
    "key",
    [
        "economy.growth",
        "speed.base",
        "speed.towing",
        "meta.least",
        "design.least_cost",
        "build.after_production",
        "refit.multiplied",
        "upkeep.per_downgrade",
        "expansion.flaws_raise_ip",
    ],
)
def test_what_the_source_does_not_give_is_marked_as_a_ruling(key):
    owners = [
        rule for rule in BOOK["rule"].values() if any(overlaps(key, k) for k in rule.get("settings", ()))
    ]
    assert {rule["origin"] for rule in owners} == {"ruling"}


@pytest.mark.parametrize("name", BOOK["units"])
def test_a_types_plain_design_is_fifteen_ip_before_its_multipliers(name):
    unit = BOOK["units"][name]
    expensive = 2 if "Expensive" in unit.get("tags", ()) else 1
    assert priced(name)["cost"] == 15 * unit.get("multiplier", 1) * expensive


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ("expansion.thresholds = [0.2, 0.1, 0.3]", "rising order"),
        ("expansion.multipliers = [1, 2]", "one for each multiplier"),
        ("production.tiers = [40, 15]", "rising order"),
        ("tempo.battle.usual = 9", "between the least and the most"),
        ('aptitudes.luck = { upgrade = "Luck" }', "there is no 'Luck'"),
        ('aptitudes.production = { upgrade = "Armor" }', "apart from the others"),
        ("units.Mecha.batch = 0", "units.Mecha.batch"),
    ],
)
def test_an_unsound_setting_is_refused(setting, reason):
    assert reason in ruling_refused(game(), f"set {setting}")


def test_a_copy_of_the_rulebook_can_be_changed_and_played(tw):
    tw.write("mine.toml", tw("rules after-ether --toml").out.replace("base_cost = 15", "base_cost = 20"))
    tw("new g --rules mine.toml")
    assert tw.json("quote Mecha --rules mine.toml")["cost"] == 20
    rules = tw.json("rules g --game")["rules"]
    assert [rules[name]["origin"] for name in ("base_cost", "refit", "economy")] == [
        "house rule",
        "source",
        "ruling",
    ]
