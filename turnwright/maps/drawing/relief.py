"""Little mountains, trees and reeds, scattered over the land so that terrain shows under any colour."""

from collections import defaultdict
from random import Random

from turnwright.maps.drawing import terrain
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.collisions import Box
from turnwright.maps.drawing.markup import layer, path
from turnwright.maps.drawing.sheet import CELL
from turnwright.maps.drawing.theme import INK

_ACROSS, _DOWN = 25, 17
_MARGIN = 8 // CELL  # in cells


def relief(canvas: Canvas) -> str:
    """Call it once the names and markers have taken their room."""
    sheet, places = canvas.sheet, canvas.scene.layout.places
    symbols = {name: terrain.look(place.terrain, place.is_sea).symbol for name, place in places.items()}
    if sheet.is_crowded or not any(symbols.values()):
        return ""
    jitter, drawn = Random(0), defaultdict(list)
    for line, middle in enumerate(range(_DOWN, sheet.height - _DOWN, _DOWN)):
        for centre in range(_ACROSS + line % 2 * _ACROSS // 2, sheet.width - _ACROSS, _ACROSS):
            x, y = centre + round(jitter.random() * 8) - 4, middle + round(jitter.random() * 4) - 2
            row, column = y // CELL, x // CELL
            region = sheet.grid[row, column]
            name = canvas.place_of[region]
            if not name or not symbols[name]:
                continue
            around = sheet.grid[row - _MARGIN : row + _MARGIN + 1, column - _MARGIN : column + _MARGIN + 1]
            if (around == region).all() and canvas.space.is_free(Box.around(x, y, 13, 9)):
                drawn[places[name].terrain].append(f"M{x} {y}{symbols[name]}")
    canvas.terrains = sorted(drawn)
    paths = (path("".join(data), data_terrain=kind) for kind, data in drawn.items())
    return layer("relief", paths, fill="none", stroke=INK, stroke_opacity=0.36)
