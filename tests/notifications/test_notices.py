"""Who is told what, as it lies in the outbox."""

import pytest
from sqlalchemy import select

from tests.docs.runner import ROOT
from turnwright.commands.actors import Actor
from turnwright.commands.play import turns
from turnwright.store import Store
from turnwright.store.tables import channels as channel_table
from turnwright.store.tables import outbox

HEARERS = {"all": "", "gm": "--gm", "Aurelia": "--power aurelia", "Borealis": "--power Borealis"}


def listen(tw, game, hearers):
    for name, option in hearers.items():
        tw(f"notices add {game} {name}@secret.example {option}")


def heard(tw):
    """Empty the outbox, and give each hearer's notices as one text."""
    query = select(channel_table.c.address, outbox.c.title, outbox.c.body).join_from(outbox, channel_table)
    texts = {}
    with Store.open(tw.location) as store, store.connected(write=True) as connection:
        for address, title, body in connection.execute(query.order_by(outbox.c.id)):
            name = address.partition("@")[0]
            texts[name] = f"{texts.get(name, '')}{title}\n{body}\n"
        connection.execute(outbox.delete())
    return texts


def who(texts, words):
    return {name for name, text in texts.items() if words in text}


@pytest.fixture
def game(weekly):
    listen(weekly, "g", HEARERS)
    return weekly


def test_a_turn_run_by_hand_tells_each_what_it_may_know(game):
    game("submit g Aurelia -", "build 2 Doomstar\naction: poison the wells", status=1)
    assert heard(game) == {}
    game("run g")
    texts = heard(game)
    assert who(texts, "g: 1001-Q1 has run\nOrders for 1001-Q2 are due by Sunday 2027-01-10") == {*HEARERS}
    assert who(texts, "Doomstar") == {"Aurelia"}
    assert who(texts, "Borealis") == {"Borealis", "gm"}
    assert who(texts, "1 action to answer") == {"gm"}


def test_a_turn_that_is_not_kept_tells_nobody(game):
    game("run g --dry-run")
    with Store.open(game.location) as store, pytest.raises(KeyboardInterrupt), store.atomically() as whole:  # noqa: PT012
        turns.run(Actor.owner(whole), "g")
        raise KeyboardInterrupt
    assert heard(game) == {}


def test_a_ruling_reaches_only_those_whom_it_touches(game):
    game("gm g -", "give Aurelia 50 credits: a buried hoard\nnote: Borealis is next")
    texts = heard(game)
    assert texts.keys() == {"Aurelia", "gm"}
    assert "a buried hoard" in texts["Aurelia"]
    assert who(texts, "is next") == {"gm"}
    game("gm g -", "announce: a comet")
    assert who(heard(game), "a comet") == {*HEARERS}


def test_a_reminder_is_sent_once_and_not_to_the_ready(game, time):
    game("schedule g --remind 1d,2h,1h")
    game("ready g Aurelia")
    time.serve_until("2027-01-09 18:59:59")
    assert heard(game) == {}
    time.serve_until("2027-01-09 19:00")
    game("roll g d6 --for omens")
    time.poll()
    texts = heard(game)
    assert {name: text.count("1 day to the deadline") for name, text in texts.items()} == dict.fromkeys(
        ["all", "gm", "Borealis"], 1
    )
    assert who(texts, "Borealis") == {"gm", "Borealis"}
    time.serve_until("2027-01-10 18:30")
    assert heard(game)["all"].count("to the deadline") == 1


def test_a_hold_and_an_outage_are_announced_and_only_the_gm_hears_names(game, time):
    game("schedule g --missing 0")
    time.skip_to("2027-01-11 00:00")
    time.poll()
    assert who(heard(game), "The server was down") == {*HEARERS}
    time.serve_until("2027-01-11 19:00")
    texts = heard(game)
    assert who(texts, "1001-Q1 is held") == {*HEARERS}
    assert who(texts, "Missing: Borealis") == who(texts, "Aurelia") == {"gm"}


def test_the_gm_hears_when_all_are_ready(game):
    game("ready g Aurelia")
    game("ready g Borealis")
    assert [(name, text.count("all are ready")) for name, text in heard(game).items()] == [("gm", 1)]


def test_a_mend_is_one_notice_and_not_one_for_each_turn_played_again(game):
    game("run g --turns 2")
    heard(game)
    game("mend g Aurelia --turn 1001-Q1 --orders - --reason 'a slip' --adopt", "expand trade 6")
    texts = heard(game)
    assert (who(texts, "a slip"), who(texts, "has run")) == ({*HEARERS}, set())


def test_a_copy_has_no_channels_and_no_address_is_ever_shown(game):
    game("fork g copy --at now")
    game("import - --name other", export := game("export g -").out)
    game("run copy")
    game("run other")
    assert heard(game) == {}
    shown = export + game("log g --json").out + game("notices list g --json").out + game("notices list g").out
    assert "secret.example" not in shown


def test_a_battle_tells_each_side_of_its_own_orders_only(tw):
    tw(["battle", "open", "b", ROOT / "turnwright/demo/battles/land.toml", "--seed", "test"])
    listen(tw, "b", {"all": "", "red": "--power red", "blue": "--power blue"})
    tw("submit b red -", "Phantoms: attack", status=1)
    tw("run b")
    texts = heard(tw)
    assert (who(texts, "round-1 has run"), who(texts, "Phantoms")) == ({"all", "red", "blue"}, {"red"})


def test_channels_are_tried_and_removed(game):
    assert "already" in game("notices add g all@secret.example", status=1).text
    game("notices try g 2")
    game("notices try g 2")
    assert [channel["waiting"] for channel in game.json("notices list g")["channels"]] == [0, 1, 0, 0]
    game("notices remove g 2")
    assert "no channel 2" in game("notices remove g 2", status=1).text
    assert heard(game) == {}


def test_everyone_is_told_of_a_restore(game):
    game("backup night.db")
    game("restore night.db")
    texts = heard(game)
    assert who(texts, "1001-Q1 has new dice") == who(texts, "due by Sunday 2027-01-10") == {*HEARERS}
