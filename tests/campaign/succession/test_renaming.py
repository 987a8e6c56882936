"""A power takes a new name, and all that was its own goes with it."""

import json
from pathlib import Path

import pytest

from tests.campaigns import CAMPAIGNS, in_every_campaign
from tests.support import BOREALIS

PLACE = dict.fromkeys(["event", "head", "text"])  # the fields of `show` that any ruling changes
NAMESAKE = BOREALIS.replace("Borealis", "Aurelia")


def credits(tw, power):
    return tw.json(["show", "g", power])["stock"]["credits"]


@in_every_campaign
def test_no_part_of_the_state_keeps_the_old_name(tw, system):
    campaign = CAMPAIGNS[system]
    tw(f"new g --rules {system} --seed test")
    for name in ("Xanth", "Moor", "Fen"):
        tw("join g -", campaign.sheet(name))
    rulings = """
        because: a past
        give everyone 100 coin
        bind Xanth to pay Moor 1 coin a turn
        bind Fen to pay Xanth 2 coin a turn
        breach Fen deal with Xanth
        reveal Xanth coin to Moor
    """
    tw("gm g -", campaign.spelt(rulings))
    tw("submit g Xanth -", "declare war on Fen")
    tw("submit g Moor -", campaign.spelt("offer alliance to Xanth\nevery turn: send 1 coin to Xanth"))
    tw("run g")
    before = {name: tw(f"show g {name} --json").out for name in ("Xanth", "Moor", "Fen")}
    tw("gm g -", "rename Xanth as Yore")
    for old, name in zip(before.values(), ("Yore", "Moor", "Fen"), strict=True):
        wanted, now = json.loads(old.replace("Xanth", "Yore")), json.loads(tw(f"show g {name} --json").out)
        if name == "Yore":  # a home with no name of its own is called after its power, and places keep theirs
            now = json.loads(json.dumps(now).replace("Xanth", "Yore"))
        assert now | PLACE == wanted | PLACE
    assert "Xanth" not in str(tw.json("show g"))
    tw("run g")
    assert not tw.json("log g --kind order_judged --text refused")["events"]
    tw("verify g")
    assert tw.json("replay g")["identical"]


def test_waiting_orders_mean_the_power_even_when_another_takes_its_name(game):
    game("submit g Aurelia -", "Aurelia, 1001-Q1\nsend 7 credits to Borealis")
    game("submit g Borealis -", 'send 30 credits to Aurelia\nsend 1 credits to "Aurelia"')
    game("gm g -", "give Borealis 100 credits: a loan\nrename Aurelia as Zenith")
    game("join g -", NAMESAKE)
    game("run g")
    # Zenith earns 500, and each of the others 200.
    assert [credits(game, name) for name in ("Zenith", "Borealis", "Aurelia")] == [1024, 276, 200]
    game("verify g")


def test_two_powers_can_swap_names(game):
    game("submit g Aurelia -", "every turn: send 7 credits to Borealis")
    game("run g")
    game("gm g -", "rename Aurelia as Spare\nrename Borealis as Aurelia\nrename Spare as Borealis")
    assert game.json("show g Borealis")["standing_orders"] == ["send 7 credits to Aurelia"]
    game("run g")
    assert (credits(game, "Borealis"), credits(game, "Aurelia")) == (1486, 414)
    steps = game.json("explain g Borealis credits --as Borealis")["steps"]
    assert (steps[0]["after"], steps[-1]["after"]) == (500, 1486)
    assert game.json("show g Borealis --at start --as Borealis")["stock"]["credits"] == 500
    assert "Lancer" not in game("report g Aurelia --turn 1001-Q1").text
    game("verify g")


def test_a_namesake_reads_nothing_of_the_past_and_the_power_reads_all(game):
    game("gm g -", "set books.open = false: a dark game\ntell Aurelia: the butler did it")
    game("run g")
    old_report = game.json("report g Aurelia --turn 1001-Q1")
    game("run g")
    game("gm g -", "rename Aurelia as Zenith")
    game("join g -", NAMESAKE)
    game("run g")
    assert "butler" in str(old_report)
    assert "butler" in game("report g Zenith --turn 1001-Q1").text
    for name, knows in (("Zenith", True), ("Aurelia", False)):
        game(f"export g {name}.jsonl --as {name}")
        game(f"verify --file {name}.jsonl")
        exported = Path(f"{name}.jsonl").read_text()
        assert ("butler" in exported, "butler" in game(f"log g --undone --as {name}").text) == (knows, knows)
    for command in ("report g Aurelia --turn 1001-Q1", "show g Aurelia --at 1001-Q1 --as Aurelia"):
        game(command, status=1)
    assert "Lancer" not in game("diff g start now --as Aurelia", status=None).text
    shown = game.json("log g --kind key_shown")["events"]
    assert len({each["event"]["key"] for each in shown}) == len(shown) == 7


def test_a_rewind_gives_back_the_name_and_keeps_the_orders(game):
    game("run g")
    game("gm g -", "rename Aurelia as Zenith")
    game("submit g Zenith -", "send 7 credits to Borealis")
    game("gm g -", "tell Zenith: the butler did it")
    assert game.json("rewind g --to 1001-Q1 --reason oops")["orders_kept"] == ["Aurelia"]
    game("join g -", NAMESAKE.replace("Aurelia", "Zenith"))
    game("run g")
    assert credits(game, "Aurelia") == 1493
    assert "butler" in game("log g --undone --as Aurelia").text
    assert "butler" not in game("log g --undone --as Zenith").text
    game("verify g")


@pytest.mark.parametrize("remedy", ["--adopt", "--settle"])
def test_orders_from_before_can_be_mended_and_the_game_forked(game, remedy):
    game("submit g Aurelia -", "send 70 credits to Borealis")
    game("run g")
    game(f"mend g Aurelia --orders - --turn 1001-Q1 --reason slip {remedy}", "send 17 credits to Borealis")
    game("gm g -", "rename Aurelia as Zenith")
    game("run g")
    game(f"mend g Zenith --orders - --turn 1001-Q1 --reason slip {remedy}", "send 7 credits to Borealis")
    assert (credits(game, "Zenith"), credits(game, "Borealis")) == (1493, 407)
    game("fork g early --at start")
    assert list(game.json("show early")["roster"]) == ["Aurelia", "Borealis"]
    for name in ("g", "early"):
        game(f"run {name}")
        game(f"verify {name}")


@pytest.mark.parametrize("name", ["borealis", "Aurelia", "everyone", "Bo"])
def test_a_name_that_is_taken_is_refused(game, name):
    game("gm g -", "nickname Borealis as Bo")
    game("gm g -", f"rename Aurelia as {name}", status=1)
