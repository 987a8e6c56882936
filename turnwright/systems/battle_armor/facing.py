"""Which way a 'Mech faces, and which side of it an attack strikes."""

from typing import Literal

from turnwright.battles.events import Point
from turnwright.common import names

Arc = Literal["front", "left", "right", "rear"]

COMPASS: dict[str, Point] = {
    "north": (0, 1),
    "northeast": (1, 1),
    "east": (1, 0),
    "southeast": (1, -1),
    "south": (0, -1),
    "southwest": (-1, -1),
    "west": (-1, 0),
    "northwest": (-1, 1),
}
_INITIALS = dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), COMPASS, strict=True))


def read_facing(text: str) -> str:
    word = names.key(text).replace("-", "").replace(" ", "")
    return _INITIALS.get(word) or names.choose(word, COMPASS, "direction")


def heading(start: Point, end: Point) -> str:
    """The direction that is nearest to the line from one point to another."""

    def agreement(direction: str) -> int:
        ahead, _ = _bearing(start, direction, end)
        return ahead * abs(ahead) * (1 if all(COMPASS[direction]) else 2)  # a diagonal is the longer

    return max(COMPASS, key=agreement)


def arc(at: Point, facing: str | None, attacker: Point) -> Arc:
    if facing is None:
        return "front"
    ahead, leftward = _bearing(at, facing, attacker)
    if ahead >= 0:
        return "front"
    if 3 * leftward**2 < ahead**2:  # within 30 degrees of straight behind
        return "rear"
    return "left" if leftward > 0 else "right"


def _bearing(at: Point, facing: str, other: Point) -> tuple[int, int]:
    """How far ahead another point is, and how far to the left, in proportion."""
    (x, y), across, along = COMPASS[facing], other[0] - at[0], other[1] - at[1]
    return x * across + y * along, x * along - y * across
