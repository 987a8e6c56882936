"""The table that names a picture's places, each by a point within it."""

from collections.abc import Sequence
from typing import NamedTuple

from turnwright.common import names
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.maps.chart import check_place_count
from turnwright.importers.tables.figures import parse_figure
from turnwright.importers.tables.files import read_grids
from turnwright.importers.tables.grid import Cell

_NEEDED = {"name", "x", "y"}


class Pin(NamedTuple):
    name: str  # spelt as on the first row that has it
    x: int
    y: int
    terrain: str  # blank if no row of this name gives one
    line: int


def read_pins(data: bytes, encoding: str | None, size: tuple[int, int]) -> tuple[list[Pin], list[Problem]]:
    """Every faulty row is reported at once."""
    tables = read_grids(data, encoding)
    for grid in tables.grids:
        for start, line in enumerate(grid.lines[:10], 1):
            headings = [names.key(cell.text) for cell in line]
            if _NEEDED.issubset(headings):
                if grid.fault:
                    raise Refusal(grid.fault)
                rows = [dict(zip(headings, cells, strict=True)) for cells in grid.lines[start:]]
                return _pins(rows, size), tables.warnings
    fault = next((grid.fault for grid in tables.grids if grid.fault), None)
    raise Refusal(fault or Problem("the table needs the headings name, x and y", 1))


def _pins(rows: Sequence[dict[str, Cell]], size: tuple[int, int]) -> list[Pin]:
    pins, problems = [], []
    first: dict[str, Pin] = {}
    for row in rows:
        try:
            pin = _pin(row, size)
        except Refusal as refusal:
            problems += refusal.at(line=row["name"].row).problems
            continue
        earlier = first.setdefault(names.key(pin.name), pin)
        if not earlier.terrain:
            first[names.key(pin.name)] = earlier._replace(terrain=pin.terrain)
        elif pin.terrain and names.key(pin.terrain) != names.key(earlier.terrain):
            message = (
                f"{names.quoted(pin.name)} has the terrain {names.quoted(earlier.terrain)} on a row above"
            )
            problems.append(Problem(message, pin.line))
        pins.append(pin)
    if problems:
        raise Refusal(*problems)
    if not pins:
        raise Refusal("the table names no place")
    check_place_count(len(first))
    return [first[names.key(pin.name)]._replace(x=pin.x, y=pin.y, line=pin.line) for pin in pins]


def _pin(row: dict[str, Cell], size: tuple[int, int]) -> Pin:
    name = row["name"].text
    if not names.key(name):
        raise Refusal("the row has no name")
    x, y = (
        parse_figure(cell.text, ".") if cell.number is None else cell.number for cell in (row["x"], row["y"])
    )
    if not (0 <= x < size[0] and 0 <= y < size[1]):
        raise Refusal(f"{names.quoted(name)} is outside the picture, which is {size[0]} by {size[1]} pixels")
    return Pin(name, int(x), int(y), row["terrain"].text if "terrain" in row else "", row["name"].row)
