"""Committed dice. What a turn's dice are rolled on is fixed, and its hash published, as the turn opens.

Public dice are rolled on the turn's seed, which all are shown once it has run. The GM and each power roll
their own on a key, which comes from a private seed that no player is ever shown.
"""

import secrets
from hashlib import blake2b, sha256
from itertools import count

_RANGE = 2**64


def random_seed() -> str:
    return secrets.token_hex(32)


def derived_seed(phrase: str, turn: str) -> str:
    """The seed of a turn in a game that is meant to be repeatable."""
    return sha256(f"{turn}\n{phrase}".encode()).hexdigest()


def key(private_seed: str, holder: str) -> str:
    """The key to one holder's dice. It tells nothing of the seed, or of any other key."""
    return blake2b(holder.encode(), key=bytes.fromhex(private_seed), digest_size=32).hexdigest()


def commitment(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def roll(seed_or_key: str, purpose: str, dice: int, sides: int) -> tuple[int, ...]:
    """The faces of some dice. They depend on the purpose alone, so one roll never shifts another."""
    secret, faces = bytes.fromhex(seed_or_key), list[int]()
    fair = _RANGE - _RANGE % sides  # a draw at or above this would favour the low faces
    draws = count()
    while len(faces) < dice:
        draw = int.from_bytes(
            blake2b(f"{purpose}\n{next(draws)}".encode(), key=secret, digest_size=8).digest()
        )
        if draw < fair:
            faces.append(draw % sides + 1)
    return tuple(faces)
