"""Each limit, at it and one past it, in a process whose memory and time are capped."""

import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple

from trials import Fault, ensure, scratch_store
from trials.limits.probes import PROBES, Desk
from turnwright.common import limits
from turnwright.common.problems import Refusal

MEGABYTES = 1_000  # of address space
MEGABYTES_FOR = dict.fromkeys(("MAP_PIXELS", "MAP_POINTS", "ATTACHMENT_BYTES"), 2_000)  # each a whole map
SECONDS = 300  # of the processor


class Cost(NamedTuple):
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s and {self.megabytes} MB"


def refusal_at(limit: str, size: int) -> str:
    """Why a use of this size is refused, or nothing if it is taken."""
    with scratch_store() as store:
        try:
            PROBES[limit](Desk(store), size)
        except Refusal as refusal:
            return str(refusal)
    return ""


def try_at(limit: str) -> None:
    refusal = refusal_at(limit, getattr(limits, limit))
    ensure(not refusal, f"{limit} was refused at the limit: {refusal[:300]}")


def try_past(limit: str) -> None:
    most = getattr(limits, limit)
    refusal = refusal_at(limit, most + 1)
    ensure(f"{most:,}" in refusal or str(most) in refusal, f"past {limit}: {refusal[:300] or 'it was taken'}")


def capped(limit: str, past: bool) -> Cost:
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        try:
            return pool.submit(_measured, limit, past).result()
        except (BrokenProcessPool, MemoryError):
            megabytes = MEGABYTES_FOR.get(limit, MEGABYTES)
            raise Fault(f"{limit} needs more than {SECONDS} seconds or {megabytes:,} MB") from None


def _measured(limit: str, past: bool) -> Cost:
    most = MEGABYTES_FOR.get(limit, MEGABYTES) << 20
    resource.setrlimit(resource.RLIMIT_AS, (most, most))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    began = time.process_time()
    (try_past if past else try_at)(limit)
    return Cost(time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10)
