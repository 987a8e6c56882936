"""The example battles, which between them use every system of battles."""

import tomllib

import pytest

from tests.battles.support import Battle
from tests.docs.runner import ROOT
from turnwright.systems import all_systems

EXAMPLES = sorted((ROOT / "turnwright" / "demo" / "battles").glob("*.toml"))
BY_SYSTEM = {tomllib.loads(file.read_text(encoding="utf-8"))["system"]: file for file in EXAMPLES}


def orders_of(file, side):
    return file.with_name(f"{file.stem}-{side.lower()}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_an_example_takes_its_orders_and_is_fought_to_an_end(file):
    battle = Battle(file.read_text(encoding="utf-8"))
    for side in battle.world.roster:
        battle.send(side, orders_of(file, side))
    assert battle.run().refusals == []
    if battle.game.system.combat.fights:
        assert battle.play_out() < battle.game.context.rules.battle.rounds - 1
        assert battle.world.winner


@pytest.mark.parametrize("system", [system.name for system in all_systems() if system.combat])
def test_a_battle_of_each_system_has_a_history(system, tw):
    file = BY_SYSTEM[system]
    sides = tw.json(["battle", "open", "b", file, "--seed", "test"])["sides"]
    for side in sides:
        tw(["check", "b", side, "-"], tw(["template", "b", side]).out)
        tw(["submit", "b", side, "-"], orders_of(file, side), status=None)
    tw("run b --turns 2")
    first = tw.json("show b --at round-1")["units"]
    assert first != tw.json("show b --at start")["units"]
    assert tw.json("replay b")["identical"]

    tw("rewind b --to start --reason 'a test'")
    tw("battle run b")
    assert tw.json("show b")["units"] == first
    tw(["export", "b", "b.jsonl", "--as", sides[0]])
    tw("verify --file b.jsonl")


def test_an_example_is_opened_by_its_name_or_printed_to_be_changed(tw):
    listed = tw.json("battle examples")["examples"]
    assert [each["name"] for each in listed] == [file.stem for file in EXAMPLES]
    assert tw.json("battle open first --example elementals")["system"] == "battle-armor"
    printed = tw("battle examples land").out
    assert tomllib.loads(printed) == tomllib.loads(BY_SYSTEM["mobs"].read_text(encoding="utf-8"))
    assert "did you mean 'land'" in tw("battle open third --example lend", status=1).text
    assert "battle examples" in tw("battle open third", status=2).text
