"""What a TOML file says, as JSON from which a form can be filled."""

from decimal import Decimal
from typing import Any, TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, Source, untitled
from turnwright.common import text
from turnwright.common.toml import Document as Toml


class Entries(TypedDict):
    table: Any


class FileText(TypedDict):
    content: str


@query(Permission.SIGNED_IN)
def entries_of(grant: Grant, file: Source) -> Result[Entries]:
    with file.blamed():
        return Result({"table": as_entries(Toml(file.text).data)}, untitled())


@query(Permission.GAME_CREATOR)
def text_of(grant: Grant, file: bytes) -> Result[FileText]:
    """A warning names the file's code page, if that was not Unicode."""
    content, warnings = text.read(file)
    return Result({"content": content}, untitled(), warnings=warnings)


def as_entries(value: object) -> object:
    """JSON does not keep a table's order, and has no dates and no infinity."""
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
