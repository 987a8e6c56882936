"""Changing something exactly once: the act and the receipt for it are one transaction."""

import time
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, Header, HTTPException, Request, Response

from turnwright.commands.answer import Answer, said
from turnwright.common import names
from turnwright.common.problems import Problem, Refusal, Stale
from turnwright.events.base import PUBLIC
from turnwright.history import History, Place
from turnwright.server.api.bodies import Placed
from turnwright.server.api.replies import encoded
from turnwright.server.visits import WRITING, SignedIn
from turnwright.store import Store
from turnwright.store.receipts import Receipt, Receipts

Command = Callable[[Store], Answer]

_KEPT_SECONDS = 7 * 24 * 60 * 60
_Key = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[!-~]{1,200}$",
        description="Any text that is new for each act, such as a UUID. It is remembered for a week.",
    ),
]


async def _digest(request: Request) -> bytes:
    target = f"{request.method} {request.url.path}?{request.url.query}\n"
    return sha256(target.encode(errors="replace") + await request.body()).digest()


class _Act:
    """Call it with a command, which must use only the store that it is given, and may be run again."""

    def __init__(
        self,
        visit: SignedIn,
        key: _Key,
        digest: Annotated[bytes, Depends(_digest)],
        _: Annotated[None, *WRITING],
    ) -> None:
        self._visit, self._key, self._digest = visit, key, digest

    def __call__(self, command: Command) -> Response:
        store = self._visit.store
        try:
            return store.transact(lambda unit: self._as_before(unit) or self._anew(unit, command))
        except Refusal:  # perhaps only because a twin of this request has just been acted on
            if earlier := self._as_before(store):
                return earlier
            raise

    def at(self, game: str, meant: Placed, command: Command) -> Response:
        """The same, if the game is still where the request was written for."""

        def if_fresh(store: Store) -> Answer:
            with store.write(game, [PUBLIC]) as log:  # a turn is opened and rewound in public
                check_place(History(log).place, meant)
            return command(store)

        return self(if_fresh)

    def _as_before(self, store: Store) -> Response | None:
        with store.connected(write=False) as connection:
            earlier = Receipts(connection, self._visit.someone).find(
                self._key, int(time.time()) - _KEPT_SECONDS
            )
        if earlier and earlier.request != self._digest:
            raise HTTPException(400, "this Idempotency-Key was used for another request")
        return earlier and Response(earlier.answer, 200, {"Idempotent-Replayed": "true"}, "application/json")

    def _anew(self, store: Store, command: Command) -> Response:
        request, answer, now = self._visit.request, command(store), int(time.time())
        body = encoded(request, answer)
        kept = encoded(request, _without_link(answer)) if "link" in answer.data else body
        with store.connected(write=True) as connection:
            receipts = Receipts(connection, self._visit.someone)
            receipts.forget(now - _KEPT_SECONDS)
            receipts.add(self._key, Receipt(self._digest, kept), now)
        return Response(body, media_type="application/json")


Act = Annotated[_Act, Depends()]


async def take_turn(request: Request) -> AsyncIterator[None]:
    """An act joins the queue before anything else is done with it, so that it keeps its place by arrival."""
    if Act not in request.scope["endpoint"].__annotations__.values():
        yield
        return
    game, power = (names.key(request.path_params.get(part, "")) for part in ("game", "power"))
    async with request.app.state.site.queue.in_turn(game, power or None) as request.state.ticket:
        yield


def check_place(place: Place, meant: Placed) -> None:
    if place != (meant.turn, meant.line):
        why = "the game has been rewound since" if meant.line != place.line else "that turn is not open"
        raise Stale(
            f"this was written for {meant.turn}, but {why}; {place.turn} is open, and nothing was done",
            **meant.model_dump(include={"text", "reply", "reason"}) | place._asdict(),
        )


def _without_link(answer: Answer) -> Answer:
    """A key is never stored, so an answer that is sent again cannot hold it."""
    if not answer.data["link"]:
        return answer
    lost = Problem("a link is shown only once; renew this one to get another")
    return replace(answer, data=answer.data | {"link": None}, document=said("Done."), warnings=[lost])
