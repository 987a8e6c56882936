"""The token, the invitation, the code and the channels."""

from urllib.parse import parse_qs, urlsplit

import aiohttp
import pytest

from tests.discord.standin import world
from tests.discord.standin.server import Discord
from tests.discord.table import until
from tests.server.support import Web
from tests.support import BOREALIS
from turnwright.commands.actors import Actor
from turnwright.commands.games import archive


def test_the_fixture_lets_the_library_reach_only_the_stand_in(discord, allowed_ports, time):
    async def get(url):
        async with aiohttp.ClientSession() as session, session.get(url) as response:
            return response.status

    with Discord(lambda: time.now) as other:
        assert discord.run(get(f"{discord.api_url}/users/@me")) == 401
        with pytest.raises(aiohttp.ClientError):
            discord.run(get(f"{other.api_url}/users/@me"))
    assert other.traffic == []
    assert allowed_ports[1].pop().port == other.port


def test_the_invitation_asks_for_six_permissions_and_the_token_is_never_shown(tw, discord):
    given = tw("discord token", discord.token)
    asked = parse_qs(urlsplit(tw.json("discord status")["invitation"]).query)
    wanted = (
        world.VIEW | world.SEND | world.ATTACH | world.HISTORY | world.MANAGE_CHANNELS | world.MANAGE_ROLES
    )
    assert asked["permissions"] == [str(wanted)]
    tw.start()
    shown = [
        given,
        tw("discord status"),
        tw("discord status g --json"),
        tw("export g -"),
        tw("notices list g"),
    ]
    assert not [each for each in shown if discord.token in each.text]
    assert "that is no bot token" in tw("discord token hunter2", status=1).err
    assert tw.json("discord forget")["state"] == "none"


def test_only_the_host_gives_a_token_on_the_web_and_a_gms_code_makes_them_that_gm(table, tw, discord):
    tw("discord token", discord.token)
    web = Web(table.store).start()
    web.gm.request("PUT", "/api/discord", {"token": discord.token}, 403)
    discord.authorize(web.host.request("PUT", "/api/discord", {"token": discord.token}).json()["invitation"])
    assert 'name="token"' in web.host.page("/games/g/discord")
    assert 'name="token"' not in web.gm.page("/games/g/discord")
    table.start()
    table.await_connection()
    seats = web.gm.get("/api/games/g/seats")["seats"]
    table.gm("gm setup", code=web.gm.post("/api/games/g/discord/code")["link"].partition("code:")[2])
    assert web.gm.get("/api/games/g/seats")["seats"] == seats
    assert "0 of 2 powers in" in table.gm("gm status").text
    page = web.host.page("/games/g/discord")
    assert "For Aurelia" in page
    assert discord.token not in page

    unused = web.gm.post("/api/games/g/discord/code")["link"].partition("code:")[2]
    web.host.request("DELETE", f"/api/games/g/seats/{web.gm.person}")
    assert "no longer a GM" in table.ann("gm setup", code=unused).text
    assert "you have no seat" in table.gm("gm status").text


def test_a_code_works_once_and_for_an_hour(game, tw):
    assert game.discord.gateway.intents == [1]  # guilds alone
    code = game.code()
    assert "you play Aurelia" in game.ann("gm setup", code=code).text
    assert "you are its GM" in game.cy("gm setup", code=code).text
    assert "that code is wrong" in game.dee("gm setup", code=code).text
    code = game.code()
    game.later(minutes=61)
    assert "that code is wrong" in game.dee("gm setup", code=code).text
    assert len(game.world.channels) == 6  # general, a category, and four rooms
    assert game.readers("borealis") == {"gwen", "cy", "bob"}

    assert "goes when the GM takes the game off Discord" in tw("notices remove g 1", status=1).text
    tw("discord leave g")
    assert "no game is on this server" in game.ann("nation").text
    assert tw.json("notices list g")["channels"] == []


def test_a_category_takes_fifty_channels_and_a_server_five_hundred(game, tw):
    first = game.channel("g").parent
    for number in range(45):
        game.world.add_channel(f"chatter-{number}", parent=first)
    for name in ("Cygnus", "Draco", "Eridanus"):
        tw("join g -", BOREALIS.replace("Borealis", name))
    game.settle()
    parents = [game.channel(name).parent for name in ("cygnus", "draco", "eridanus")]
    assert sorted(game.world.channels[each].name for each in parents) == ["g", "g 2", "g 2"]

    while len(game.world.channels) < 500:
        last = game.world.add_channel("chatter")
    tw("join g -", BOREALIS.replace("Borealis", "Fornax"))
    game.settle()
    assert "as many channels as Discord allows" in game.channel("gm").text
    del game.world.channels[last.id]
    assert "in order" in game.gm("gm repair").text
    assert game.readers("fornax") == {"gwen"}


def test_two_games_share_a_server_and_a_seat_at_one_is_none_at_the_other(game, tw):
    tw("new h --rules after-ether --start 1001")
    tw("join h -", BOREALIS.replace("Borealis", "Hydra"))
    game.cy("gm setup", code=game.code("h"))
    game.cy.at("h")("gm seat", player=game.ann, power="Hydra")
    game.settle()
    assert "several games" in game.ann("nation").text
    assert "Hydra" in game.ann.at("h")("nation").text
    assert "Aurelia" in game.ann.at("g")("nation").text
    assert "Borealis" in game.bob("nation").text
    assert "you have no seat" in game.cy.at("g")("gm status").text
    assert "gwen (the server's owner) can read" in tw("discord status h").text
    until(lambda: "ann" in game.readers("hydra"))
    assert "Hydra" in game.ann.at("hydra").in_a_thread("nation").text

    tw("archive g")
    assert "Hydra" in game.ann("nation").text
    assert "is archived" in game.ann.at("g")("order", text="pass").text
    archive.delete(Actor.owner(game.store), "g", "g")
    assert "no longer a game's" in game.ann.press("Ready", game.channel("aurelia")).text


def test_a_refused_token_is_not_tried_again_until_it_is_replaced(table, tw, discord):
    table.invite_bot()
    discord.token = discord.new_token("reset")
    table.start()
    until(lambda: tw.json("discord status")["state"] == "refused")
    assert [each.status for each in discord.traffic] == [401]
    tw("discord token", discord.token)
    until(lambda: tw.json("discord status")["state"] == "connected")
    tw("discord forget")
    until(lambda: not discord.gateway.connections)
