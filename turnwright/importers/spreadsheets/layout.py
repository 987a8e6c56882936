"""Where the table is in a file: its tab, its line of headings, and whether a nation is a row or a column."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.importers.tables.grid import Axis, Cell, Grid

_SEARCHED_LINES = 40
_SEARCHED_CELLS = 200


@dataclass(frozen=True)
class Layout:
    grid: Grid
    index: int  # of the line of headings
    known: int  # how many different headings of that line mean something
    doubt: str = ""  # how else the file could be read just as well

    @property
    def headings(self) -> Sequence[Cell]:
        return self.grid.lines[self.index]

    @property
    def above(self) -> Sequence[Cell]:
        """The line before the headings, which may group them."""
        return self.grid.lines[self.index - 1] if self.index else [Cell(0, 0)] * len(self.headings)

    @cached_property
    def body(self) -> Sequence[Sequence[Cell]]:
        return [[self._shown(cell) for cell in line] for line in self.grid.lines[self.index + 1 :]]

    def _shown(self, cell: Cell) -> Cell:
        """A merged cell holds for every nation that it covers. Text merged along one line is only a title."""
        origin, axis, across = cell.origin, self.grid.axis, self.grid.across
        if origin is None or origin.position(axis) <= self.headings[0].position(axis):
            return cell
        if origin.is_figure or origin.position(across) == cell.position(across):
            return cell._replace(text=origin.text, number=origin.number)
        return cell

    @property
    def merit(self) -> tuple[int, bool, int]:
        """A key by which the likeliest layout is the greatest: the one with the most known headings.

        One known heading, such as `Nation` in the corner, fits either way round, so a nation to a row wins.
        """
        labels = sum(bool(cell.text) and not cell.is_figure for cell in self.headings[:_SEARCHED_CELLS])
        return (self.known, True, 0) if self.known > 1 else (0, self.grid.axis == "row", labels)


def find_layout(
    grids: list[Grid], is_known: Callable[[str], bool], tab: str | None = None, by: Axis | None = None
) -> Layout:
    if tab:
        tab = names.choose(tab, [grid.tab for grid in grids if grid.tab], "tab", "only a workbook has tabs")
        grids = [grid for grid in grids if grid.tab == tab]
    is_known = cache(is_known)
    ways = (way for grid in grids for way in (grid, grid.turned()) if by in (None, way.axis) and way.lines)
    layouts = [max(_candidates(way, is_known), key=lambda each: each.merit) for way in ways]
    best = max(layouts, key=lambda each: each.merit, default=None)
    faults = [grid.fault for grid in ([best.grid] if best and best.known > 1 else grids) if grid.fault]
    if faults and (best is None or best.grid.fault or len(best.headings) == 1):
        raise Refusal(faults[0])
    if best is None:
        raise Refusal("there is nothing in the file")
    if len(best.headings) > limits.COLUMNS:
        raise Refusal(f"the table has more than the limit of {limits.COLUMNS:,} headings", code="over_limit")
    rivals = [each.grid for each in layouts if each.known == best.known > 1]
    if len(tabs := list(dict.fromkeys(names.quoted(grid.tab) for grid in rivals if grid.tab))) > 1:
        return replace(best, doubt=f"the tabs {listed(tabs)} could each hold the nations: say which does")
    if len({grid.axis for grid in rivals}) > 1:
        return replace(best, doubt="a nation could be a row here or a column: say which it is")
    return best


def _candidates(grid: Grid, is_known: Callable[[str], bool]) -> Iterator[Layout]:
    for index, line in enumerate(grid.lines[:_SEARCHED_LINES]):
        texts = {cell.text for cell in line[:_SEARCHED_CELLS] if 0 < len(cell.text) <= 2 * limits.NAME_LENGTH}
        yield Layout(grid, index, sum(map(is_known, texts)))
