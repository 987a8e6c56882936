"""A large JSON file, whose parts are decoded only when they are needed."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

import msgspec

from turnwright.common import encodings
from turnwright.common.problems import Problem, Refusal

Document = Mapping[str, msgspec.Raw]
T = TypeVar("T")

EXPORT_FULL = 'in the generator choose Export, and under "Export to JSON" choose "full"'

# The first group has the escapes that are sound. What is left is half of a surrogate pair.
_ESCAPE = re.compile(rb"\\(?:(\\|ud[89ab]\w\w\\ud[c-f]\w\w)|ud[89a-f]\w\w)", re.IGNORECASE)
_NOT_A_NUMBER = re.compile(rb'": ?(?:NaN|-?Infinity)(?=\s*[,}])')  # not JSON, but GIS programs write it


def read_document(data: bytes, encoding: str | None) -> tuple[Document, Sequence[Problem]]:
    """The members of the file's outermost object, and any doubt about its encoding."""
    doubts: Sequence[Problem] = ()
    if encoding or not _is_utf8(data):
        text, doubts = encodings.decoded(data, encoding)
        data = text.encode(errors="replace")
    data = _ESCAPE.sub(lambda found: found[0] if found[1] else b"", data.removeprefix(b"\xef\xbb\xbf"))
    data = _NOT_A_NUMBER.sub(b'":null', data)
    try:
        return msgspec.json.decode(data, type=dict[str, msgspec.Raw]), doubts
    except msgspec.DecodeError as error:
        raise Refusal(_syntax_fault(data, str(error))) from None
    except RecursionError:
        raise Refusal("the JSON has too many brackets within each other") from None


def part(raw: msgspec.Raw, kind: type[T], where: str) -> T:
    """A part of the document, which is refused if it is not of this kind."""
    try:
        return msgspec.json.decode(raw, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        fault = str(error).replace("`", "").replace(" - at $.", " at ").replace(" - at $", " at ")
        raise Refusal(f"{where} is damaged: {fault[:1].lower()}{fault[1:]}") from None


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return b"\0" not in data[:4]  # as UTF-16 has


def _syntax_fault(data: bytes, error: str) -> Problem:
    found = re.search(r"malformed: (.*) \(byte (\d+)\)", error)
    if not found:
        return Problem("the JSON is cut short", data.rstrip().count(b"\n") + 1)
    position = int(found[2])
    column = position - data.rfind(b"\n", 0, position)
    return Problem(
        f"the JSON is damaged at column {column:,}: {found[1]}", data.count(b"\n", 0, position) + 1
    )
