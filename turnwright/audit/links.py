"""The links of a chain as a verifier sees them, with no game system to read their events."""

import msgspec

from turnwright.common.frozen import Frozen
from turnwright.events.base import unversioned
from turnwright.events.envelope import Envelope
from turnwright.events.record import Record
from turnwright.events.rolls import Roll, Throw


class Broken(Exception):
    """The first event that cannot be trusted."""

    def __init__(self, seq: int, why: str) -> None:
        super().__init__(f"event {seq} {why}")
        self.seq = seq


class Hidden(Frozen):
    """An event that its reader may not see, with just enough to carry the chain across it."""

    seq: int
    digest: bytes
    hash: bytes
    withheld: bool = False  # it is public, but was undone while its turn's results were held back


class Outline(Frozen):
    """The fields of an event that bear on the dice."""

    kind: str
    turn: str = ""
    seed: str = ""
    private_seed: str = ""
    commitment: str = ""
    key_commitments: dict[str, str] = msgspec.field(default_factory=dict)
    name: str = ""
    new_name: str = ""
    key: str = ""
    keys: tuple[str, ...] = ()
    purpose: str = ""
    battle: str = ""
    head: str = ""
    to: int = 0
    roll: Roll | None = None
    rolls: tuple[Throw, ...] = ()


class _Sketch(Frozen):
    """All that is read of any other kind, whose fields may have the same names and mean other things."""

    kind: str
    rolls: tuple[Throw, ...] = ()


_OUTLINED = {
    *("seed_drawn", "turn_opened", "turn_closed", "rewound", "battle_joined", "battle_settled"),
    *("rolled", "roll_hidden", "rolled_in_secret", "rolled_for"),
    *("key_committed", "key_shown", "keys_published", "power_renamed"),
}
_outline = msgspec.json.Decoder(Envelope[Outline]).decode
_sketch = msgspec.json.Decoder(Envelope[_Sketch]).decode


def record_of(seq: int, body: bytes, salt: bytes, hash: bytes) -> Record:
    """A record whose searchable fields are taken from its body."""
    envelope = outline_of(seq, body)
    return Record(seq, envelope.turn, unversioned(envelope.event.kind), envelope.audience, body, salt, hash)


def outline_of(seq: int, body: bytes) -> Envelope[Outline]:
    try:
        envelope = _sketch(body)
        if unversioned(envelope.event.kind) in _OUTLINED:
            return _outline(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Broken(seq, "is damaged, and cannot be read") from None
    event = Outline(envelope.event.kind, rolls=envelope.event.rolls)
    return Envelope(envelope.turn, envelope.at, envelope.audience, event, envelope.by)
