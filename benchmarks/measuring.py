"""Taking times and sizes, and holding their ratios to targets."""

import gc
import resource
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import get_context
from time import perf_counter
from typing import Any, NamedTuple

Work = Callable[[], object]


@dataclass(frozen=True)
class Ratio:
    """`over` divided by `under`, each as it is shown."""

    what: str
    over: float
    under: float
    shown: Callable[[float], str]
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        ratio = self.over / self.under
        line = f"{self.what:52} {self.shown(self.over):>10} / {self.shown(self.under):>10} = {ratio:5.2f}x"
        if self.at_least is not None:
            return f"{line}  at least {self.at_least:g}x: {'holds' if ratio >= self.at_least else 'MISSED'}"
        if self.at_most is not None:
            return f"{line}  at most {self.at_most:g}x: {'holds' if ratio <= self.at_most else 'MISSED'}"
        return line


class Cost(NamedTuple):
    seconds: float
    memory: int  # bytes, at the peak


def as_time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def as_memory(size: float) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"


def require(holds: object, otherwise: str) -> None:
    """A time counts only if the work was done, and done right."""
    if not holds:
        raise AssertionError(otherwise)


def timed(work: Work) -> float:
    gc.collect()  # so that neither side pays for what the other left
    began = perf_counter()
    work()
    return perf_counter() - began


@contextmanager
def frozen_heap() -> Iterator[None]:
    """Keep the collector of garbage from looking through the benchmark's own data, time after time."""
    gc.collect()
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def by_turns(repeats: int, *sides: Callable[[], float]) -> list[tuple[float, ...]]:
    """Each side's measurements. The sides take turns, so that a busy moment falls on all of them."""
    return list(zip(*([side() for side in sides] for _ in range(repeats)), strict=True))


def allocated(work: Work) -> int:
    """The most that Python held for the work at once, without what the process held before."""
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def alone(work: Callable[[], Any]) -> tuple[Any, Cost]:
    """Do the work in a new process. Its time leaves out the start, and its memory is the whole process's."""
    # A process that was spawned from this one would report this one's peak as its own.
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        return pool.submit(_with_cost, work).result()


def _with_cost(work: Callable[[], Any]) -> tuple[Any, Cost]:
    began = perf_counter()
    result = work()
    seconds, peak = perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return result, Cost(seconds, peak if sys.platform == "darwin" else peak * 1024)
