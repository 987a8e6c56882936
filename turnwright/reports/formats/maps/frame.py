"""Which part of the field a drawing shows."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple, Self

from turnwright.reports.model import Area

_LEAST_MARGIN = 2


class Frame(NamedTuple):
    """A rectangle of squares, corners included."""

    x0: int
    y0: int
    x1: int
    y1: int

    @classmethod
    def around(cls, squares: Collection[tuple[int, int]]) -> Self:
        """These squares with a margin, and never more than twice as long as broad."""
        xs, ys = zip(*squares or [(0, 0)], strict=True)
        tight = cls(min(xs), min(ys), max(xs), max(ys))
        margin = max(_LEAST_MARGIN, max(tight.width, tight.height) // 16)
        framed = tight._grown(margin, margin)
        breadth = max(framed.width, framed.height) // 2
        return framed._grown(
            max(0, breadth - framed.width + 1) // 2, max(0, breadth - framed.height + 1) // 2
        )

    @property
    def width(self) -> int:
        return self.x1 - self.x0 + 1

    @property
    def height(self) -> int:
        return self.y1 - self.y0 + 1

    def clip(self, areas: Sequence[Area]) -> Iterator[Area]:
        """What lies within the frame of each area, in the same order."""
        for area in areas:
            x0, y0, x1, y1 = area.corners
            x0, y0, x1, y1 = max(x0, self.x0), max(y0, self.y0), min(x1, self.x1), min(y1, self.y1)
            if x0 <= x1 and y0 <= y1:
                yield Area(area.kind, (x0, y0, x1, y1))

    def _grown(self, across: int, up: int) -> Self:
        return type(self)(self.x0 - across, self.y0 - up, self.x1 + across, self.y1 + up)


def round_numbers(*digits: int) -> Iterator[int]:
    """These digits, then their tens, then their hundreds, without end."""
    return (digit * 10**power for power in count() for digit in digits)
