"""Each command's `--json` and each route's reply are as recorded. `python -m tests.replies` records anew."""

import re
from difflib import unified_diff
from itertools import islice
from typing import get_args

import pytest
from jsonschema import Draft202012Validator

from tests.docs.runner import DOCS
from tests.releases.surface import surface
from tests.replies.scripts import SCRIPTS, play
from tests.replies.transcripts import FOLDER, read_all
from turnwright.common.problems import Code
from turnwright.server.app import create_app
from turnwright.server.site import Site

GROUPS = {"turnwright", "turnwright battle", "turnwright discord", "turnwright notices", "turnwright map"}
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


def test_every_recorded_reply_fits_the_schema_of_its_route():
    schema = create_app(Site(None)).openapi()
    checked = set()
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            for each in (each for each in read_all() if each.is_to(f"{method.upper()} {path}")):
                content = operation["responses"][str(each.status)]["content"]
                if "application/json" in content:
                    described = content["application/json"]["schema"] | {"components": schema["components"]}
                    Draft202012Validator(described).validate(each.reply)
                else:
                    assert each.reply["type"].partition(";")[0] in content
                checked.add(each.request + str(each.status))
    assert checked == {each.request + str(each.status) for each in read_all() if each.request[0] != "$"}


def test_the_schema_describes_a_routes_own_reply():
    schema = create_app(Site(None)).openapi()
    responses = schema["paths"]["/api/games/{game}/rolls"]["post"]["responses"]
    described = responses["200"]["content"]["application/json"]["schema"] | {
        "components": schema["components"]
    }
    validator = Draft202012Validator(described)
    roll = {"game": "g", "id": "1", "faces": [3, 4], "total": 7, "problems": [], "warnings": []}
    assert validator.is_valid(roll)
    assert not validator.is_valid(roll | {"total": "seven"})
    assert not validator.is_valid({"problems": [], "warnings": []})


def test_every_code_is_explained():
    manual = (DOCS / "commands.md").read_text(encoding="utf-8")
    assert [code for code in get_args(Code) if f"| `{code}` |" not in manual] == []
