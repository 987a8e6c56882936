"""The symbols that the map and its legend share. Each is drawn around (0, 0), in pixels."""

from collections.abc import Sequence
from math import atan2, degrees

from turnwright.maps.colours import mixed
from turnwright.maps.drawing.lettering import Type
from turnwright.maps.drawing.markup import Value, number, path, pin, polyline, tag
from turnwright.maps.drawing.theme import ALARM, GOLD, INK, WHITE, ink_on

SIDE = 26  # of the square that a symbol fills
_STRENGTH = Type(15, "Bold")
_STAR = "M0-9l2.5 5.6 6.1 .6-4.6 4.1 1.3 6L0 4.2l-5.3 3.1 1.3-6-4.6-4.1 6.1-.6z"
_SWORDS = "M-6-6L6 6M6-6L-6 6M1.5 5.5l4-4M-1.5 5.5l-4-4"
_TOWER = (
    "M-5.5-6.5h2.6v2h1.6v-2h2.6v2h1.6v-2h2.6v4.5l-1.5 1.2V6.5H1.4v-3a1.4 1.4 0 0 0-2.8 0v3H-4V-.8L-5.5-2z"
)


def capital() -> str:
    return path(_STAR, fill=GOLD, stroke=INK, stroke_width=1.2)


def sun(colour: str, radius: float) -> str:
    glow = (tag("circle", r=radius * reach, fill=colour, fill_opacity=0.2) for reach in (2.1, 1.5))
    return "".join(glow) + tag("circle", r=radius, fill=colour)


def battle() -> str:
    disc = tag("circle", r=11.5, fill=ALARM, stroke=WHITE, stroke_width=1.6)
    return disc + path(_SWORDS, fill="none", stroke=WHITE, stroke_width=1.9)


def siege() -> str:
    return tag("circle", r=11, fill=WHITE, stroke=ALARM, stroke_width=2.6) + path(_TOWER, fill=ALARM)


def force_width(strength: str) -> float:
    return max(SIDE, _STRENGTH.width(strength) + 14)


def force(colour: str, strength: str, *, is_fleet: bool) -> str:
    """An army is a shield, and a fleet is a hull under a pennant."""
    half = round(force_width(strength) / 2) - 3
    if is_fleet:
        shape = f"M{-half - 2}-6H-1v-7l9 3-7 2.5V-6H{half + 2}q-1 12-6 16H{4 - half}q-5-4-6-16z"
    else:
        shape = f"M{-half}-11H{half}V2Q{half} 9 0 12.5Q{-half} 9 {-half} 2z"
    words = _STRENGTH.write(
        strength, -_STRENGTH.width(strength) / 2, 2 if is_fleet else 0, fill=ink_on(colour)
    )
    rim = path(shape, fill=WHITE, stroke=WHITE, stroke_width=4)
    return rim + path(shape, fill=colour, stroke=INK, stroke_width=1.3) + words


def strait(line: Sequence[tuple[float, float]]) -> str:
    dashes = path(polyline(line), stroke=INK, stroke_width=1.6, stroke_dasharray="3 3.5")
    ends = (pin(x, y, tag("circle", r=2.4, fill=WHITE, stroke=INK, stroke_width=1.2)) for x, y in line)
    return tag("g", dashes, *ends, class_="strait")


def arrow(line: Sequence[Sequence[float]], colour: str, *, is_planned: bool) -> str:
    """Solid for the way that a force has come, and dashed for the way that it has yet to go."""
    (x, y), (tip_x, tip_y) = line[-2:]
    data = polyline(line)
    if is_planned:
        dashes: dict[str, Value] = {"stroke_dasharray": "7 5", "stroke_linecap": "butt"}
        shaft = [
            path(data, fill="none", stroke=WHITE, stroke_width=5, stroke_opacity=0.85),
            path(data, fill="none", stroke=mixed(colour, INK, 0.35), stroke_width=2.8, **dashes),
        ]
    else:
        shaft = [
            path(data, fill="none", stroke=paint, stroke_width=width)
            for paint, width in ((WHITE, 8), (INK, 6), (colour, 4))
        ]
    turned = f"rotate({number(degrees(atan2(tip_y - y, tip_x - x)))})"
    head = (
        path("M9 0L-4-7-1.5 0-4 7z", transform=turned, fill=colour, stroke=paint, stroke_width=width)
        for paint, width in ((WHITE, 3.2), (INK, 1.2))
    )
    return "".join(shaft) + pin(tip_x, tip_y, *head)
