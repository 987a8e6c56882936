"""Each command's `--json` and each route's reply are as recorded. `python -m tests.replies` records anew."""

import re
from difflib import unified_diff
from itertools import islice

import pytest

from tests.releases.surface import surface
from tests.replies.scripts import SCRIPTS, play
from tests.replies.transcripts import FOLDER, read_all

GROUPS = {"turnwright", "turnwright battle", "turnwright notices"}
NEVER_END = {"turnwright serve", "turnwright worker"}  # so only their refusals are recorded


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.__name__)
def test_the_replies_are_as_recorded(script, tmp_path):
    differences = []
    for name, text in play(script, tmp_path).items():
        recorded = (FOLDER / name).read_text(encoding="utf-8")
        differences += islice(unified_diff(recorded.split("\n"), text.split("\n"), name, lineterm=""), 80)
    if differences:
        pytest.fail("\n".join(differences), pytrace=False)


def test_every_command_is_recorded():
    commands = {line for line in surface() if line.startswith("turnwright") and " -" not in line} - GROUPS
    recorded = {
        command
        for command in commands
        for each in read_all()
        if f"{each.request} ".startswith(f"$ {command} ") and (each.status == 0 or command in NEVER_END)
    }
    assert recorded == commands


def test_every_route_is_recorded():
    routes = {line for line in surface() if re.fullmatch(r"[A-Z]+ \S+", line)}
    recorded = {route for route in routes for each in read_all() if each.status == 200 and each.is_to(route)}
    assert recorded == routes
