"""How units and terrain look. Nothing is told apart by colour alone."""

from collections.abc import Iterable
from itertools import cycle

from turnwright.reports.formats.maps.elements import INK, PAPER, Point, element, placed, text
from turnwright.reports.formats.maps.roster import Unit

RADIUS = 15  # no token reaches further than this, across or up, from its centre

# Okabe and Ito's colour-blind-safe palette, each with an ink that can be read on it.
_COLOURS = (
    ("#0072b2", "#fff"),
    ("#e69f00", "#000"),
    ("#009e73", "#000"),
    ("#cc79a7", "#000"),
    ("#56b4e9", "#000"),
    ("#d55e00", "#000"),
    ("#f0e442", "#000"),
)
_SHAPES = (
    "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0z",  # circle
    "M-12.5-12.5h25v25h-25z",  # square
    "M0-15L15-2V2L0 15L-15 2V-2z",  # diamond
    "M-13-13h26V5L0 15L-13 5z",  # shield
    "M-15 0L-8-13H8L15 0L8 13H-8z",  # hexagon
    "M0-15L13-5V13h-26V-5z",  # house
    "M-7-14H7v7h7V7H7v7H-7V7h-7V-7h7z",  # cross
    "M-9-12H15L9 12H-15z",  # rhomboid
    "M-9-12H9L15 12H-15z",  # trapezium
    "M-14-14L0-9L14-14L12 0L14 14L0 9L-14 14L-12 0z",  # star
    "M-13-12H6L15 0L6 12H-13z",  # pointer
    "M-14-11h28V0a14 14 0 0 1-28 0z",  # bowl
)

# A tint, and strokes on a tile of 16 by 16.
_TERRAIN = {
    "open": ("#c9bf94", ""),
    "difficult": ("#b07d45", "M1 7l3-4l3 4M9 15l3-4l3 4"),
    "cover": ("#4f9a4a", "M2 4a2 2 0 1 0 4 0a2 2 0 1 0-4 0M10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0"),
    "light woods": ("#86b04f", "M5 11l3-6l3 6z"),
    "heavy woods": ("#2f7a45", "M1 7l3-6l3 6zM9 15l3-6l3 6z"),
    "water": ("#4a9fd4", "M0 8q4-4 8 0t8 0"),
}
_SPARE_TERRAIN = (
    ("#9275b8", "M0 16L16 0"),
    ("#c7645c", "M0 0L16 16"),
    ("#7d8790", "M8 4v8M4 8h8"),
    ("#3fa8a0", "M4 0v16M12 0v16"),
)


def colour(unit: Unit) -> str:
    """The colour of the unit's side."""
    return _COLOURS[unit.side % len(_COLOURS)][0]


def token(unit: Unit, at: Point) -> str:
    """The unit's label on its side's shape. A wreck is hollow, broken and crossed out."""
    fill, ink = _COLOURS[unit.side % len(_COLOURS)]
    shape = _SHAPES[unit.side % len(_SHAPES)]
    if unit.marker.out:
        ink = "currentColor"
        body = [
            element("path", d=shape, class_="paper", fill=PAPER),
            element("path", d=shape, fill="none", stroke=fill, stroke_width=1.5, stroke_dasharray="3 2"),
            element("path", d="M-13-13l7 7M13-13l-7 7M-13 13l7-7M13 13l-7-7", stroke=ink, stroke_width=1.5),
        ]
    else:
        body = [element("path", d=shape, fill=fill, stroke=INK, stroke_opacity=0.6)]
    size = min(13, 33 / len(unit.label))
    label = text(
        unit.label, (0, size * 0.36), fill=ink, font_size=size, font_weight=700, text_anchor="middle"
    )
    return placed(at, *body, label, class_="unit out" if unit.marker.out else "unit")


def patterns(kinds: Iterable[str], prefix: str) -> tuple[str, dict[str, str]]:
    """The definitions of a pattern for each kind of terrain, and the fill by which each kind uses its own."""
    spare = cycle(_SPARE_TERRAIN)
    ids = {kind: f"{prefix}-{index}" for index, kind in enumerate(dict.fromkeys(kinds))}
    tiles = (_pattern(name, *(_TERRAIN.get(kind) or next(spare))) for kind, name in ids.items())
    return element("defs", *tiles), {kind: f"url(#{name})" for kind, name in ids.items()}


def _pattern(name: str, tint: str, strokes: str) -> str:
    """Opaque, so that an area hides those beneath it."""
    return element(
        "pattern",
        element("rect", width=16, height=16, class_="paper", fill=PAPER),
        element("rect", width=16, height=16, fill=tint, fill_opacity=0.26 if strokes else 0.14),
        element("path", d=strokes, fill="none", stroke=tint, stroke_opacity=0.45),
        id=name,
        width=16,
        height=16,
        patternUnits="userSpaceOnUse",
    )
