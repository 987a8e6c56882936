"""Changing something exactly once: the act and the receipt for it are one transaction."""

import time
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, Header, HTTPException, Request, Response

from turnwright.commands.answer import Answer, said
from turnwright.common.problems import Problem, Stale
from turnwright.history import History, Place
from turnwright.server.api.bodies import Placed
from turnwright.server.api.replies import encoded
from turnwright.server.visits import SignedIn
from turnwright.store import Store
from turnwright.store.receipts import Receipts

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
    """Call it with a command, which must use the store that it is given and no other."""

    def __init__(self, visit: SignedIn, key: _Key, digest: Annotated[bytes, Depends(_digest)]) -> None:
        self._visit, self._key, self._digest = visit, key, digest

    def __call__(self, command: Command) -> Response:
        request, now = self._visit.request, int(time.time())
        with self._visit.store.atomically() as store, store.connected(write=True) as connection:
            receipts = Receipts(connection, self._visit.someone)
            receipts.forget(now - _KEPT_SECONDS)
            if earlier := receipts.claim(self._key, self._digest, now):
                if earlier.request != self._digest:
                    raise HTTPException(400, "this Idempotency-Key was used for another request")
                return Response(earlier.answer, 200, {"Idempotent-Replayed": "true"}, "application/json")
            answer = command(store)
            body = encoded(request, answer)
            receipts.settle(
                self._key, encoded(request, _without_link(answer)) if "link" in answer.data else body
            )
        return Response(body, media_type="application/json")

    def at(self, game: str, meant: Placed, command: Command) -> Response:
        """The same, if the game is still where the request was written for."""

        def if_fresh(store: Store) -> Answer:
            with store.write(game) as log:  # for its lock, which is then held to the end
                _check_place(History(log).place, meant)
            return command(store)

        return self(if_fresh)


Act = Annotated[_Act, Depends()]


def _check_place(place: Place, meant: Placed) -> None:
    if place != (meant.turn, meant.line):
        why = "the game has been rewound since" if meant.line != place.line else "that turn is not open"
        raise Stale(
            f"this was written for {meant.turn}, but {why}; {place.turn} is open, and nothing was done",
            **meant.model_dump(include={"text"}) | place._asdict(),
        )


def _without_link(answer: Answer) -> Answer:
    """A key is never stored, so an answer that is sent again cannot hold it."""
    if not answer.data["link"]:
        return answer
    lost = Problem("a link is shown only once; renew this one to get another")
    return replace(answer, data=answer.data | {"link": None}, document=said("Done."), warnings=[lost])
