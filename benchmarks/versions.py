"""The two versions that a row can compare: the working tree, and a release from the repository's history."""

import io
import os
import subprocess
import zipfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

_REPOSITORY = Path(__file__).parent.parent
_CACHE = _REPOSITORY / ".bench_cache"
_RELEASE, _COMMIT = "0.1.0", "bfdcb20"


class NoHistory(Exception):
    """The release is not in this copy of the repository."""


@dataclass(frozen=True)
class Version:
    """A folder with `turnwright` in it, and the `benchmarks` that were written for that one."""

    name: str
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        """For a Python process that is to import this version, wherever it is started."""
        return {**os.environ, "PYTHONPATH": str(self.folder), "PYTHONSAFEPATH": "1"}


TODAY = Version("today", _REPOSITORY)


def release() -> Version:
    """It is unpacked the first time, and runs on the same Python and libraries as today's code."""
    folder = _CACHE / _COMMIT
    if not folder.exists():
        archive = zipfile.ZipFile(io.BytesIO(_archive()))
        _CACHE.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=_CACHE) as draft:  # so that half of one is never taken for the whole
            archive.extractall(Path(draft, _COMMIT))
            Path(draft, _COMMIT).rename(folder)
    return Version(_RELEASE, folder)


def _archive() -> bytes:
    command = ["git", "archive", "--format=zip", _COMMIT, "turnwright", "benchmarks"]
    try:
        return subprocess.run(command, cwd=_REPOSITORY, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise NoHistory(
            f"release {_RELEASE} is commit {_COMMIT}, which git cannot find here; "
            "clone the repository, or in a shallow clone run `git fetch --unshallow`"
        ) from error
