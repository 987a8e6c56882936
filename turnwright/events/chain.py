"""The salted hash chain. `docs/log-format.md` gives the format for anyone who wants to check it."""

import secrets
from hashlib import sha256

GENESIS = bytes(32)


def new_salt() -> bytes:
    """Salt keeps a hidden event from being guessed from its digest."""
    return secrets.token_bytes(16)


def digest(salt: bytes, body: bytes) -> bytes:
    return sha256(salt + body).digest()


def link(previous: bytes, public: bool, digest: bytes) -> bytes:
    """The link covers whether the event is public, so that an export cannot hide one that is."""
    return sha256(previous + (b"\x01" if public else b"\x00") + digest).digest()
