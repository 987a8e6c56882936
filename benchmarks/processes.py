"""Whole commands, timed from outside."""

import os
import subprocess
import sys
from time import perf_counter

from benchmarks.bench import Bench


class Command:
    """Python with some arguments. Calling it runs it, gives its time, and keeps what it printed."""

    def __init__(self, bench: Bench, *arguments: str) -> None:
        self._command = [sys.executable, *arguments]
        self.printed = ""
        self._environment = dict(os.environ)
        if self._environment.pop("PYTHONDONTWRITEBYTECODE", None):  # an installed package has its bytecode
            self._environment["PYTHONPYCACHEPREFIX"] = str(bench.folder / "bytecode")

    def __call__(self) -> float:
        began = perf_counter()
        self.printed = subprocess.check_output(self._command, env=self._environment, encoding="utf-8")
        return perf_counter() - began
