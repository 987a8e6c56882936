"""Who can read what."""

from tests.discord.standin.world import ADMINISTRATOR, MANAGE_ROLES, MEMBER, ROLE, VIEW
from tests.discord.table import SITE
from tests.server.support import Caller, Web
from tests.support import BOREALIS

WORD = "the duke is a spy"


def whisper(game, words=WORD):
    game.tw("gm g -", f"tell Aurelia: {words}")
    game.settle()


def a_member(game, channel):
    channel.overwrites[game.bob.user.id] = MEMBER, VIEW, 0
    return "bob can read"


def a_role(game, channel):
    channel.overwrites[game.world.add_role("Spectators", 0, game.dee.user).id] = ROLE, VIEW, 0
    return "the role Spectators can read"


def everyone(game, channel):
    del channel.overwrites[game.world.id]
    return "everyone can read"


def test_a_secret_is_held_while_an_outsider_can_read_and_repair_shuts_them_out(game):
    channel = game.channel("aurelia")
    for let_in in (a_member, a_role, everyone):
        fault = let_in(game, channel)
        whisper(game, let_in.__name__)
        game.later(minutes=20)
        assert let_in.__name__ not in channel.text
        assert game.channel("gm").text.count(fault) == 1
        assert fault in game.gm("gm status").text
        assert "that is for the GM" in game.ann("gm repair").text
        assert "in order" in game.gm("gm repair").text
        game.settle()
        assert let_in.__name__ in channel.text
        assert game.readers("aurelia") == {"gwen", "ann"}


def test_administrators_and_the_owner_are_outsiders_until_the_gm_trusts_them(game):
    moderators = game.world.add_role("Moderators", ADMINISTRATOR, game.gm.user)
    whisper(game, "first")
    assert "first" in game.channel("aurelia").text  # the role's only member is the GM

    game.dee.user.roles.add(moderators.id)
    game.world.owner = game.cy.user
    game.tw("gm g -", "tell Borealis: something else")
    whisper(game)
    game.later(minutes=20)
    assert not [each for each in game.world.channels.values() if WORD in each.text]
    told = game.world.direct[game.gm.user.id].text
    assert told.count("cy (the server's owner) and the role Moderators can read") == 1
    assert WORD not in told

    assert "never posted where everyone" in game.gm("gm trust", who=game.world.roles[game.world.id]).text
    assert "that is for the GM" in game.ann("gm trust", who=moderators).text
    game.gm.user.takes_direct_messages = False
    game.gm("gm trust", who=moderators)
    game.settle()
    assert game.channel("g").text.count("private posts are waiting") == 1
    assert WORD not in game.channel("aurelia").text
    game.gm("gm trust", who=game.cy)
    game.settle()
    assert "was not made" not in game.channel("gm").text
    assert WORD in game.channel("aurelia").text


def test_a_hand_over_moves_access_and_nothing_is_posted_until_it_has(game, tw):
    game.bots_role.permissions &= ~MANAGE_ROLES
    game.gm("gm handover", power="Aurelia", to=game.bob)
    whisper(game)
    assert WORD not in game.channel("aurelia").text
    assert "lacks the permission to change who can read" in game.channel("gm").text

    game.bots_role.permissions |= MANAGE_ROLES
    game.later(minutes=20)
    assert WORD in game.channel("aurelia").text
    assert (game.readers("aurelia"), game.readers("borealis")) == ({"gwen", "bob"}, {"gwen"})
    assert "you have no seat" in game.ann("nation").text


def test_a_seat_that_ends_on_the_web_ends_in_discord_with_its_link(game):
    web = Web(game.store)
    link = game.ann("link").text.splitlines()[-1].strip("<>")
    assert link.startswith(f"{SITE}/k/")
    ann = Caller(web.client, link.rpartition("/")[2])
    assert ann.get("/api/games/g")["power"] == "Aurelia"
    web.host.post("/api/games/g/seats", name="Zed", power="Aurelia", alone=True)
    game.settle()
    assert game.readers("aurelia") == {"gwen"}
    ann.get("/api/games/g", 401)


def test_a_namesake_after_a_rewind_gets_a_room_of_its_own(game, tw):
    before = tw.json("show g")["event"]
    cygnus = BOREALIS.replace("Borealis", "Cygnus")
    tw("join g -", cygnus)
    game.gm("gm seat", player=game.cy, power="Cygnus")
    game.settle()
    old = game.channel("cygnus")
    tw(f"rewind g --to {before} --reason mistake")
    tw("join g -", cygnus)
    game.gm("gm seat", player=game.dee, power="Cygnus")
    tw("gm g -", f"tell Cygnus: {WORD}")
    tw("run g")
    game.settle()
    (new,) = (each for each in game.world.channels.values() if each.name == "cygnus" and each is not old)
    assert (game.world.readers(old), game.world.readers(new)) == ({"gwen", "cy"}, {"gwen", "dee"})
    assert WORD in new.text
    assert WORD not in old.text
    assert "you have no power yet" in game.cy("nation").text
    assert "no longer in the game" in game.gm.press("Write orders", old.messages[0]).text


def test_a_renamed_power_keeps_its_room_and_its_forms_and_a_fork_has_none(game, tw):
    room, orders, letter = (
        game.channel("aurelia"),
        game.gm("gm orders", power="Aurelia"),
        game.bob("letter", to="Aurelia"),
    )
    tw("gm g -", "because: a revolution\nrename Aurelia as New Dawn\nrename Borealis as Aurelia")
    game.gm.fill(orders, "pass")
    assert (game.sent("New Dawn"), game.sent("Aurelia")) == (["pass"], [])
    assert "has reached New Dawn" in game.bob.fill(letter, "Greetings.").text
    assert game.ann.press("Write orders", room).form["title"] == "1001-Q1: New Dawn"
    tw("fork g copy --at now")
    tw("gm copy -", "tell New Dawn: only in the fork")
    tw("gm g -", f"tell New Dawn: {WORD}")
    game.settle()
    assert game.channel("new-dawn") is room
    assert WORD in room.text
    assert "only in the fork" not in room.text
    assert game.world.readers(room) == {"gwen", "ann"}


def test_what_players_ask_stays_private_and_what_they_write_pings_nobody(game):
    shout = f"@everyone <@{game.bob.user.id}> <@&1> **loud** [here](http://evil.example)\n# Big"
    ann = game.ann.at("g")
    before = len(game.channel("g").messages)
    answers = [
        ann.fill(ann("orders"), f"action: {WORD}"),
        ann("nation"),
        ann("report"),
        ann("help"),
        ann("link"),
    ]
    assert len(game.channel("g").messages) == before
    assert WORD in answers[0].text

    answers += [ann.fill(ann("letter", to="Borealis"), shout), ann("roll", dice="1d6", label=shout)]
    game.settle()
    letter = game.channel("borealis").messages[-1].content
    assert r"\*\*loud\*\* \[here](http\://evil.example)" in letter
    assert "\n\\# Big" in letter
    messages = [each for place in (*answers, *game.world.channels.values()) for each in place.messages]
    assert [each.pinged for each in messages if each.pinged] == []

    assert WORD not in game.bob("nation", power="Aurelia").text
    assert "that is for the GM" in game.bob("gm inbox").text
    assert "that power's own player" in game.bob("gm orders", power="Aurelia").text
    assert "that power's own player" in game.bob.press("Write orders", game.channel("aurelia")).text


def test_results_that_are_held_back_reach_nobody_until_they_are_published(game):
    game.ann("order", text="expand trade 5")
    ran = game.gm.press("Run it, and hold the results", game.gm("gm run"))
    assert "The players see nothing of it" in ran.text
    game.settle()
    assert [name for name in ("g", "gm", "aurelia") if "Event " in game.channel(name).text] == ["gm"]
    assert "1001-Q2" not in game.ann("nation").text
    assert "expand industry 1" in game.ann.fill(game.ann("orders"), "expand industry 1").text

    game.tw("gm g -", "rename Aurelia as New Dawn: a revolution")
    game.bob.fill(game.bob("letter", to="Aurelia"), "Any news?")
    game.settle()
    assert "Reply" in game.channel("aurelia").messages[-1].buttons
    assert "New Dawn" not in game.channel("aurelia").text
    assert game.gm.at("aurelia")("orders").form["title"] == "1001-Q2: New Dawn"

    game.gm.fill(game.gm.press("Write the update", ran), "Trade *boomed*.")
    game.settle()
    assert game.channel("g").text.count("Trade *boomed*.") == 1
    assert "expand trade by 5" in game.channel("new-dawn").text
