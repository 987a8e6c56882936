"""Runs the commands that a page of the docs shows, and holds the page to what they print.

A fenced block with `file=NAME` in its info string is written to that file when the page reaches it. In a
`console` block, each `$ turnwright ...` line is run. It may take a here-document (`<<'EOF'`), send its output
to a file (`> NAME`), and end with `# exits N`. Each line shown below it must be in the real output, in that
order, whatever the white space; `...` stands for anything.
"""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


@dataclass
class Command:
    line: str
    words: list[str]
    status: int = 0
    stdin: str | None = None
    target: str | None = None
    shown: list[str] = field(default_factory=list)


def blocks(path: Path) -> list[tuple[list[str], str]]:
    """A page's fenced blocks: the words of the info string, and the text."""
    tokens = MarkdownIt().parse(path.read_text(encoding="utf-8"))
    return [(token.info.split(), token.content) for token in tokens if token.type == "fence"]


def has_commands(path: Path) -> bool:
    return any(info[:1] == ["console"] for info, _ in blocks(path))


def run_page(path: Path, tw) -> None:
    """Follow a page from top to bottom in the current folder. `tw` is the fixture of that name."""
    for info, text in blocks(path):
        for file in (Path(word.removeprefix("file=")) for word in info if word.startswith("file=")):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        if info[:1] == ["console"]:
            for command in _commands(text):
                _run(command, tw)


def assert_shown(shown: list[str], printed: str, source: str) -> None:
    rest = _squeezed(printed)
    for line in shown:
        for piece in filter(None, map(_squeezed, line.split("..."))):
            _, found, rest = rest.partition(piece)
            assert found, f"`{source}` does not print this, or not at this place:\n{line}\n\n{printed}"


def _commands(text: str) -> Iterator[Command]:
    first, *entries = re.split(r"(?m)^\$ ", text)
    assert not first.strip(), f"a console block begins with `$ `, not: {first}"
    for entry in entries:
        lines = iter(entry.splitlines())
        line = next(lines)
        program, *words = shlex.split(line, comments=True)
        assert program == "turnwright", f"only turnwright can be run, so put this in an `sh` block: {line}"
        command = Command(line, words)
        if exits := re.search(r"# exits (\d+)\s*$", line):
            command.status = int(exits[1])
        if "<<EOF" in words:
            words.remove("<<EOF")
            command.stdin = "".join(f"{each}\n" for each in takewhile(lambda each: each != "EOF", lines))
        if words[-2:-1] == [">"]:
            command.words, command.target = words[:-2], words[-1]
        command.shown = list(lines)
        yield command


def _run(command: Command, tw) -> None:
    output = tw(command.words, command.stdin, command.status)
    if command.target:
        tw.write(command.target, output.out)
    assert_shown(command.shown, output.out + output.err, command.line)


def _squeezed(text: str) -> str:
    return "".join(text.split())
