"""The battles that come with Turnwright, to be opened as they are or to start one's own from."""

from importlib.resources import files
from itertools import takewhile
from typing import TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.rules.editions import named_system
from turnwright.common import names
from turnwright.reports.model import Code, Table


class Example(TypedDict):
    name: str
    system: str
    about: str
    text: str


class Examples(TypedDict):
    examples: list[Example]


@query(Permission.GAME_CREATOR)
def examples(grant: Grant, name: str | None = None) -> Result[Examples]:
    """All of them, or the file of the one that is named."""
    if name is not None:
        file = example_file(name)
        return Result({"examples": [_described(file)]}, untitled(Code(file.text)))
    found = [_described(file) for file in _files().values()]
    rows = [[each["name"], each["system"], each["about"]] for each in found]
    advice = "turnwright battle open NAME --example EXAMPLE\nturnwright battle examples EXAMPLE > mine.toml"
    return Result({"examples": found}, untitled(Table(["Example", "Rules", "About"], rows)), advice=advice)


def example_file(name: str) -> Source:
    known = _files()
    return known[names.choose(name, known, "example battle")]


def _files() -> dict[str, Source]:
    folder = files("turnwright") / "demo" / "battles"
    return {
        file.name.removesuffix(".toml"): Source(file.name, file.read_text(encoding="utf-8"))
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    }


def _described(file: Source) -> Example:
    """The first sentence of its opening comment says what it is about."""
    comment = takewhile(lambda line: line.startswith("#"), file.text.splitlines())
    about = " ".join(line.removeprefix("# ") for line in comment).partition(". ")[0]
    return {
        "name": file.name.removesuffix(".toml"),
        "system": named_system(file, "a battle file").name,
        "about": about.removesuffix("."),
        "text": file.text,
    }
