"""Whole commands, timed from outside."""

import subprocess
import sys
from time import perf_counter

from benchmarks.bench import Bench
from benchmarks.versions import TODAY, Version

_START = """
import sys
from benchmarks import campaign
from turnwright.store import Store

with Store.open(sys.argv[1], create=True) as store:
    campaign.start(store, int(sys.argv[2]))
"""


class Command:
    """Python with some arguments. Calling it runs it, gives its time, and keeps what it printed."""

    def __init__(self, bench: Bench, *arguments: str, version: Version = TODAY) -> None:
        self._command = [sys.executable, *arguments]
        self.printed = ""
        self._environment = version.environment
        if self._environment.pop("PYTHONDONTWRITEBYTECODE", None):  # an installed package has its bytecode
            self._environment["PYTHONPYCACHEPREFIX"] = str(bench.folder / "bytecode")

    def __call__(self) -> float:
        began = perf_counter()
        self.printed = subprocess.check_output(self._command, env=self._environment, encoding="utf-8")
        return perf_counter() - began


def started_by(version: Version, bench: Bench, nations: int) -> str:
    """The path of a new store, in which that version has begun the benchmarks' campaign, with no map."""
    path = bench.new_path()
    Command(bench, "-c", _START, path, str(nations), version=version)()
    return path
