"""Versions, by which a write says what its author saw."""

from hashlib import sha256

import msgspec

from turnwright.common.problems import Stale


def version_of(*parts: object) -> str:
    """A short token that differs whenever the parts do. Give it only what its reader may know."""
    return sha256(msgspec.json.encode(parts)).hexdigest()[:16]


def check_version(seen: str | None, current: str, otherwise: str, **handed_back: object) -> None:
    """Refuse a write that was made from another version. One that names no version is let through."""
    if seen is not None and seen != current:
        raise Stale(otherwise, version=current, **handed_back)
