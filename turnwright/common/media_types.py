"""The kinds of picture that are stored and served."""

_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif"}

PICTURE_SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif"}


def picture_type(data: bytes) -> str | None:
    """A file's media type, by its first bytes, or None if it is no such picture."""
    return next((kind for signature, kind in _SIGNATURES.items() if data.startswith(signature)), None)
