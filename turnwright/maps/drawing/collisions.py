"""Keeps what stands on a map from overlapping, at every zoom.

Zooming moves pins apart, while what hangs on each keeps its size in pixels.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import inf
from typing import NamedTuple

_BUCKET = 40


class Box(NamedTuple):
    x: float  # of its pin
    y: float
    left: float  # from its pin
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float, dx: float = 0, dy: float = 0) -> "Box":
        return cls(x, y, dx - width / 2, dy - height / 2, dx + width / 2, dy + height / 2)


class Space:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._buckets: defaultdict[tuple[int, int], list[tuple[Box, float]]] = defaultdict(list)

    def take(self, box: Box, zoom: float = 1) -> None:
        """Reserve room for something that is shown from this zoom on."""
        for key in _buckets(box):
            self._buckets[key].append((box, zoom))

    def least_zoom(self, box: Box, most: float = inf) -> float:
        """The zoom from which a box stays on the map and clear of others, or infinity if past `most`."""
        least = self._zoom_to_stay_on_map(box)
        x, y, left, top, right, bottom = box
        for key in _buckets(box):
            for other, shown_from in self._buckets.get(key, ()):
                across = _separating_zoom(x - other.x, other.left - right, other.right - left)
                if across > least:
                    parted = min(
                        across, _separating_zoom(y - other.y, other.top - bottom, other.bottom - top)
                    )
                    if parted > shown_from and parted > least:
                        least = parted
                        if least > most:
                            return inf
        return least if least <= most else inf

    def is_free(self, box: Box) -> bool:
        return self.least_zoom(box, most=1) == 1

    def _zoom_to_stay_on_map(self, box: Box) -> float:
        reaches = (-box.left, -box.top, box.right, box.bottom)
        margins = (box.x, box.y, self.width - box.x, self.height - box.y)
        return max(1, *(reach / max(margin, 0.01) for reach, margin in zip(reaches, margins, strict=True)))


def _separating_zoom(gap: float, low: float, high: float) -> float:
    """The zoom past which two boxes stay apart along one axis. They overlap while low < gap * zoom < high."""
    if gap > 0:
        return high / gap
    if gap < 0:
        return low / gap
    return inf if low < 0 < high else 0


def _buckets(box: Box) -> Iterator[tuple[int, int]]:
    """Those under the box and its pin. Two boxes that share none cannot meet by zooming in."""
    return product(_span(box.x, box.left, box.right), _span(box.y, box.top, box.bottom))


def _span(pin: float, low: float, high: float) -> range:
    return range(int((pin + min(low, 0)) // _BUCKET), int((pin + max(high, 0)) // _BUCKET) + 1)
