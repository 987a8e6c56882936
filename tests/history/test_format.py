"""The stored format is as `docs/log-format.md` says, and stays readable."""

import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from turnwright.events import chain
from turnwright.events.base import PublicEvent
from turnwright.events.envelope import Codec, Entry

DOCS = Path(__file__).parents[2] / "docs"
NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


def documented_verifier(export):
    (code,) = re.findall(r"```python.*?\n(.*?)```", (DOCS / "log-format.md").read_text("utf-8"), re.DOTALL)
    Path("export.jsonl").write_text(export, encoding="utf-8")
    command = [sys.executable, "-I", "-c", code, "export.jsonl"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("viewer", ["", "--as Aurelia", "--as Borealis"])
def test_the_documented_verifier_agrees_with_ours(played, viewer):
    played("roll g 3d20 --for omens")
    played("roll g d7 --for plots --power Aurelia")
    played("run g")
    played("rewind g --to 1001-Q3 --reason again --new-dice --keep-rulings")
    played("run g")
    export = played(f"export g - {viewer}").out
    assert documented_verifier(export).stdout.strip() == played.json("verify g")["head"]
    assert "breaks the chain" in documented_verifier(export.replace("omens", "amens")).stderr


class Hailed(PublicEvent, tag="hailed/2"):
    names: tuple[str, ...]


class HailedOne(PublicEvent, tag="hailed"):
    name: str

    def upcast(self):
        return Hailed((self.name,))


def test_an_old_version_of_an_event_is_read_as_the_new():
    (record,) = Codec([HailedOne]).seal([Entry(1, "1001-Q1", NOON, HailedOne("Vega"))], chain.GENESIS)
    event = Codec([HailedOne, Hailed]).event(record.body)
    assert (event, event.kind) == (Hailed(("Vega",)), record.kind)


def test_an_event_that_could_not_be_read_back_is_never_stored():
    with pytest.raises(TypeError):
        list(Codec([Hailed]).seal([Entry(1, "1001-Q1", NOON, Hailed(["a list"]))], chain.GENESIS))


def test_the_same_event_never_has_the_same_digest_twice():
    entry = Entry(1, "1001-Q1", NOON, Hailed(("Vega",)))
    first, second = Codec([Hailed]).seal([entry, entry], chain.GENESIS)
    assert first.body == second.body
    assert chain.digest(first.salt, first.body) != chain.digest(second.salt, second.body)
