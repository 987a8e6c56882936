"""A game as JSON Lines: a header, its events, their attachments, and a line with the count and the head.

A campaign's header lists its battles, and each follows as an export of its own.
"""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

import msgspec

from turnwright.audit.links import Broken, Hidden, record_of
from turnwright.common import limits
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Problem, Refusal
from turnwright.events import chain
from turnwright.events.attachments import attachments_named
from turnwright.events.base import PUBLIC
from turnwright.events.record import Attachment, Record

T = TypeVar("T")

_FORMAT, _VERSION = "turnwright-export", 1
LONGEST_LINE = 16 * limits.FILE_BYTES  # a file of the greatest size, escaped twice over
_PIECE_BYTES = 600_000  # of an attachment, on one line


class Header(Frozen):
    format: str
    version: int
    game: str
    viewer: str | None = msgspec.field(default=None, name="as")
    battles: tuple[str, ...] = ()


def header_of(game: str, viewer: str | None, battles: Iterable[str] = ()) -> Header:
    return Header(_FORMAT, _VERSION, game, viewer, tuple(battles))


class _Line(Frozen, omit_defaults=True, forbid_unknown_fields=True):
    seq: int | None = None
    salt: str | None = None
    body: str | None = None
    digest: str | None = None
    hash: str | None = None
    withheld: bool = False
    count: int | None = None
    head: str | None = None
    attachment: str | None = None
    size: int | None = None  # of the whole attachment
    data: bytes | None = None  # its next piece


def export_lines(
    header: Header,
    records: Iterable[Record],
    may_read: Callable[[Record], bool],
    stored: Callable[[Iterable[str]], Iterable[Attachment]] = lambda _: (),
) -> Iterator[bytes]:
    """In a power's export, each event that it may not read is only a digest, and has no attachments."""
    yield _encode(header)
    named: set[str] = set()
    count, head = 0, chain.GENESIS
    for record in records:
        count, head = record.seq, record.hash
        if may_read(record):
            named.update(attachments_named(record.body))
            yield _encode(
                _Line(count, record.salt.hex(), record.body.decode(errors="replace"), hash=head.hex())
            )
        else:
            hidden = chain.digest(record.salt, record.body).hex()
            yield _encode(_Line(count, digest=hidden, hash=head.hex(), withheld=record.audience == PUBLIC))
    for digest, data in stored(sorted(named)):
        for start in range(0, len(data) or 1, _PIECE_BYTES):
            yield _encode(_Line(attachment=digest, size=len(data), data=data[start : start + _PIECE_BYTES]))
    yield _encode(_Line(count=count, head=head.hex()))


class ExportReader:
    """Reads an export one event or attachment at a time. `line` is the number of the line last read."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self.line = 0
        self._lines = self._read(lines)
        header = _decode(next(self._lines, b"").removeprefix(BOM_UTF8), Header)
        if header is None or header.format != _FORMAT:
            raise Refusal(Problem("this is not a Turnwright export, saved as UTF-8", 1))
        if header.version != _VERSION:
            raise Refusal(
                Problem(f"this export is of version {header.version}, and needs a newer Turnwright", 1)
            )
        self.header = self.current = header
        self._header_line = self.line

    def games(self) -> Iterator[Header]:
        """The header of the game, then of each battle. Its `links` must be read before the next."""
        yield self.header
        for battle in self.header.battles:
            header = _decode(next(self._lines, b""), Header)
            if header is None or (header.format, header.version, header.game) != (_FORMAT, _VERSION, battle):
                raise Refusal(
                    Problem(
                        f"the export is cut off or damaged: the battle {battle} should begin here", self.line
                    )
                )
            self.current, self._header_line = header, self.line
            yield header
        if next(self._lines, None):
            raise Refusal(Problem("this stands after the line that ends the export", self.line))

    def links(self) -> Iterator[Record | Hidden | Attachment]:
        count, head = 0, ""
        for text in self._lines:
            line = _decode(text, _Line)
            if line and line.count is not None:
                if (line.count, line.head) != (count, head) or not count:
                    raise Broken(
                        count + 1, "is missing, or the last line is wrong: it gives another count or head"
                    )
                return
            if line and line.attachment is not None:
                yield Attachment(line.attachment, self._pieces_joined(line, count))
                continue
            link = _link(count + 1, line)
            count, head = link.seq, link.hash.hex()
            yield link
        raise Broken(count + 1, "is missing: the export is cut off, and lacks its last line")

    def problem(self, broken: Broken) -> Problem:
        """Where a bad event is. A false roll is found only at the later line that reveals its seed."""
        within = "" if self.current is self.header else f"in the battle {self.current.game}, "
        return Problem(f"{within}{broken}", min(self.line, self._header_line + broken.seq))

    def _pieces_joined(self, first: _Line, last_event: int) -> bytes:
        data, size = bytearray(first.data or b""), first.size or 0
        if size > limits.ATTACHMENT_BYTES:
            message = f"an attachment is larger than the limit of {limits.ATTACHMENT_BYTES:,} bytes"
            raise Refusal(Problem(message, self.line, code="over_limit"))
        while len(data) < size:
            line = _decode(next(self._lines, b""), _Line)
            if line is None or line.attachment != first.attachment or not line.data:
                raise Broken(last_event, "is followed by an attachment that is damaged or cut short")
            data += line.data
        return bytes(data)

    def _read(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        for text in lines:
            self.line += 1
            if text.strip():
                yield text


def _link(seq: int, line: _Line | None) -> Record | Hidden:
    with suppress(ValueError):
        match line:
            case _Line(int(number), str(salt), str(body), None, str(hash)) if len(bytes.fromhex(salt)) == 16:
                return record_of(number, body.encode(), bytes.fromhex(salt), bytes.fromhex(hash))
            case _Line(int(number), None, None, str(digest), str(hash), withheld):
                return Hidden(number, bytes.fromhex(digest), bytes.fromhex(hash), withheld)
    raise Broken(seq, "is damaged or cut off, and cannot be read")


def _encode(line: Header | _Line) -> bytes:
    return msgspec.json.encode(line) + b"\n"


def _decode(text: bytes, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
