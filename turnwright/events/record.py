"""An event as the store holds it."""

import msgspec


class Record(msgspec.Struct, frozen=True, gc=False):
    """One link of a game's chain.

    `body` is the truth. `turn`, `kind` and `audience` repeat what it says, so that they can be searched.
    """

    seq: int
    turn: str
    kind: str
    audience: str
    body: bytes
    salt: bytes
    hash: bytes
