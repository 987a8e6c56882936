"""What scripts rely on: JSON, exit codes, the store's place, and files that cannot be read."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import AURELIA
from turnwright.cli import turnwright
from turnwright.common import limits

READING = ["games", "status g", "inbox g", "show g", "show g Aurelia", "template g Aurelia", "bulletin g"]
READING += ["summary g", "report g Aurelia", "check g Aurelia -", "run g --dry-run", "rules g --game"]


def test_every_command_answers_in_one_json_object(game):
    writing = ["submit g Aurelia -", "roll g 2d6 --for luck", "run g", "reports g out"]
    for command in [*READING, *writing, "rules after-ether", "rules after-ether --toml", "quote Dogfighters"]:
        assert game.json(command, "expand trade 5")["problems"] == []
    answer = game.json("check g Aurelia -", "expand logistics 4")
    assert answer["orders"][0]["price"] == {"credits": 4 * 0.5}


@pytest.mark.parametrize(
    "words",
    [
        *(f"{name} --no-such-option --json" for name in turnwright.list_commands(None)),
        "--json",
        "--json nonsense",
        "--nonsense --json",
        "run g --turns 0 --json",
        "new g --rules after-ether --set nonsense --json",
    ],
)
def test_wrong_usage_exits_2_in_json(tw, words):
    assert len(tw(words, status=2).json["problems"]) == 1


def test_options_of_all_commands_stand_before_or_after_the_subcommand(tw):
    tw("--db other.db new g --rules after-ether --start 1200")
    assert tw("--json show g --db other.db").json["turn"] == "1200-Q1"
    assert tw("--db other.db --json show g").json["turn"] == "1200-Q1"
    assert not Path(tw.location).exists()


@pytest.mark.parametrize("command", [*READING, "run g", "new g --rules nonsense"])
def test_reading_or_a_refusal_makes_no_store(tw, command):
    assert tw.json(command, "pass", status=1)["problems"]
    assert list(Path().iterdir()) == []


def test_a_file_that_cannot_be_read_is_named_with_the_cause(game):
    Path("folder").mkdir()
    Path("image").write_bytes(b"\x89PNG\r\n")
    Path("huge").write_bytes(b"a" * (limits.FILE_BYTES + 1))
    causes = {"missing": "no such file", "folder": "cannot be read", "image": "not text", "huge": "limit"}
    for command in ("submit g Aurelia", "gm g", "join g", "new h --rules"):
        for name, cause in causes.items():
            if command.startswith("new") and name in ("missing", "folder"):
                continue
            [problem] = game.json(f"{command} {name}", status=1)["problems"]
            assert (problem["file"], cause in problem["message"]) == (name, True)


def test_a_closed_pipe_gives_no_traceback(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", "turnwright", "sheet", "-", "--rules", "after-ether"],
            input=AURELIA.encode(),
            stdout=pipe,
            stderr=subprocess.PIPE,
            check=False,
        )
    assert done.stderr == b""
