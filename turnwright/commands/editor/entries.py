"""A TOML file as JSON from which a form can be filled, and such JSON as a file again."""

import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.common import limits, text
from turnwright.common.problems import Refusal
from turnwright.common.toml import Document as Toml
from turnwright.common.toml_writing import Position, Table, lines_of

_DEPTH = 40  # past what any file may have, so that the file's own check names the fault


class Entries(TypedDict):
    table: Any


class Written(TypedDict):
    content: str
    positions: list[Position]


class FileText(TypedDict):
    content: str


@query(Permission.SIGNED_IN)
def entries_of(grant: Grant, file: Source) -> Result[Entries]:
    with file.blamed():
        return Result({"table": as_entries(Toml(file.text).data)}, untitled())


@query(Permission.SIGNED_IN)
def file_of(grant: Grant, table: Mapping[str, object]) -> Result[Written]:
    """The text of a form's table, and for each of its lines the position of the value that it is part of."""
    lines, size = [], 0
    for line in lines_of(_table_from(table, 0)):
        lines.append(line)
        size += len(line.text) + 1
        if size > limits.FILE_BYTES:
            break  # a long key is repeated on many lines, so the rest could be far larger than the request
    content = "".join(f"{line.text}\n" for line in lines)
    text.checked(content)
    return Result({"content": content, "positions": [line.position for line in lines]}, untitled())


@query(Permission.GAME_CREATOR)
def text_of(grant: Grant, file: bytes) -> Result[FileText]:
    """A warning names the file's code page, if that was not Unicode."""
    content, warnings = text.read(file)
    return Result({"content": content}, untitled(), warnings=warnings)


def as_entries(value: object) -> object:
    """A TOML value as JSON. Tables become lists of entries, to keep their order, and dates become text."""
    if isinstance(value, dict):
        return {"entries": [[key, as_entries(each)] for key, each in value.items()]}
    if isinstance(value, list):
        return [as_entries(each) for each in value]
    if isinstance(value, bool):
        return value
    return _as_number(Decimal(value)) if isinstance(value, int | Decimal) else str(value)


def _as_number(number: Decimal) -> Decimal | str:
    """A browser reads JSON's numbers as floats, so one that a float would change goes as text."""
    return number if number.is_finite() and Decimal(repr(float(number))) == number else str(number)


def _table_from(json: Mapping[str, object], depth: int) -> Table:
    match {"headed": False, **json}:
        case {"entries": list(entries), "headed": bool(headed), **others} if not others:
            return Table([_entry_from(entry, depth + 1) for entry in entries], headed)
    raise Refusal("a table has a list of `entries`, may be `headed` (true or false), and has nothing else")


def _entry_from(json: object, depth: int) -> tuple[str, object]:
    match json:
        case [str(key), value]:
            return key, _value_from(value, depth)
    raise Refusal("each of a table's entries is a list of two: a key, which is text, and a value")


def _value_from(json: object, depth: int) -> object:
    if depth > _DEPTH:
        raise Refusal("tables and lists are nested too deep to be written")
    match json:
        case dict():
            return _table_from(json, depth)
        case list():
            return [_value_from(item, depth + 1) for item in json]
        case float() if math.isfinite(json):
            return Decimal(repr(json))
        case str() | int():
            return json
    raise Refusal("a value is text, a finite number, true, false, a list or a table")
