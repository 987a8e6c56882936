"""Committed dice. A turn's seed is fixed, and its hash published, before any order is written."""

import secrets
from hashlib import blake2b, sha256
from itertools import count

_RANGE = 2**64


def random_seed() -> str:
    return secrets.token_hex(32)


def derived_seed(phrase: str, turn: str) -> str:
    """The seed of a turn in a game that is meant to be repeatable."""
    return sha256(f"{turn}\n{phrase}".encode()).hexdigest()


def commitment(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def roll(seed: str, purpose: str, dice: int, sides: int) -> tuple[int, ...]:
    """The faces of some dice. They depend on the purpose alone, so one roll never shifts another."""
    key, faces = bytes.fromhex(seed), list[int]()
    fair = _RANGE - _RANGE % sides  # a draw at or above this would favour the low faces
    draws = count()
    while len(faces) < dice:
        draw = int.from_bytes(blake2b(f"{purpose}\n{next(draws)}".encode(), key=key, digest_size=8).digest())
        if draw < fair:
            faces.append(draw % sides + 1)
    return tuple(faces)
