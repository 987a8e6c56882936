"""Reading the files that people name, and writing the ones that they ask for."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import click

from turnwright.commands.inputs import Source
from turnwright.common import limits, text
from turnwright.common.problems import Problem, Refusal, blaming
from turnwright.terminal.shell import file_warnings

_SIGNATURE_BYTES = 7  # at the start of a file, which tell an export or our CSV from any other


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    """A file to read, or standard input for `-`."""
    if name == "-" and sys.stdin is None:
        raise Refusal(Problem("it is closed", file=shown(name)))
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            yield file
    except OSError as error:
        raise Refusal(Problem(f"it cannot be read: {_cause(error)}", file=shown(name))) from None


def read(name: str) -> Source:
    with blaming(shown(name)):
        content, warnings = text.read(read_bytes(name), named_encoding())
    file_warnings().extend(Problem(each.message, file=shown(name)) for each in warnings)
    return Source(shown(name), content)


def named_encoding() -> str | None:
    """What `--encoding` says that the command's files are in."""
    return click.get_current_context().meta.get("encoding")


def read_bytes(name: str, limit: int = limits.FILE_BYTES) -> bytes:
    """At most one byte more than the limit, which is enough to refuse a file that is too large."""
    with opened(name) as file:
        return file.read(limit + 1)


def rulebook(name: str) -> str | Source:
    """A file's text if it names one, or else the name of an installed rulebook."""
    return read(name) if is_file(name) else name


def is_file(name: str) -> bool:
    """Whether an argument that may be a name or a TOML file is the file."""
    return name == "-" or name.lower().endswith(".toml") or os.path.isfile(name)  # noqa: PTH113  it never raises


def write(name: str | Path, chunks: Iterable[bytes]) -> None:
    """Write a file whole or not at all, or write to standard output for `-`."""
    if name == "-":
        sys.stdout.buffer.writelines(chunks)
        return
    path = Path(name)
    try:
        _check_not_a_store(path)
        with TemporaryDirectory(dir=path.parent, prefix=".turnwright-") as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refusal(Problem(f"it cannot be written: {_cause(error)}", file=str(name))) from None


def write_over_same_kind(name: str, chunks: Iterable[bytes]) -> None:
    """As `write`, but a file is replaced only if it begins as this one does, like an older export."""
    chunks = iter(chunks)
    first = next(chunks, b"")
    if name != "-" and os.path.isfile(name):  # noqa: PTH113  it never raises
        with opened(name) as file:
            if not first.startswith(file.read(_SIGNATURE_BYTES)):
                raise Refusal(Problem("it holds something else, and will not be overwritten", file=name))
    write(name, chain([first], chunks))


def folder(name: str) -> Path:
    try:
        Path(name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(Problem(f"the folder cannot be made: {_cause(error)}", file=name)) from None
    return Path(name)


class FileNames:
    """Gives a safe and different file name for each text, on any system."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, title: str) -> str:
        stem = re.sub(r"[^\w-]+", "-", title).strip("-").encode()[:200].decode(errors="ignore")
        candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
        name = next(each for each in candidates if each.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name


def shown(name: str) -> str:
    return "standard input" if name == "-" else name


def _check_not_a_store(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if file.read(15) == b"SQLite format 3":
                raise Refusal(Problem("it is a database, and will not be overwritten", file=str(path)))
    elif path.exists():
        raise Refusal(Problem("it is not an ordinary file; `-` writes to standard output", file=str(path)))


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
