"""Games that are renamed, mended, split, archived or deleted while the bot serves them."""

from datetime import timedelta

from tests.campaign.war import support as war
from tests.discord.standin.people import File
from tests.support import BOREALIS
from turnwright.commands.actors import Actor
from turnwright.commands.play import orders
from turnwright.discord import courier

CYGNUS = BOREALIS.replace("Borealis", "Cygnus")
SWAP = "rename Aurelia as New Dawn\nrename Borealis as Aurelia"


def test_access_follows_the_seats_of_an_archived_game(game, tw):
    game.discord.fail("GET /api/v10/guilds", status=429, retry_after=100)
    game.gm("gm handover", power="Aurelia", to=game.cy)
    game.settle()
    tw("archive g")
    game.discord.recover()
    game.later(minutes=20)
    assert game.readers("aurelia") == {"gwen", "cy"}

    game.gm("gm unseat", member=game.bob)
    game.settle()
    assert game.readers("borealis") == {"gwen"}
    assert "is archived" in game.dee("apply", file=File("sheet.toml", CYGNUS.encode())).text
    assert "you have no seat" in game.dee("link").text


def test_a_deleted_games_forms_and_channels_do_nothing_in_its_namesake(game, tw, time):
    rulings, old = game.gm("gm rule"), game.ann.at("aurelia")
    tw("archive g")
    tw("delete g --confirm g")
    time.now += timedelta(seconds=1)
    tw.start()
    game.set_up()
    game.gm("gm seat", player=game.ann, power="Borealis")
    refused = game.gm.fill(rulings, "because: a gift\nadjust Aurelia credits by 25").text
    assert "or is gone" in refused
    assert "adjust Aurelia credits by 25" in refused
    assert "no longer a game's" in old("order", text="pass").text
    assert "no longer a game's" in old.in_a_thread("order", text="pass").text
    assert (tw.json("show g Aurelia")["stock"]["credits"], game.sent("Borealis")) == (500, [])


def test_a_report_is_its_rooms_though_names_change_as_it_is_posted(game, tw, monkeypatch):
    rooms, claim = (game.channel("aurelia"), game.channel("borealis")), courier.claim_delivery
    game.stop()
    tw("submit g Aurelia -", "action: the gold plot")
    tw("submit g Borealis -", "action: the green plot")
    tw("run g")
    swaps = [SWAP]

    def claim_and_swap(*arguments, **options):
        delivery = claim(*arguments, **options)
        if swaps and delivery and "Aurelia" in delivery.audience:
            tw("gm g -", swaps.pop())
        return delivery

    monkeypatch.setattr(courier, "claim_delivery", claim_and_swap)
    game.start()
    game.settle()
    assert swaps == []
    assert [("gold plot" in each.text, "green plot" in each.text) for each in rooms] == [
        (True, False),
        (False, True),
    ]


def test_a_name_that_discord_refuses_holds_up_no_post(game, tw):
    game.discord.fail("PATCH /api/v10/channels", status=400)
    tw("gm g -", "rename Aurelia as Salt, Iron")
    assert game.bob("letter", to="salt, iron, Borealis,").form["title"] == "To Salt, Iron and Borealis"
    game.bob.fill(game.bob("letter", to="Salt, Iron"), "Greetings.")
    game.settle()
    assert "Greetings." in game.channel("aurelia").text


def test_a_battles_rooms_follow_their_powers_through_a_renaming(table, tw):
    war.at_war(tw)
    table.set_up()
    (place,) = table.gm.suggestions("gm engage", place="")
    table.gm("gm engage", place=place)
    (battle,) = table.gm.suggestions("orders", battle="")
    tw("gm g -", SWAP)
    table.settle()
    table.gm.at("aurelia")("order", text="pass", battle=battle)
    sent = [
        orders.sent(Actor.owner(table.store), battle, side).data["posts"] for side in ("Aurelia", "Borealis")
    ]
    assert sent == [[], ["pass"]]
    assert table.gm.at("new-dawn")("orders", battle=battle).form["title"].endswith(": Aurelia")


def test_a_power_that_joined_while_the_bot_was_down_gets_its_report(game, tw):
    game.stop()
    tw("join g -", CYGNUS)
    tw("submit g Cygnus -", "action: the first plot")
    tw("run g")
    tw("gm g -", "because: a revolt\nsplit Rebels from Aurelia with 30%")
    game.start()
    game.settle()
    assert game.channel("cygnus").text.count("Cygnus: 1001-Q1") == 1
    assert "the first plot" in game.channel("cygnus").text
    (welcome,) = game.channel("rebels").messages
    assert "Write orders" in welcome.buttons


def test_a_mend_is_told_to_its_power_and_only_an_adopted_one_makes_forms_stale(game, tw):
    bob = game.bob
    bob("order", text="expand trade 1")
    tw("run g")
    first, second = bob("orders"), bob("orders", add=True)
    tw("mend g Borealis --turn 1001-Q1 --orders - --reason miscopied --settle", "expand trade 2")
    bob.fill(first, "pass")
    tw("mend g Aurelia --turn 1001-Q1 --orders - --reason overlooked --adopt", "expand industry 1")
    assert "rewound since" in bob.fill(second, "expand trade 3").text
    assert game.sent("Borealis") == ["pass"]
    game.settle()
    heard = {
        word: [name for name in ("g", "aurelia", "borealis") if word in game.channel(name).text]
        for word in ("miscopied", "expansion.trade", "overlooked", "expansion.industry")
    }
    assert heard == {
        "miscopied": ["borealis"],
        "expansion.trade": ["borealis"],
        "overlooked": ["g", "aurelia", "borealis"],
        "expansion.industry": ["aurelia"],
    }
