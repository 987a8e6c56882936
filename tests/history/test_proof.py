"""`roll` and `verify`, against a host who cheats."""

import json
import sqlite3
import zlib
from collections import Counter
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from tests.history.conftest import credits
from turnwright.events import dice
from turnwright.store.packs import Pack


def exported(tw, options=""):
    return [json.loads(line) for line in tw(f"export g - {options}").out.splitlines()]


def as_text(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def forged(lines, kind, change):
    """The export with the first event of a kind changed and the chain made whole, and that event's number."""
    header, *events, _ = lines
    target = next(line for line in events if f'"kind":"{kind}"' in line.get("body", ""))
    body = json.loads(target["body"])
    change(body["event"])
    target["body"] = json.dumps(body)
    head = bytes(32)
    for line in events:
        public = "body" in line and json.loads(line["body"])["audience"] == "public"
        digest = line.get("digest") or sha256(bytes.fromhex(line["salt"]) + line["body"].encode()).hexdigest()
        head = sha256(head + bytes([public]) + bytes.fromhex(digest)).digest()
        line["hash"] = head.hex()
    return as_text([header, *events, {"count": len(events), "head": head.hex()}]), target["seq"]


def meddle(tw, statement, *values):
    """Change the database as its owner could, with the triggers gone."""
    with closing(sqlite3.connect(tw.location)) as database, database:
        for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            database.execute(f"DROP TRIGGER {name}")
        return database.execute(statement, values).fetchall()


def test_dice_are_fair_and_depend_on_seed_and_purpose_alone():
    seed = "ab" * 32
    faces = Counter(dice.roll(seed, "a test", 6000, 6))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 20.5  # χ² for 5 degrees, at 0.1%
    assert dice.roll(seed, "a test", 9, 6)[:3] == dice.roll(seed, "a test", 3, 6)
    assert dice.roll(seed, "a test", 9, 6) not in (
        dice.roll(seed, "another", 9, 6),
        dice.roll("cd" * 32, "a test", 9, 6),
    )


def test_a_story_roll_is_numbered_and_in_the_bulletin(played):
    first, second = (played.json("roll g 3d6+2 --for 'the harvest'") for _ in range(2))
    assert (first["id"], second["id"]) == ("1001-Q4/1", "1001-Q4/2")
    assert first["total"] == sum(first["faces"]) + 2
    played("run g")
    assert "the harvest" in played("bulletin g").text
    assert played.json("roll g d6 --for more")["id"] == "1002-Q1/1"


def test_players_learn_of_a_secret_roll_only_that_it_was_made(played):
    played("roll g d6 --for 'the assassin' --power Aurelia")
    assert "the assassin" in played("log g --as Aurelia").text
    others = played("log g --as Borealis").text
    assert "roll 1001-Q4/1 in secret" in others
    assert "assassin" not in others


@pytest.mark.parametrize("dice", ["6", "2d", "0d6", "101d6", "d1", "2d6+", "d6*d6"])
def test_a_roll_that_is_none_is_refused(played, dice):
    played(f"roll g {dice} --for luck", status=1)


def test_a_player_can_check_a_roll_once_its_turn_has_run(played):
    played("roll g 2d6 --for 'the harvest'")
    waiting = played.json("verify --file -", as_text(exported(played, "--as Borealis")))
    assert (waiting["rolls"], waiting["rolls_unchecked"]) == (0, 1)
    played("run g")
    checked = played.json("verify --file -", as_text(exported(played, "--as Borealis")))
    assert (checked["rolls"], checked["rolls_unchecked"], checked["seeds"]) == (1, 0, 4)
    assert checked["head"] == played.json("verify g")["head"]


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        ("rolled", lambda event: event["roll"].update(faces=[7, 7]), "its seed does not give"),
        ("rolled", lambda event: event["roll"].update(purpose="roll 1001-Q4/2"), "out of its place"),
        ("turn_closed", lambda event: event.update(seed="ab" * 32), "not the one committed to"),
        ("turn_closed", lambda event: event.update(seed="no seed"), "hexadecimal"),
    ],
)
def test_false_dice_are_found_though_the_chain_was_made_whole(played, kind, change, message):
    played("roll g 2d6 --for 'the harvest'")
    played("run g")
    text, seq = forged(exported(played, "--as Borealis"), kind, change)
    answer = played.json("verify --file -", text, status=1)
    assert (answer["first_bad_event"], answer["problems"][0]["line"]) == (seq, seq + 1)
    assert message in answer["problems"][0]["message"]


def test_a_rewritten_history_no_longer_has_the_head_of_an_old_report(played):
    footer = played("report g Aurelia --turn 1001-Q2").out.splitlines()[-1]
    text, _ = forged(exported(played), "changed", lambda event: event.update(by=121))
    assert played.json("verify --file -", text)["valid"]
    assert "rewritten" in played(["verify", "--file", "-", "--head", footer], text, status=1).text
    assert (
        played.json(["verify", "g", "--head", footer])["old_head_event"]
        == played.json("show g --at 1001-Q2")["event"]
    )


def test_a_head_that_was_rewound_past_is_found_and_said_to_be_undone(played):
    head = played.json("show g")["head"]
    played("rewind g --to start --reason again")
    assert "later rewound" in played(f"verify g --head {head[:16]}").text


def test_an_export_cannot_hide_a_public_event(played):
    lines = exported(played, "--as Borealis")
    line = next(line for line in lines if "power_joined" in line.get("body", ""))
    line["digest"] = sha256(bytes.fromhex(line.pop("salt")) + line.pop("body").encode()).hexdigest()
    assert played.json("verify --file -", as_text(lines), status=1)["first_bad_event"] == line["seq"]


def test_a_players_export_verifies_with_no_store(played):
    played("export g mine.jsonl --as Borealis")
    assert played.json("verify --file mine.jsonl --db nowhere.db")["hidden"] > 0
    assert not Path("nowhere.db").exists()


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET body = (SELECT body FROM events WHERE seq = 1) WHERE seq = 9",
        "UPDATE events SET body = x'ff00' WHERE seq = 9",
        "UPDATE events SET audience = 'public' WHERE seq = 9",
        "DELETE FROM events WHERE seq = 9",
    ],
)
def test_the_first_bad_event_of_a_store_is_named(played, statement):
    meddle(played, statement)
    assert played.json("verify g", status=1)["first_bad_event"] == 9


def test_a_body_that_is_changed_within_its_pack_is_named(played):
    ((seq, first, data),) = meddle(played, "SELECT seq, first, data FROM packs ORDER BY seq LIMIT 1")
    bodies = Pack(seq, first, data).bodies()
    bodies[3] = bodies[3].replace(b"Aurelia", b"Aurelio")
    forged = zlib.compress(msgspec.msgpack.encode(bodies)).hex()
    meddle(played, f"UPDATE packs SET data = x'{forged}' WHERE seq = {seq}")
    assert played.json("verify g", status=1)["first_bad_event"] == first + 3


def test_a_false_snapshot_is_found_and_a_rebuild_replaces_it(played):
    ((seq, data),) = meddle(played, "SELECT seq, data FROM snapshots ORDER BY seq DESC LIMIT 1")
    false = zlib.compress(zlib.decompress(data).replace(b'"1600"', b'"9600"'))
    meddle(played, "UPDATE snapshots SET data = ? WHERE seq = ?", false, seq)
    assert credits(played) == 9600
    assert played.json("verify g", status=1)["first_bad_event"] == seq
    played("rebuild g")
    assert (credits(played), played.json("verify g")["snapshots"]) == (1600, 4)


def test_snapshots_can_be_lost_or_damaged_with_no_harm(played):
    meddle(played, "UPDATE snapshots SET data = ?", zlib.compress(b"{nonsense"))
    assert credits(played) == 1600
    assert played.json("check g Aurelia -", "pass")["orders"][0]["status"] == "done"
    meddle(played, "DELETE FROM snapshots")
    assert (credits(played), credits(played, at="1001-Q1")) == (1600, 600)
