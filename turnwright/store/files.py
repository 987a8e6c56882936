"""Naming a file to SQLite, and making a backup's file appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from turnwright.common.problems import Refusal


def uri_of(path: PurePath) -> str:
    """An absolute path as a URI. SQLite refuses a host there, so a UNC path's server stays in the path."""
    return "file:///" + quote(os.fsencode(path.as_posix().removeprefix("/")), safe="/:")


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A path to write a draft at. On a clean exit the draft becomes `path`, which it never replaces."""
    try:
        _check_free(path)
        _check_free(Path(f"{path}-wal"))  # SQLite would apply a stray write-ahead log to the new file
        with TemporaryDirectory(prefix=".turnwright-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            yield draft
            _publish(draft, path)
    except OSError as error:
        raise Refusal(f"the backup '{path}' cannot be written: {error.strerror}") from error


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike a rename, this fails if the name has been taken meanwhile
    except OSError:
        _check_free(path)
        draft.rename(path)  # the file system has no hard links


def _check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"'{path}' already exists, and a backup never overwrites")
