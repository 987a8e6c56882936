"""Trials that try to break Turnwright. `make trials` runs them at length, and the tests run each briefly."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from turnwright.store import Store


class Fault(Exception):
    """Something that must always hold did not."""


def ensure(holds: object, otherwise: str) -> None:
    if not holds:
        raise Fault(otherwise)


def ensure_equal(found: object, expected: object, what: str) -> None:
    if found == expected:
        return
    one, other = repr(found), repr(expected)
    parting = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
    near = slice(max(0, parting - 150), parting + 150)
    raise Fault(f"{what}:\n  found    {one[near]}\n  expected {other[near]}")


@contextmanager
def scratch_store() -> Iterator[Store]:
    with TemporaryDirectory() as folder, Store.open(str(Path(folder, "game.db")), create=True) as store:
        yield store
