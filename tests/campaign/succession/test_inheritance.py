"""A split and a merge lose nothing, make nothing, and tell nobody more than they must."""

from collections import Counter

import pytest

from tests.campaigns import CAMPAIGNS, in_every_campaign
from tests.homebrew.support import Game, sheet
from tests.support import AURELIA, BOREALIS, Sandbox
from turnwright.campaign.diplomacy.state import enemies_of
from turnwright.common.problems import Refusal

RIVAL = AURELIA.replace("Aurelia", "Cinder").replace("+Weaponry, +Armor", "+Armor")


def stocks(tw, *powers):
    together = Counter()
    for power in powers:
        together.update(tw.json(f"show g {power}")["stock"])
    return dict(together)


@in_every_campaign
def test_a_power_that_is_split_and_merged_again_is_as_it_was(tw, system):
    campaign = CAMPAIGNS[system]
    tw(f"new g --rules {system} --seed test")
    for name in ("Moor", "Fen"):
        tw("join g -", campaign.sheet(name))
    tw("run g")
    tw("gm g -", campaign.spelt("give Moor 101 coin: a windfall\ntrack Moor Treason at 9: a secret"))
    whole, coin = tw.json("show g Moor"), campaign.stocks["coin"]
    tw("gm g -", "split Rebels from Moor with 30%: a civil war")
    assert tw.json("show g Rebels")["stock"][coin] == whole["stock"][coin] * 3 // 10
    assert stocks(tw, "Moor", "Rebels") == whole["stock"]
    assert "Treason" not in tw("log g --as Rebels").text
    tw("fork g apart --at now")
    tw("gm g -", "merge Rebels into Moor: it was put down")
    again = tw.json("show g Moor")
    assert [again.get(key) for key in ("stock", "ratings", "population")] == [
        whole.get(key) for key in ("stock", "ratings", "population")
    ]
    assert not any(stocks(tw, "Rebels").values())
    tw("gm g -", "restore Rebels: again", status=1)
    for game in ("g", "apart"):
        tw(f"run {game}")
        for command in ("report {} Rebels", "show {} Rebels", "bulletin {}", "summary {}", "verify {}"):
            tw(command.format(game))
        assert tw.json(f"replay {game}")["identical"]


def test_forces_take_their_projects_and_only_the_designs_that_they_use(game):
    orders = """
        design Ghost: Small Warship, +Armor
        build 1 Lancer into Home Fleet
        build 1 Ghost
    """
    game("submit g Aurelia -", orders)
    game("gm g -", "set books.open = false: a dark game\ntell Aurelia: the butler did it")
    game("run g")
    game("gm g -", "split Rebels from Aurelia with 25% taking Home Fleet: a mutiny")
    rebels, rest = game.json("show g Rebels"), game.json("show g Aurelia")
    assert (rebels["batches"], list(rebels["designs"]), rest["batches"]) == ({"Lancer": 4}, ["Lancer"], {})
    assert [[each["design"] for each in power["projects"]] for power in (rebels, rest)] == [
        ["Lancer"],
        ["Ghost"],
    ]
    assert (rebels["ratings"]["industry"], rest["ratings"]["industry"]) == (50, 150)
    assert not any(word in game("log g --as Rebels --json").out for word in ("Ghost", "butler"))
    assert not any(word in game("log g --as Borealis --json").out for word in ("Home Fleet", "25%"))
    game("mend g Rebels --sheet - --reason slip", BOREALIS, status=1)


def test_a_merge_numbers_what_would_clash_and_passes_on_wars_but_no_deal():
    game = Sandbox(AURELIA, BOREALIS, RIVAL)
    game.submit("build 2 Lancer into Home Fleet\ndeclare war on Borealis", "Cinder")
    game.run("build 1 Lancer")
    game.gm("bind Borealis to pay Cinder 5 credits a turn: tribute\nmerge Cinder into Aurelia: a marriage")
    shown, context = game.show(), game.game.context
    assert shown["batches"] == {"Lancer": 4, "Lancer 2": 4}
    assert list(shown["forces"]) == ["Home Fleet", "Home Fleet 2"]
    assert [each["design"] for each in shown["projects"]] == ["Lancer", "Lancer 2", "Lancer 2"]
    ids = [
        *(each.id for each in context["Aurelia"].military.batches()),
        *(p["id"] for p in shown["projects"]),
    ]
    assert len(set(ids)) == 11
    assert (enemies_of(context.world, "Borealis"), game.show("Borealis")["deals"]) == (["Aurelia"], {})
    game.run(turns=12)
    assert game.show()["batches"] == {"Lancer": 5, "Lancer 2": 6}


def test_a_power_is_not_merged_while_its_action_waits(sandbox):
    sandbox.run("action (40 credits): bribe the guard")
    with pytest.raises(Refusal, match="answer Aurelia's actions first"):
        sandbox.gm("merge Aurelia into Borealis: a marriage")


def test_in_a_gms_own_game_buildings_go_with_their_land_and_only_named_ratings_are_shared():
    rules = """
    items.Cart = {}
    items.Fort = { per_place = 1, turns = "2" }
    [places]
    Ash = { owner = "Vale", borders = ["Birch", "Salt and Sand"] }
    Birch = { owner = "Vale" }
    "Salt and Sand" = { owner = "Vale" }
    """
    game = Game(rules, sheet(more='home = "Ash"\nitems = { Cart = 5 }'))
    game.run("build 1 Fort at Birch", turns=2)
    game.run("build 1 Fort at Salt and Sand")
    whole = game.show()
    game.gm("split Rebels from Vale with 50% holding Salt and Sand and Birch dividing people: a revolt")
    rebels, rest = game.show("Rebels"), game.show()
    assert (sorted(rebels["places"]), rest["places"]) == (["Birch", "Salt and Sand"], ["Ash"])
    assert [(each["items"]["Cart"], each["items"]["Fort"]) for each in (rebels, rest)] == [(2, 1), (3, 0)]
    assert (len(rebels["projects"]), rest["projects"]) == (1, [])
    assert rebels["ratings"] == whole["ratings"] | {"people": whole["ratings"]["people"] / 2}
    game.gm("merge Rebels into Vale adding people: it was put down")
    assert game.show()["ratings"] == whole["ratings"]
    game.run()
    assert game.show()["items"] == {"Cart": 5, "Fort": 2}


def test_a_transtellar_loses_an_area_with_all_that_it_holds():
    areas = '[{ name = "Rim" }, { name = "Gate" }]'
    guild = f"""
        name = "Guild"
        kind = "transtellar"
        specialization = "Assembly Line"
        members = 40
        production = {{ industry = 20, wealth = 20 }}
        areas = {areas}
    """
    game = Sandbox(guild, CAMPAIGNS["lords-of-ether"].sheet("Moor"), rules="lords-of-ether", start="1000")
    game.gm("split Branch from Guild holding Gate at peace: a buy-out")
    for name, area in (("Guild", "Rim"), ("Branch", "Gate")):
        shown = game.show(name)
        assert (list(shown["areas"]), shown["members"], shown["ratings"]["industry"]) == ([area], 20, 10)
    with pytest.raises(Refusal, match="a transtellar cannot become part of a nation"):
        game.gm("merge Branch into Moor: nationalised")
