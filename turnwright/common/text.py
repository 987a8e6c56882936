"""A file from anyone's computer, read into plain text with "\\n" between its lines."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from turnwright.common import limits
from turnwright.common.encodings import Decoded, decoded
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem, Refusal

_NOT_TEXT = {
    "a Word, Excel or OpenDocument file, or a zip archive": rb"PK\x03\x04",
    "a Word or Excel file": rb"\xd0\xcf\x11\xe0",
    "a PDF": rb"%PDF-",
    "a rich text (RTF) file": rb"\{\\rtf",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF(?s:....)WEBP",
}
_UTF16_MARKS = {codecs.BOM_UTF16_LE: "UTF-16-LE", codecs.BOM_UTF16_BE: "UTF-16-BE"}
_LINE_END = regex("\r\r\n|\r\n|[\r\v\x85\u2028\u2029]")
_BINARY = regex(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def read(data: bytes, encoding: str | None = None) -> Decoded:
    """A file's text, with a warning to pass on if its code page had to be guessed."""
    check_file_size(len(data))
    _check_format(data)
    text, warnings = decoded(data, encoding)
    # A Mac may save an accent apart from its letter.
    return Decoded(checked(unicodedata.normalize("NFC", text)), warnings)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text alone, where there is nobody to warn."""
    return read(data, encoding).text


def checked(text: str) -> str:
    """The text with its line ends made "\\n", once it is known to be text and within the limits."""
    text = text.removeprefix("\ufeff")
    data = text.encode(errors="replace")
    check_file_size(len(data))
    _check_format(data)
    text = _LINE_END.sub("\n", text).rstrip("\x1a")
    if text.removesuffix("\n").count("\n") >= limits.FILE_LINES:
        raise Refusal(f"the file is longer than the limit of {limits.FILE_LINES:,} lines", code="over_limit")
    if found := _BINARY.search(text):
        raise _not_text(f"it holds the code U+{ord(found[0]):04X}", text.count("\n", 0, found.start()) + 1)
    return text


def utf8_lines(file: BinaryIO, longest: int) -> Iterator[bytes]:
    """The lines of a file too large to hold. PowerShell's `>` makes UTF-16 of what was written as UTF-8."""
    start = file.readline(len(codecs.BOM_UTF16))
    if encoding := _UTF16_MARKS.get(start):
        wide = io.TextIOWrapper(file, encoding, errors="replace", newline="\n")
        try:
            yield from (line.encode() for line in iter(partial(wide.readline, longest), ""))
        finally:
            if not file.closed:
                wide.detach()  # or it would close the file
        return
    first = start if start.endswith(b"\n") else start + file.readline(longest)
    yield from filter(None, [first])
    yield from iter(partial(file.readline, longest), b"")


def check_file_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes", code="over_limit")


def _check_format(data: bytes) -> None:
    for kind, signature in _NOT_TEXT.items():
        if re.match(signature, data):
            raise _not_text(f"it is {kind}")


def _not_text(reason: str, line: int | None = None) -> Refusal:
    return Refusal(Problem(f"the file is not text: {reason}; save it as plain text", line))
