"""A game as JSON Lines: a header, a line for each event, and a last line with the count and the head.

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
from turnwright.events.record import Record

T = TypeVar("T")

_FORMAT, _VERSION = "turnwright-export", 1
LONGEST_LINE = 16 * limits.FILE_BYTES  # a file of the greatest size, escaped twice over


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
    count: int | None = None
    head: str | None = None


def export_lines(
    header: Header, records: Iterable[Record], may_read: Callable[[Record], bool]
) -> Iterator[bytes]:
    """In a power's export, each event that it may not read is only a digest."""
    yield _encode(header)
    count, head = 0, chain.GENESIS
    for record in records:
        count, head = record.seq, record.hash
        if may_read(record):
            yield _encode(
                _Line(count, record.salt.hex(), record.body.decode(errors="replace"), hash=head.hex())
            )
        else:
            yield _encode(_Line(count, digest=chain.digest(record.salt, record.body).hex(), hash=head.hex()))
    yield _encode(_Line(count=count, head=head.hex()))


class ExportReader:
    """Reads an export in constant memory. `line` is the number of the line last read."""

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

    def links(self) -> Iterator[Record | Hidden]:
        count, head = 0, ""
        for text in self._lines:
            line = _decode(text, _Line)
            if line and line.count is not None:
                if (line.count, line.head) != (count, head) or not count:
                    raise Broken(
                        count + 1, "is missing, or the last line is wrong: it gives another count or head"
                    )
                return
            link = _link(count + 1, line)
            count, head = link.seq, link.hash.hex()
            yield link
        raise Broken(count + 1, "is missing: the export is cut off, and lacks its last line")

    def problem(self, broken: Broken) -> Problem:
        """Where a bad event is. A false roll is found only at the later line that reveals its seed."""
        within = "" if self.current is self.header else f"in the battle {self.current.game}, "
        return Problem(f"{within}{broken}", min(self.line, self._header_line + broken.seq))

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
            case _Line(int(number), None, None, str(digest), str(hash)):
                return Hidden(number, bytes.fromhex(digest), bytes.fromhex(hash))
    raise Broken(seq, "is damaged or cut off, and cannot be read")


def _encode(line: Header | _Line) -> bytes:
    return msgspec.json.encode(line) + b"\n"


def _decode(text: bytes, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
