"""Damaged input for every parser. It must give a result or a refusal, and soon."""

import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from trials import Fault, scratch_store
from trials.fuzz.bench import Bench
from trials.fuzz.targets import TARGETS
from turnwright.common.problems import Refusal

# How many inputs a seed gives.
_INPUTS = {
    "house-rules": 20,
    "floods": 4,
    "own-orders": 50,
    "painted-maps": 30,
    "map-names": 20,
    "prose-floods": 10,
}
_USUAL_INPUTS = 100
SECONDS = 30  # of the processor, for one input and the turns that follow it


def fuzz(target: str, seed: int, inputs: int | None = None) -> Counter[str]:
    rng, tally = Random(f"{target} {seed}"), Counter[str]()
    count = inputs or _INPUTS.get(target, _USUAL_INPUTS)
    with scratch_store() as store:
        bench = Bench(store, rng)
        for _ in range(count):
            case = TARGETS[target](bench)
            data = case.damage(rng, case.sound)
            try:
                with _soon():
                    case.feed(data)
                tally["taken"] += 1
            except Refusal:
                tally["refused"] += 1
            except Exception as failure:
                changed = (line for line in dict.fromkeys(data.splitlines()) if line not in case.sound)
                failure.add_note(f"The damaged lines: {b' / '.join(changed)[:600]!r}")
                failure.add_note(
                    f"Again: python -m trials fuzz {target} --first {seed} --count 1 --inputs {count}"
                )
                raise
    return tally


class _TooSlow(BaseException):
    """No `except Exception` in a parser can swallow it."""


@contextmanager
def _soon() -> Iterator[None]:
    def stop(*_: object) -> None:
        raise _TooSlow

    earlier = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        yield
    except _TooSlow as slow:
        raise Fault(f"it took over {SECONDS} seconds").with_traceback(slow.__traceback__) from None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)
