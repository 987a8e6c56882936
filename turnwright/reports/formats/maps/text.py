"""A map in characters: a grid of cells, a key to its signs, and a legend of every unit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, cycle, product
from typing import NamedTuple

from turnwright.reports.formats.columns import wrap
from turnwright.reports.formats.maps.frame import Frame, round_numbers
from turnwright.reports.formats.maps.roster import Side, Unit, letter, roster
from turnwright.reports.formats.strings import one_line
from turnwright.reports.model import Map, Scale

_COLUMNS, _ROWS = 72, 30
_SIGNS = {"open": ".", "difficult": "^", "cover": "#", "water": "~", "light woods": '"', "heavy woods": "&"}
_SPARE_SIGNS = "%=+:/?$!"

_Cell = tuple[int, int]


class _Grid(NamedTuple):
    """Cells of `step` squares each way. The cell (2, 3) begins at the square (2 * step, 3 * step)."""

    step: int
    columns: range
    rows: range
    leans: bool  # as hexes do, each row half a cell to the right of the one below

    @property
    def frame(self) -> Frame:
        step, columns, rows, _ = self
        return Frame(columns.start * step, rows.start * step, columns.stop * step - 1, rows.stop * step - 1)

    @property
    def digits(self) -> int:
        """The length of the longest coordinate."""
        return max(len(str(edge)) for edge in self.frame)


def map_text(block: Map) -> str:
    """The map as lines for a fixed-width font."""
    sides = roster(block)
    units = [unit for side in sides for unit in side.units]
    size = max((len(unit.label) for unit in units), default=2)
    hexes = block.scale.grid == "hexes"
    size += hexes and size % 2 == 0  # so that half a cell is a whole number of characters
    grid = _fit(Frame.around([marker.at for marker in block.markers]), size, hexes)
    kinds, occupants = _terrain(block, grid), _occupants(units, grid.step)
    signs = _signs([block.ground, *kinds.values()])

    cells = {cell: signs[kind] * (1 if kind == block.ground else size) for cell, kind in kinds.items()}
    cells |= {cell: _occupied(here) for cell, here in occupants.items()}
    key = [_scale(grid.step, block.scale), *_key(signs, list(occupants.values()))]
    lines = [*_drawn(grid, cells, size), "", *wrap("\n".join(key), _COLUMNS), *_legend(sides, size)]
    return "\n".join(line.rstrip() for line in lines)


def _fit(frame: Frame, size: int, leans: bool) -> _Grid:
    """The finest grid that has room for the frame, in cells of this many characters and a space."""
    steps = chain(range(1, 10), round_numbers(10, 15, 20, 25, 30, 40, 50, 75))
    while True:
        step = next(steps)
        grid = _Grid(step, *_spanned(frame, step), leans)
        across = len(grid.columns) + leans * (len(grid.rows) // 2)
        if len(grid.rows) <= _ROWS and across <= max(3, (_COLUMNS - grid.digits - 2) // (size + 1)):
            return grid


def _spanned(corners: tuple[int, int, int, int], step: int) -> tuple[range, range]:
    x0, y0, x1, y1 = (edge // step for edge in corners)
    return range(x0, x1 + 1), range(y0, y1 + 1)


def _terrain(block: Map, grid: _Grid) -> dict[_Cell, str]:
    """A cell shows the topmost area that touches it, so that a narrow river is not scaled away."""
    kinds = {(column, row): block.ground for column in grid.columns for row in grid.rows}
    for area in grid.frame.clip(block.areas):
        kinds |= dict.fromkeys(product(*_spanned(area.corners, grid.step)), area.kind)
    return kinds


def _signs(kinds: Sequence[str]) -> dict[str, str]:
    spare = cycle(_SPARE_SIGNS)
    return {kind: _SIGNS.get(kind) or next(spare) for kind in dict.fromkeys(kinds)}


def _occupants(units: Sequence[Unit], step: int) -> dict[_Cell, list[Unit]]:
    cells = defaultdict(list)
    for unit in units:
        x, y = unit.marker.at
        cells[x // step, y // step].append(unit)
    return cells


def _occupied(units: Sequence[Unit]) -> str:
    first, *others = units
    if not others:
        return first.label.lower() if first.marker.out else first.label
    return f"{letter(first.side)}*" if all(unit.side == first.side for unit in others) else "**"


def _drawn(grid: _Grid, cells: Mapping[_Cell, str], size: int) -> Iterator[str]:
    pitch = size + 1
    for row in reversed(grid.rows):
        drawn = "".join(cells[column, row].ljust(pitch) for column in grid.columns)
        indent = " " * (grid.leans * (row - grid.rows.start) * pitch // 2)
        yield f"{indent}{row * grid.step:>{grid.digits}} {'/' if grid.leans else '|'} {drawn}"

    every = next(n for n in round_numbers(1, 2, 5) if n * pitch > grid.digits + 1)
    ticks = "".join(("-" if column % every else "+").ljust(pitch, "-") for column in grid.columns)
    yield f"{'':{grid.digits}} +-{ticks[:-1]}"
    skipped = -grid.columns.start % every
    numbers = "".join(f"{column * grid.step:<{every * pitch}}" for column in grid.columns[skipped::every])
    yield " " * (grid.digits + 3 + skipped * pitch) + numbers


def _scale(step: int, scale: Scale) -> str:
    if scale.grid == "tape":
        cell = f"{step} x {step}, numbered by its lower left corner"
    elif step == 1:
        cell = "1 hex" if scale.grid == "hexes" else "1 square"
    else:
        cell = f"{step} x {step} {scale.grid}, numbered by its lower left one"
    return f"A cell is {cell}. {one_line(scale.note)}"


def _key(signs: Mapping[str, str], crowds: Sequence[Sequence[Unit]]) -> Iterator[str]:
    if list(signs) != ["open"]:
        yield "   ".join(f"{sign} {one_line(kind)}" for kind, sign in signs.items())
    if any(len(units) > 1 for units in crowds):
        yield "A* several units of side A   ** units of several sides"
    if any(len(units) == 1 and units[0].marker.out for units in crowds):
        yield "A label in lower case is a unit that is out."


def _legend(sides: Sequence[Side], size: int) -> Iterator[str]:
    for side in sides:
        yield from ["", *wrap(side.name, _COLUMNS)]
        for unit in side.units:
            label = f"  {unit.label:{size}}  "
            first, *rest = wrap(f"{unit.name} {unit.details}", _COLUMNS - len(label))
            yield from [label + first, *(" " * len(label) + line for line in rest)]
