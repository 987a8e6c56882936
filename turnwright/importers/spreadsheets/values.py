"""What a cell holds, as the value of a field."""

import re
from decimal import Decimal
from typing import Any

from msgspec import inspect

from turnwright.common import limits, names, toml
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.structs import bare
from turnwright.importers.tables.figures import as_amount, parse_figure
from turnwright.importers.tables.grid import Cell

_BLANKS = ("", "-", "--", "n/a", "none", "null")
_FLAGS = {
    "yes": True,
    "y": True,
    "true": True,
    "x": True,
    "1": True,
    "no": False,
    "n": False,
    "false": False,
    "0": False,
}
_BETWEEN_ITEMS = regex(r"[;|\n]|,(?!\d)|(?<!\d),")
_TOML_OPENERS: dict[type, str] = {inspect.ListType: "[", inspect.DictType: "{", inspect.StructType: "{"}
_PAIRS = (
    regex(r"(?P<key>[^:=]+?) ?[:=] ?(?P<value>.+)"),
    regex(r"(?P<key>.+?) [x×(]? ?(?P<value>[-+]?\d[\d.,]*)\)?"),
    regex(r"(?P<value>[-+]?\d[\d.,]*) ?[x×]? (?P<key>.+)"),
)


def is_blank(cell: Cell) -> bool:
    return len(cell.text) < 5 and names.key(cell.text) in _BLANKS


def read_value(cell: Cell, shape: inspect.Type, mark: str | None) -> Any:
    """The sheet's own reader judges the value. This only undoes how a spreadsheet writes it."""
    if len(cell.text) > limits.LINE_LENGTH:
        raise Refusal(f"it is longer than the limit of {limits.LINE_LENGTH:,} characters", code="over_limit")
    if cell.is_error:
        raise Refusal(f"its formula gives {cell.text}: mend the formula, or type the value in")
    if isinstance(shape, inspect.IntType | inspect.DecimalType):
        return as_amount(read_unrounded(cell, mark))
    return _read(cell.text, shape, mark)


def read_unrounded(cell: Cell, mark: str | None) -> Decimal:
    if cell.text.startswith("="):
        raise Refusal("it is a formula without a result: open the file in a spreadsheet, and save it again")
    return parse_figure(cell.text, mark) if cell.number is None else cell.number


def _read(text: str, shape: inspect.Type, mark: str | None) -> Any:
    match shape:
        case inspect.IntType() | inspect.DecimalType():
            return as_amount(parse_figure(text, mark))
        case inspect.BoolType():
            return _FLAGS.get(names.key(text), text)
        case _ if text.startswith(_TOML_OPENERS.get(type(shape), ())):
            return toml.parse_value(text)
        case inspect.ListType():
            item = bare(shape.item_type)
            items = list_items(text) if isinstance(item, inspect.StrType) else _lines(text)
            return [_read(each, item, mark) for each in items]
        case inspect.DictType():
            item = bare(shape.value_type)
            pairs = map(
                _pair,
                list_items(text) if isinstance(item, inspect.IntType | inspect.DecimalType) else _lines(text),
            )
            return _table([(key, _read(value, item, mark)) for key, value in pairs])
        case inspect.StructType():
            members = {member.encode_name: bare(member.type) for member in shape.fields}
            named = (
                (names.choose(key, members, "field"), value) for key, value in map(_pair, list_items(text))
            )
            return _table([(key, _read(value, members[key], mark)) for key, value in named])
    return " ".join(text.split())


def list_items(text: str) -> list[str]:
    return [item.strip() for item in _BETWEEN_ITEMS.split(text) if item.strip()]


def _lines(text: str) -> list[str]:
    """The items of a list whose items may hold commas."""
    return [item.strip() for item in re.split(r"[;|\n]", text) if item.strip()]


def _pair(text: str) -> tuple[str, str]:
    if found := next(filter(None, (pattern.fullmatch(text) for pattern in _PAIRS)), None):
        return found["key"], found["value"]
    raise Refusal(f"write {names.quoted(text)} as a name and its value, with a colon between them")


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise Refusal(f"{key} is listed twice")
        table[key] = value
    return table
