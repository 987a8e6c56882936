"""Each power's name, as large as its land allows, in the gaps between the names of its places."""

from itertools import product
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from turnwright.maps.colours import mixed
from turnwright.maps.drawing import labels
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.collisions import Box
from turnwright.maps.drawing.lettering import Type
from turnwright.maps.drawing.markup import Value, layer
from turnwright.maps.drawing.sheet import CELL, cells
from turnwright.maps.drawing.stars import bright
from turnwright.maps.drawing.theme import INK, WHITE, ink_on

_SIZES = (40, 33, 27, 22, 18, 15, 13, 11)
_LEAST_SHARE = 0.92  # of a name that must lie on its power's own land
_TRIES = 12  # positions for each size


def power_labels(canvas: Canvas) -> str:
    if not canvas.colouring.is_political:
        return ""
    holdings = {power: places for power, places in canvas.holdings().items() if places != [power]}
    if not holdings:
        return ""
    holder = np.full(len(canvas.place_of), -1, dtype=np.int16)
    for number, places in enumerate(holdings.values()):
        land = [place for place in places if not canvas.is_sea(place)]
        holder[[index for place in land for index in canvas.scene.layout.places[place].regions]] = number
    grid, wanted = holder[canvas.sheet.grid], _reserved_cells(canvas)
    drawn = (_label(canvas, power, grid == number, wanted) for number, power in enumerate(holdings))
    return layer("powers", drawn, paint_order="stroke", stroke_width=3)


def _reserved_cells(canvas: Canvas) -> NDArray[np.bool_]:
    """The cells under markers and arrows, and those where the names of places would best go."""
    sheet = canvas.sheet
    wanted = np.zeros(sheet.grid.shape, dtype=bool)
    for name, (x, y, room) in canvas.spots.items():
        if sheet.is_crowded and name in canvas.marked:
            wanted[cells(y - 12, y + 8), cells(x - 12, x + 12)] = True
        elif not sheet.is_crowded:
            half = min(labels.usual_type(canvas, name).width(name) / 2, max(room * 1.5, 20))
            top = -24 if name in canvas.marked else -7
            bottom = 24 if name in canvas.marked or sheet.is_stars else 7
            wanted[cells(y + top, y + bottom), cells(x - half, x + half)] = True
    for x, y in canvas.trails:
        wanted[cells(y - 5, y + 5), cells(x - 5, x + 5)] = True
    return wanted


def _label(canvas: Canvas, power: str, own: NDArray[np.bool_], wanted: NDArray[np.bool_]) -> str:
    rows, columns = np.flatnonzero(own.any(axis=1)), np.flatnonzero(own.any(axis=0))
    if not len(rows):
        return ""
    window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    land, spoken_for = _summed(own[window]), _summed(wanted[window])
    largest = max(sqrt(land[-1, -1]) * CELL / 8, 15)
    centre = np.argwhere(own[window]).mean(axis=0)
    # It hides no place's name if it can help it.
    for most_hidden, size, lines in product((0.03, 0.2), _SIZES, labels.broken(power.upper())):
        if size > largest or (size < 13 and not canvas.sheet.is_crowded):
            continue
        style = Type(size, "Bold", 0.16 if size > 13 else 0.06)
        width, height = labels.extent(style, lines)
        shape = ceil(height / CELL), ceil(width / CELL)
        share, hidden = _shares(land, shape), _shares(spoken_for, shape)
        fits = (share >= _LEAST_SHARE) & (hidden <= most_hidden)
        middles = np.argwhere(fits) + np.array(shape) / 2
        off_centre = np.hypot(*(middles - centre).T) / sqrt(land[-1, -1])
        for row, column in middles[np.argsort(off_centre + 4 * (hidden - share)[fits])[: _TRIES * 5 : 5]]:
            box = Box.around((columns[0] + column) * CELL, (rows[0] + row) * CELL, width, height)
            if canvas.space.is_free(box):
                canvas.space.take(box)
                return labels.set_in(
                    box, style, lines, class_="power", data_power=power, **_paint(canvas, power)
                )
    return ""


def _summed(mask: NDArray[np.bool_]) -> NDArray[np.int32]:
    """A summed-area table: how many cells are set above and to the left of each corner."""
    table = np.zeros((mask.shape[0] + 1, mask.shape[1] + 1), dtype=np.int32)
    table[1:, 1:] = mask.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
    return table


def _shares(table: NDArray[np.int32], shape: tuple[int, int]) -> NDArray[np.float64]:
    """For each position of a box of this shape, the share of its cells that are set."""
    down, across = shape
    band = table[down:] - table[:-down]
    return (band[:, across:] - band[:, :-across]) / (down * across)


def _paint(canvas: Canvas, power: str) -> dict[str, Value]:
    colour = canvas.colouring.powers[power].colour
    if canvas.sheet.is_stars:
        return {
            "fill": mixed(bright(colour), WHITE, 0.7 if canvas.sheet.is_crowded else 0.25),
            "stroke": canvas.theme.backdrop,
            "stroke_opacity": 0.6,
        }
    if ink_on(colour, dark_from=0.74) == INK:
        return {"fill": mixed(colour, INK, 0.78), "stroke": mixed(colour, WHITE, 0.4), "stroke_opacity": 0.8}
    return {"fill": WHITE, "stroke": mixed(colour, INK, 0.5), "stroke_opacity": 0.8}
