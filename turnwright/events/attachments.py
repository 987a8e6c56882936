"""A file that is too large for an event, such as a map's artwork, is kept beside the log under its digest.

An event lists the digests of its files in a field called `attachments`, so the chain vouches for them too.
"""

import msgspec

from turnwright.events.envelope import Envelope


class _Naming(msgspec.Struct):
    attachments: tuple[str, ...] = ()


_decode = msgspec.json.Decoder(Envelope[_Naming]).decode


def attachments_named(body: bytes) -> tuple[str, ...]:
    """The digests that a stored event lists. Damage is left for the chain to find."""
    if b'"attachments"' not in body:  # true of nearly every event, and far quicker than decoding it
        return ()
    try:
        return _decode(body).event.attachments
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return ()
