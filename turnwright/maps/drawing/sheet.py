"""A map's artwork at the size of one picture, with all that can be worked out before any scene is known."""

import io
from base64 import b64encode
from collections.abc import Iterator
from functools import cached_property
from math import ceil, sqrt
from statistics import median

from PIL import Image

from turnwright.maps.artwork import Artwork, Ring
from turnwright.maps.drawing import star_cells
from turnwright.maps.drawing.shapes import Arcs, Ints, Shapes

CELL = 4  # the pixels along one side of a cell of `Sheet.grid`
_SMALLEST, _LARGEST = 1_200, 2_000  # of a map's longer side, in pixels
_ROOM_FOR_A_NAME, LEAST_ROOM = 32, 13  # in a typical place: what is comfortable, and what will just do
_CROWD = 600  # regions
_THRONG, _LARGEST_FOR_A_THRONG = 2_500, 1_700  # so many could not be named at any size, and are slow to draw


class Sheet:
    """Its regions are the artwork's, and then one more for the wasteland."""

    def __init__(
        self, artwork: Artwork, *, wraps: bool, size: int | None = None, zoomable: bool = False
    ) -> None:
        self.artwork, self.wraps, self.zoomable = artwork, wraps, zoomable
        self.is_stars = artwork.style == "stars"
        self.decimals = 2 if zoomable else 1
        rooms = [region.room for region in artwork.regions if region.room and not self.is_stars]
        side = max(artwork.width, artwork.height)
        typical = median(rooms) if rooms else 0.3 * side / sqrt(len(artwork.regions) + 1)
        largest = _LARGEST if len(artwork.regions) <= _THRONG else _LARGEST_FOR_A_THRONG
        self.scale = (size or int(min(max(side * _ROOM_FOR_A_NAME / typical, _SMALLEST), largest))) / side
        self.width = max(round(artwork.width * self.scale), 1)
        self.height = max(round(artwork.height * self.scale), 1)
        self.typical_room = typical * self.scale
        # A crowded map has finer lines, less ornament, and fewer names until it is zoomed.
        self.is_crowded = len(artwork.regions) > _CROWD and self.typical_room < LEAST_ROOM
        self.fineness = 0.65 if self.is_crowded else min(max(self.typical_room / 20, 0.85), 1)

        own = (
            star_cells.rings(artwork, smooth=not self.is_crowded)
            if self.is_stars
            else [region.rings for region in artwork.regions]
        )
        regions = [
            [copy for ring in rings if len(ring) >= 6 for copy in self._copies(ring)]
            for rings in [*own, artwork.wasteland]
        ]
        self.shapes = Shapes(regions, (artwork.width, artwork.height), self.scale)
        detail = 1 if self.is_crowded else 0.3  # in square pixels
        self.shapes.simplify(detail / 64 if zoomable else detail)
        self.outlines = self.shapes.outlines(self.decimals)  # path data, by region
        self.adjoining = self.shapes.adjoining()

    @cached_property
    def arcs(self) -> Arcs:
        return self.shapes.arcs()

    @cached_property
    def arc_data(self) -> list[str]:
        return self.arcs.lines.path_data(self.decimals)

    @cached_property
    def grid(self) -> Ints:
        """The region in each cell. As an index, the -1 of a cell in none gives the wasteland."""
        return self.shapes.grid(ceil(self.height / CELL), ceil(self.width / CELL), CELL)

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

    def _copies(self, ring: Ring) -> Iterator[Ring]:
        """The ring, and again on the far side of a map that wraps, if it runs over an edge."""
        yield ring
        if self.wraps:
            xs, ys, width = ring[::2], ring[1::2], self.artwork.width
            for shift, is_over in ((width, min(xs) < 0), (-width, max(xs) > width)):
                if is_over:
                    yield tuple(along for x, y in zip(xs, ys, strict=True) for along in (x + shift, y))


def cells(low: float, high: float) -> slice:
    """The rows or columns of `Sheet.grid` that a span of pixels touches."""
    return slice(max(int(low / CELL), 0), max(ceil(high / CELL), 0))
