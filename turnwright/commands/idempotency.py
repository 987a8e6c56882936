"""Carrying a request out once: its writes and the receipt for them are one transaction."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from turnwright.commands.actors import Idempotency
from turnwright.commands.results import AnyResult, untitled
from turnwright.common.problems import Problem, Refusal
from turnwright.store.receipts import Receipt, Receipts

if TYPE_CHECKING:
    from turnwright.store import Store
    from turnwright.store.people import Person

R = TypeVar("R", bound=AnyResult)

_KEPT_SECONDS = 7 * 24 * 60 * 60


class AlreadyDone(Exception):
    """The request was carried out before, and has not been again. `reply` is what was sent back then."""

    def __init__(self, reply: bytes) -> None:
        self.reply = reply


class KeyReused(Refusal):
    code = "key_reused"


def once(store: "Store", person: "Person", request: Idempotency, work: Callable[["Store"], R]) -> R:
    """The work must use only the store that it is given, and may be run again after a conflict."""

    def attempt(unit: "Store") -> R:
        _check_is_new(unit, person, request)
        result, now = work(unit), int(time.time())
        receipt = Receipt(request.digest, request.encode(_without_link(result)))
        with unit.connected(write=True) as connection:
            receipts = Receipts(connection, person)
            receipts.forget(now - _KEPT_SECONDS)
            receipts.add(request.key, receipt, now)
        return result

    try:
        return store.transact(attempt)
    except Refusal:  # perhaps only because a copy of this request has just been carried out
        _check_is_new(store, person, request)
        raise


def _check_is_new(store: "Store", person: "Person", request: Idempotency) -> None:
    with store.connected(write=False) as connection:
        earlier = Receipts(connection, person).find(request.key, int(time.time()) - _KEPT_SECONDS)
    if earlier and earlier.request != request.digest:
        raise KeyReused("this Idempotency-Key was used for another request")
    if earlier:
        raise AlreadyDone(earlier.answer)


def _without_link(result: AnyResult) -> AnyResult:
    """A link holds a person's secret key, which is never stored, so a receipt cannot hold the link."""
    if not result.data.get("link"):
        return result
    lost = Problem("a link is shown only once; renew this one to get another")
    return replace(result, data={**result.data, "link": None}, document=untitled("Done."), warnings=[lost])
