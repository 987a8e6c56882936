"""Attachments in a store and in an export, with a hand-made chain that no game system need read."""

import json

import pytest

from turnwright.audit.exports import ExportReader, export_lines, header_of
from turnwright.audit.links import Broken, record_of
from turnwright.audit.verifier import Verifier
from turnwright.common.problems import Refusal
from turnwright.events import chain
from turnwright.events.record import Attachment
from turnwright.store import Store

LARGE, SECRET = Attachment.of(bytes(range(256)) * 5_000), Attachment.of(b"for the GM")


def records(*named):
    head, salt = chain.GENESIS, bytes(16)
    for seq, (audience, attachment) in enumerate(named, 1):
        event = {"kind": "pictured", "attachments": [attachment.digest]}
        body = json.dumps({"turn": "1", "at": "2020-01-01T00:00:00Z", "audience": audience, "event": event})
        head = chain.link(head, audience == "public", chain.digest(salt, body.encode()))
        yield record_of(seq, body.encode(), salt, head)


def exported(may_read=lambda _: True):
    log = records(("public", LARGE), ("gm", SECRET), ("public", LARGE))
    held = {each.digest: each for each in (LARGE, SECRET)}
    return list(export_lines(header_of("g", None), log, may_read, lambda digests: map(held.get, digests)))


def verified(lines):
    verifier, links = Verifier(), list(ExportReader(lines).links())
    for link in links:
        verifier.check(link)
    verifier.finish()
    return sorted(link for link in links if isinstance(link, Attachment))


def test_a_game_reads_only_its_own_attachments(location):
    with Store.open(location, create=True) as store:
        with store.create("one") as one:
            one.attachments.add(LARGE)
            one.attachments.add(LARGE)
        with store.create("other") as other, pytest.raises(Refusal, match="missing"):
            other.attachments.read(LARGE.digest)
        with store.atomically() as unit, unit.read("one") as one, unit.create("copy") as copy:
            copy.attachments.copy_from(one.attachments)
            assert copy.attachments.read(LARGE.digest) == LARGE.data


def test_a_backup_has_them(location, tmp_path):
    with Store.open(location, create=True) as store:
        with store.create("one") as log:
            log.attachments.add(LARGE)
        store.backup(tmp_path / "backup.db")
    with Store.open(str(tmp_path / "backup.db")) as backup, backup.read("one") as log:
        assert log.attachments.read(LARGE.digest) == LARGE.data


def test_a_damaged_one_is_refused_until_it_is_added_again(tmp_path):
    with Store.open(str(tmp_path / "game.db"), create=True) as store, store.create("one") as log:
        log.attachments.add(LARGE._replace(data=b"something else"))
        with pytest.raises(Refusal, match="damaged"):
            log.attachments.read(LARGE.digest)
        log.attachments.add(LARGE)
        assert log.attachments.read(LARGE.digest) == LARGE.data


def test_an_export_has_each_once_and_none_that_only_a_hidden_event_names():
    assert verified(exported()) == sorted([LARGE, SECRET])
    assert verified(exported(lambda record: record.audience == "public")) == [LARGE]


@pytest.mark.parametrize(("dropped", "fault"), [(slice(1, 2), "cut short"), (slice(None), "missing")])
def test_an_export_that_lacks_part_of_one_does_not_verify(dropped, fault):
    lines = exported()
    pieces = [line for line in lines if json.loads(line).get("attachment") == LARGE.digest]
    with pytest.raises(Broken, match=f"an attachment that .*{fault}"):
        verified([line for line in lines if line not in pieces[dropped]])
