"""A file from anyone's computer, read into plain text with "\\n" between its lines."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from turnwright.common import limits
from turnwright.common.problems import Problem, Refusal

_NOT_TEXT = {
    "a Word, Excel or OpenDocument file, or a zip archive": rb"PK\x03\x04",
    "a Word or Excel file": rb"\xd0\xcf\x11\xe0",
    "a PDF": rb"%PDF-",
    "a rich text (RTF) file": rb"\{\\rtf",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF(?s:....)WEBP",
}
_BYTE_ORDER_MARKS = {  # UTF-32 comes first, as one of its marks begins with one of UTF-16's
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
}
_LINE_END = re.compile("\r\r\n|\r\n|[\r\v\x85\u2028\u2029]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
# In Windows-1252 a word's accented last letter and the punctuation after it can be valid UTF-8 by chance.
_UTF8_BY_CHANCE = re.compile(rb"[A-Za-z][\xc6-\xe1\xe3-\xee][\x85\x91-\x94\x96\x97\xa0\xab\xbb]+")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    _check_size(data)
    _check_format(data)
    encoding = _wide_encoding(data)
    text = _decode_wide(data, encoding) if encoding else _decode_narrow(data)
    return checked(unicodedata.normalize("NFC", text))  # a Mac may save an accent apart from its letter


def checked(text: str) -> str:
    """The text with its line ends made "\\n", once it is known to be text and within the limits."""
    text = text.removeprefix("\ufeff")
    data = text.encode(errors="replace")
    _check_size(data)
    _check_format(data)
    text = _LINE_END.sub("\n", text).rstrip("\x1a")
    if text.removesuffix("\n").count("\n") >= limits.FILE_LINES:
        raise Refusal(f"the file is longer than the limit of {limits.FILE_LINES:,} lines")
    if found := _BINARY.search(text):
        raise _not_text(f"it holds the code U+{ord(found[0]):04X}", text.count("\n", 0, found.start()) + 1)
    return text


def utf8_lines(file: BinaryIO, longest: int) -> Iterator[bytes]:
    """The lines of a file too large to hold. PowerShell's `>` makes UTF-16 of what was written as UTF-8."""
    start = file.readline(len(codecs.BOM_UTF16))
    if encoding := _BYTE_ORDER_MARKS.get(start):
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


def _check_size(data: bytes) -> None:
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes")


def _check_format(data: bytes) -> None:
    for kind, signature in _NOT_TEXT.items():
        if re.match(signature, data):
            raise _not_text(f"it is {kind}")


def _not_text(reason: str, line: int | None = None) -> Refusal:
    return Refusal(Problem(f"the file is not text: {reason}; save it as plain text", line))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte on one side of every ASCII character.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) * 6 > len(data):
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    return None


def _decode_wide(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(f"the file is {encoding} text that is cut short or damaged; save it again") from None


def _decode_narrow(data: bytes) -> str:
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        checked(data.decode("ascii", "ignore"))  # so that a binary file is not blamed for its encoding
        lines = re.split(rb"\r\r\n|\r\n|\r|\n", data)
        return "\n".join(_decode_line(line, number) for number, line in enumerate(lines, 1))


def _decode_line(line: bytes, number: int) -> str:
    """One line of a file that is Windows-1252, or was pasted together from that and UTF-8."""
    holds_utf8 = not _UTF8_BY_CHANCE.sub(b" ", line).decode(errors="ignore").isascii()
    try:
        return line.decode("utf-8" if holds_utf8 else "cp1252")
    except UnicodeDecodeError:
        message = "this line is neither all UTF-8 nor all Windows-1252; retype it and save the file as UTF-8"
        raise Refusal(Problem(message, number)) from None
