"""Patterns that are laid over a colour."""

from turnwright.maps.drawing.markup import path, tag
from turnwright.maps.drawing.theme import ink_on

# Strokes on a tile of 8 pixels. With the plain colours, they tell 112 powers apart.
_MOTIFS = (
    "M2 2h.3M6 6h.3",
    "M-1 4h10",
    "M4-1v10",
    "M-1-1l10 10M-1 7l2 2M7-1l2 2",
    "M-1 4h10M4-1v10",
    "M-4 2l4 4 4-4 4 4 4-4",
    "M4 2a2 2 0 1 0 .01 0",
)


class Patterns:
    """Gives out fills, and remembers the definitions that they need."""

    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}

    def motif(self, pattern: int, colour: str) -> str:
        """What tells a power apart from others of its colour."""
        index, ink = (pattern - 1) % len(_MOTIFS), ink_on(colour)
        strokes = path(
            _MOTIFS[index],
            fill="none",
            stroke=ink,
            stroke_opacity=0.24,
            stroke_width=2.2 if index == 0 else 1,
            stroke_linecap="round",
        )
        return self._fill(f"motif{index}-{ink[1:]}", strokes, 8)

    def stripes(self, colour: str) -> str:
        """What marks a place that has changed hands."""
        strokes = path("M-3 15l18-18M-3 3l6-6M9 15l6-6", stroke=colour, stroke_width=2.6)
        return self._fill(f"stripes-{colour[1:]}", strokes, 12)

    def _fill(self, name: str, strokes: str, side: int) -> str:
        key = f"map-{name}"
        self.definitions[key] = tag(
            "pattern", strokes, id=key, width=side, height=side, patternUnits="userSpaceOnUse"
        )
        return f"url(#{key})"
