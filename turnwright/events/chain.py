"""The salted hash chain. `docs/log-format.md` gives the format for anyone who wants to check it."""

import secrets
from collections.abc import Iterator
from hashlib import sha256

GENESIS = bytes(32)
_SALT_BYTES = 16


def salts() -> Iterator[bytes]:
    """Salt keeps a hidden event from being guessed from its digest."""
    while True:
        drawn = secrets.token_bytes(64 * _SALT_BYTES)  # a draw costs as much as a hash, whatever its size
        yield from (drawn[start : start + _SALT_BYTES] for start in range(0, len(drawn), _SALT_BYTES))


def digest(salt: bytes, body: bytes) -> bytes:
    return sha256(salt + body).digest()


def link(previous: bytes, public: bool, digest: bytes) -> bytes:
    """The link covers whether the event is public, so that no export hides one that is, unseen."""
    return sha256(previous + (b"\x01" if public else b"\x00") + digest).digest()
