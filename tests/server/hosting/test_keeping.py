"""Importing, archiving and deleting a game."""

from base64 import b64encode
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from tests.campaign.war.support import at_war
from turnwright.common.problems import Refusal
from turnwright.scheduling import wall
from turnwright.store import Store, tables
from turnwright.store.alarms import claim_due
from turnwright.store.outbox import NewChannel

G = "/api/games/g"
A_YEAR = timedelta(days=365)


def rows(store):
    with store.connected(write=False) as connection:
        counts = {
            name: select(func.count()).select_from(each) for name, each in tables.metadata.tables.items()
        }
        return {name: connection.scalar(count) for name, count in counts.items()}


def add_a_notice(store, game):
    with store.write(game) as log:
        channel = log.outbox.add(NewChannel("public", "", None, None, "json://localhost/", "JSON", True))
        log.outbox.queue([(channel, ("a title", "a body", None, ""))])


def delete(caller, game="g"):
    caller.request("PUT", f"/api/games/{game}/archived", {"archived": True})
    return caller.post(f"/api/games/{game}/deletion", confirm=game)


def test_an_archived_game_is_read_but_not_played_until_it_is_brought_back(web):
    web.start()
    web.gm.request("PUT", f"{G}/clock", {"schedule": "Sunday 20:00"})
    add_a_notice(web.store, "g")
    web.gm.request("PUT", f"{G}/archived", {"archived": True})

    assert claim_due(web.store, wall.now() + A_YEAR, A_YEAR) == []
    assert rows(web.store)["outbox"] == 0
    assert "/games/g" not in web.ann.page("/")
    assert "/games/g" in web.ann.page("/archive")
    assert "Aurelia" in web.ann.page("/games/g/powers/Aurelia")
    refused = web.ann.post(f"{G}/powers/Aurelia/orders", 422, text="pass", **web.ann.place())
    assert "archived" in refused["problems"][0]["message"]
    web.gm.post(f"{G}/run", 422, **web.gm.place())
    web.gm.request("DELETE", f"{G}/seats/{web.bo.person}")

    back = web.gm.request("PUT", f"{G}/archived", {"archived": False}).json()
    assert "paused" in back["warnings"][0]["message"]
    assert "/games/g" in web.ann.page("/")
    web.ann.submit("Aurelia", "pass")
    assert web.gm.run()


def test_deleting_needs_the_archive_and_the_name(web):
    web.start()
    assert "not archived" in web.gm.post(f"{G}/deletion", 422, confirm="g")["problems"][0]["message"]
    web.gm.request("PUT", f"{G}/archived", {"archived": True})
    web.gm.post(f"{G}/deletion", 422, confirm="h")
    assert web.store.games() == ["g"]


def test_deleting_takes_all_of_one_game_and_nothing_of_another(any_web):
    web = any_web
    web.host.post("/api/games", name="other", rules="after-ether")
    add_a_notice(web.store, "other")
    before = rows(web.store)
    web.start()
    web.host.post("/api/games/other/seats", person=web.bo.person)
    web.gm.request("PUT", f"{G}/public", {"public": True})
    web.gm.request("PUT", f"{G}/clock", {"schedule": "Sunday 20:00"})
    web.gm.run()
    add_a_notice(web.store, "g")

    delete(web.gm)

    after = rows(web.store)
    assert {name for name in after if after[name] != before[name]} == {"people", "keys", "receipts", "seats"}
    assert after["seats"] == 1
    web.ann.get("/api/me", 401)
    assert [each["game"] for each in web.bo.get("/api/games")["games"]] == ["other"]
    assert web.host.get("/api/games/other/verify")["problems"] == []
    with pytest.raises(Refusal), web.store.connected(write=True) as connection:
        connection.execute(tables.events.delete())


def test_every_table_that_names_a_game_is_reached_by_a_deletion():
    for table in tables.metadata.tables.values():
        if "game" in table.c:
            assert table.c.game.foreign_keys, f"{table.name}.game needs a foreign key"


def test_a_write_does_not_land_in_a_new_game_of_a_deleted_ones_name(web):
    web.start()
    attempts = []

    def write_while_it_is_replaced(store: Store):
        with store.write("g") as log:
            attempts.append(log.head().seq)
            log.save_snapshot(attempts[-1], "a test", b"")
        if len(attempts) == 1:
            delete(web.host)
            web.host.post("/api/games", name="g", rules="after-ether")

    web.store.transact(write_while_it_is_replaced)
    assert len(attempts) == 2
    assert attempts[1] < attempts[0]


def test_a_gm_imports_an_export_and_is_told_that_it_has_no_seats(web):
    web.start()
    web.gm.run()
    export = web.gm.request("GET", f"{G}/export").content
    assert "leaves out seats" in web.gm.page("/games/g/history")

    def send(data, status=200, **more):
        return web.gm.post("/api/imports", status, file=b64encode(data).decode(), **more)

    assert "already a game" in send(export, 422)["problems"][0]["message"]
    send(export[: len(export) // 2], 422, name="copy")
    send(web.ann.request("GET", f"{G}/export").content, 422, name="copy")
    assert web.store.games() == ["g"]
    assert send(export, name="copy")["turn"] == "1001-Q2"
    assert [each["name"] for each in web.gm.get("/api/games/copy/seats")["seats"]] == ["Gwen"]
    web.ann.get("/api/games/copy", 404)


def test_a_campaign_takes_its_battles_along_and_leaves_its_fork_whole(tw):
    at_war(tw)
    tw("battle engage g Prime --name clash")
    tw("fork g branch")
    assert "battle of g" in tw("archive clash", status=1).text
    tw("archive g")
    assert {each["game"] for each in tw.json("games")["games"] if each["archived"]} == {"g", "clash"}
    assert "battle of g" in tw("delete clash --confirm clash", status=1).text
    tw("delete g --confirm g")
    assert [each["game"] for each in tw.json("games")["games"]] == ["branch", "branch-clash"]
    tw("verify branch")
    tw("battle run branch-clash")
