"""A map's artwork at the size of one picture, with all that can be worked out before any scene is known.

Shapes keep the artwork's whole-number coordinates. Whatever stands on them is measured in pixels.
"""

import io
from base64 import b64encode
from functools import cached_property
from math import ceil, sqrt
from statistics import median

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from turnwright.maps.artwork import Artwork, Ring
from turnwright.maps.drawing import star_cells
from turnwright.maps.drawing.arcs import Arc, Points, arcs, path_data

CELL = 4  # the pixels along one side of a cell of `Sheet.grid`
_LONGEST_SIDE, _SHORTEST_LONG_SIDE = 2_400, 1_200
_ROOM_FOR_A_NAME = 32


class Sheet:
    def __init__(self, artwork: Artwork, *, wraps: bool, size: int | None = None) -> None:
        self.artwork, self.wraps = artwork, wraps
        self.is_stars = artwork.style == "stars"
        rooms = [region.room for region in artwork.regions if region.room and not self.is_stars]
        side = max(artwork.width, artwork.height)
        typical = median(rooms) if rooms else 0.3 * side / sqrt(len(artwork.regions) + 1)
        size = size or int(min(max(side * _ROOM_FOR_A_NAME / typical, _SHORTEST_LONG_SIDE), _LONGEST_SIDE))
        self.scale = size / side
        self.unit = side / size  # the length of a pixel, in the artwork
        self.width = max(round(artwork.width * self.scale), 1)
        self.height = max(round(artwork.height * self.scale), 1)
        self.typical_room = typical * self.scale
        self.fineness = min(max(self.typical_room / 22, 0.5), 1)  # a crowded map has finer lines

    @cached_property
    def rings(self) -> list[list[Points]]:
        """Those of each region, and last those of the wasteland."""
        own = star_cells.rings(self.artwork) if self.is_stars else [r.rings for r in self.artwork.regions]
        return [
            [copy for ring in rings if len(ring) >= 6 for copy in self._copies(ring)]
            for rings in [*own, self.artwork.wasteland]
        ]

    @cached_property
    def outlines(self) -> list[str]:
        """Path data for each entry of `rings`."""
        return ["".join(f"{path_data(ring)}z" for ring in rings) for rings in self.rings]

    @cached_property
    def arcs(self) -> list[tuple[Arc, str]]:
        """Each with its path data."""
        found = arcs(self.rings, self.artwork.width, self.artwork.height)
        return [(arc, path_data(arc.points)) for arc in found]

    @cached_property
    def grid(self) -> NDArray[np.int32]:
        """Which entry of `rings` holds each cell, by row and column. The last, if none does."""
        rows, columns = ceil(self.height / CELL), ceil(self.width / CELL)
        grid = np.full((rows, columns), len(self.rings) - 1, dtype=np.int32)
        for index, rings in enumerate(self.rings[:-1]):
            if rings:
                _fill(grid, [ring * (self.scale / CELL) for ring in rings], index)
        return grid

    @cached_property
    def painting(self) -> str:
        """The GM's picture as a data URL, reduced to the size at which it is shown."""
        with Image.open(io.BytesIO(self.artwork.painting)) as image:
            kind, data = (image.format or "png").lower(), self.artwork.painting
            if image.width > self.width:
                size, file = (self.width, self.height), io.BytesIO()
                image.draft(None, size)
                mode = "RGBA" if image.has_transparency_data else "RGB"
                reduced = image.convert(mode).resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
                kind = "png" if mode == "RGBA" else "jpeg"
                reduced.save(file, kind, quality=95, subsampling=0, compress_level=3)
                data = file.getvalue()
        return f"data:image/{kind};base64,{b64encode(data).decode()}"

    def _copies(self, ring: Ring) -> list[Points]:
        """The ring, and again on the far side of a map that wraps, if it runs over an edge."""
        points = np.array(ring, dtype=np.int64).reshape(-1, 2)
        copies, width = [points], self.artwork.width
        if self.wraps and min(ring[::2]) < 0:
            copies.append(points + np.array([width, 0]))
        if self.wraps and max(ring[::2]) > width:
            copies.append(points - np.array([width, 0]))
        return copies


def _fill(grid: NDArray[np.int32], rings: list[NDArray[np.float64]], value: int) -> None:
    """Set the cells that an odd number of the rings hold."""
    points = np.concatenate(rings)
    left, top = (max(int(low), 0) for low in points.min(axis=0))
    right, bottom = (max(ceil(high), 0) for high in points.max(axis=0))
    window = grid[top:bottom, left:right]
    inside = np.zeros(window.shape, dtype=bool)
    if not inside.size:
        return
    for ring in rings:
        image = Image.new("1", window.shape[::-1])
        ImageDraw.Draw(image).polygon((ring - (left, top)).ravel().tolist(), fill=1)
        inside ^= np.asarray(image)
    window[inside] = value
