"""Whose channels go on hearing when seats change, or a rewind undoes a power."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.campaign.war.support import AURELIA, BOREALIS, rule
from tests.support import Terminal
from turnwright.notifications.service import dispatcher

G = "/api/games/g"


def add(caller, name, hears="power:Aurelia", game=G):
    return caller.post(f"{game}/channels", address=f"discord://123456/{name}", hears=hears)["id"]


@pytest.fixture
def heard(web, monkeypatch):
    """Empties the outbox into memory, and gives the names of the channels that heard some words."""
    messages = []
    monkeypatch.setattr(dispatcher._SenderProcess, "send", lambda _, message: messages.append(message))
    web.start(AURELIA, BOREALIS)

    def heard(words):
        with dispatcher.Dispatcher(web.store, "") as notifier:
            notifier.poll()
            for thread in notifier._senders:
                thread.join()
        return {each.address.rpartition("/")[2] for each in messages if words in each.title + each.body}

    return heard


def test_a_hand_over_ends_the_old_players_channels_whoever_added_them(web, heard):
    add(web.ann, "own")
    add(web.gm, "given")
    add(web.gm, "rival", "power:Borealis")
    web.gm.rule("tell Aurelia: a word that waits")
    heir = web.gm.invite("Cy", power="Aurelia", alone=True)
    add(heir, "heir")
    web.gm.rule("tell Aurelia: a word for the heir\ntell Borealis: a letter")
    assert (heard("a word"), heard("a letter")) == ({"heir"}, {"rival"})


def test_a_hand_over_ends_the_old_players_channels_in_a_battle(web, heard, tw):
    rule(tw, "relation Aurelia to Borealis is war")
    tw("battle engage g Prime --name b")
    battle = "/api/games/b"
    add(web.ann, "own", game=battle)
    add(web.gm, "given", game=battle)
    add(web.bo, "rival", "power:Borealis", battle)
    web.gm.invite("Cy", power="Aurelia", alone=True)
    tw("run b")
    assert heard("round-1 has run") == {"rival"}


def test_a_second_player_ends_no_channel(web, heard):
    add(web.ann, "own")
    add(web.gm, "given")
    web.gm.invite("Cy", power="Aurelia")
    web.gm.rule("tell Aurelia: a word")
    assert heard("a word") == {"own", "given"}


def test_a_gm_who_leaves_takes_only_their_own_channel_and_the_rest_are_named(web, heard):
    add(web.ann, "own")
    given = add(web.gm, "given")
    add(web.gm, "all", "public")
    add(web.gm, "gwen", "gm")
    answer = web.host.request("DELETE", f"{G}/seats/{web.gm.person}", format="text").text
    assert "Removed Gwen" in answer
    assert f"Kept channel {given} " in answer
    web.host.rule("announce: a comet")
    assert heard("a comet") == {"own", "given", "all"}


def test_a_player_sees_and_tries_a_channel_that_the_gm_added_but_cannot_remove_it(web, heard):
    given = add(web.gm, "given")
    assert "added by the GM" in web.ann.page("/games/g/deadlines")
    assert web.bo.get(f"{G}/channels")["channels"] == []
    web.ann.request("DELETE", f"{G}/channels/{given}", status=422)
    web.ann.post(f"{G}/channels/{given}/trial")
    assert heard("a trial") == {"given"}


def test_a_namesake_gets_neither_the_channels_nor_the_ready_mark_of_a_power_that_was_undone(web, heard, tw):
    sheet = AURELIA.replace("Aurelia", "Cinder")
    before = tw.json("show g")["event"]
    web.gm.post(f"{G}/powers", text=sheet)
    add(web.gm.invite("Cy", power="Cinder"), "own", "power:Cinder")
    add(web.gm, "given", "power:Cinder")
    tw("ready g Cinder")
    tw(f"rewind g --to {before} --reason 'too soon'")
    assert heard("too soon") == {"own", "given"}
    web.gm.post(f"{G}/powers", text=sheet)
    web.gm.rule("tell Cinder: a word")
    assert (heard("a word"), web.gm.get(f"{G}/clock")["ready"]) == (set(), [])
    assert [each["dormant"] for each in web.gm.get(f"{G}/channels")["channels"]] == [True, True]


def test_a_channel_that_a_gm_added_for_a_power_with_0_1_0_becomes_that_powers(tmp_path):
    kept, path = Path(__file__).parents[2] / "releases/0.1.0/store.db.xz", tmp_path / "old.db"
    path.write_bytes(lzma.decompress(kept.read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        (game,) = old.execute("SELECT id FROM games WHERE name = 'demo'").fetchone()
        (audience,) = old.execute(
            "SELECT audience FROM events WHERE game = ? AND kind = 'sheet_submitted'", [game]
        ).fetchone()
        old.execute("DELETE FROM channels")
        old.execute("INSERT INTO people VALUES (901, 'Gwen', 0), (902, 'Pat', 0)")
        seats = [(game, 901, "gm", None), (game, 902, "player", audience.partition(":")[2])]
        old.executemany("INSERT INTO seats VALUES (?, ?, ?, ?)", seats)
        old.executemany(
            "INSERT INTO channels (game, audience, person, address, service, trusted, rests_until, failures) "
            "VALUES (?, ?, ?, 'a@example.org', 'E-Mail', 0, 0, 0)",
            [(game, audience, 901), (game, audience, 902), (game, "gm", 901)],
        )
    channels = Terminal(path).json("notices list demo")["channels"]
    assert [each["person"] for each in channels] == [None, 902, 901]
    assert not any(each["dormant"] or each["stopped"] for each in channels)
