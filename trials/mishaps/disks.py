"""A disk that fills during a write: a small tmpfs, or a limit on the size of one process's files."""

import os
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from trials import ensure
from trials.mishaps.witness import Witness

_PAGE = 4096


class NoSmallDisk(Exception):
    """This user may not mount a tmpfs."""


@contextmanager
def small_disk() -> Iterator[str]:
    with TemporaryDirectory(prefix="turnwright-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            raise NoSmallDisk("mounting a tmpfs needs root")
        try:
            yield folder
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


def fill_disk(location: str, times: int, rng: Random, disk: Path) -> Counter[str]:
    """Leave a few pages free, and play until a write is refused. Then make room, and play on."""
    ensure(os.path.ismount(disk), "only a disk of the trial's own may be filled")
    witness, tally, ballast = Witness(location), Counter[str](), disk / "ballast"
    for _ in range(times):
        with ballast.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(disk).free - rng.randint(0, 40) * _PAGE)
        _play_until_refused(witness, rng, tally)
        ballast.unlink()
        witness.submit()
    tally["orders acknowledged"] = witness.testify()
    return tally


def limit_file_size(location: str, times: int, rng: Random) -> Counter[str]:
    """For SQLite, whose files the command itself writes."""
    witness, tally = Witness(location), Counter[str]()
    for _ in range(times):
        _play_until_refused(witness, rng, tally, rng.randint(4, 24) * _PAGE)
        witness.submit()
    tally["orders acknowledged"] = witness.testify()
    return tally


def _play_until_refused(
    witness: Witness, rng: Random, tally: Counter[str], file_size: int | None = None
) -> None:
    for _ in range(200):
        if is_run := rng.random() < 0.6:
            ending = witness.running(file_size=file_size).finish()
            witness.note_run(ending)
        else:
            text, child = witness.submitting(
                story=f"# {rng.randbytes(1500).hex()}\n" * 8, file_size=file_size
            )
            witness.heard_of_order(text, ending := child.finish())
        if ending.status:
            ensure("disk" in ending.refusal, f"a full disk was told as: {ending.refusal}")
            tally["runs refused" if is_run else "submissions refused"] += 1
            return
    ensure(False, "the disk never filled")
