"""The title above a map, and the legend below it."""

from collections.abc import Iterator
from math import ceil

from turnwright.maps.drawing import symbols, terrain
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.fills import Swatch
from turnwright.maps.drawing.lettering import Type
from turnwright.maps.drawing.markup import layer, moved, path, tag
from turnwright.maps.drawing.theme import INK, WHITE

MARGIN, HEAD = 24, 72
_LEAST_WIDTH = 640
_ROW = 28
_TITLE, _SUBTITLE = Type(36, "Bold"), Type(24, "MediumItalic")
_NAME, _HEADING, _NOTE = Type(18), Type(18, "Bold"), Type(16)
_LONGEST_NAME = 260
_NEUTRAL = "#aaa59b"


def framed(canvas: Canvas, drawing: str) -> tuple[str, int, int]:
    """The whole picture, with its width and height."""
    sheet, theme = canvas.sheet, canvas.theme
    inner = max(sheet.width, _LEAST_WIDTH)
    legend, depth = _legend(canvas, inner)
    width, height = inner + 2 * MARGIN, HEAD + sheet.height + depth + MARGIN
    left = (width - sheet.width) // 2
    window = f"M{left} {HEAD}h{sheet.width}v{sheet.height}h{-sheet.width}z"
    parts = [
        tag("g", drawing, transform=moved(left, HEAD)),
        # The paper is a mount laid over the map, so that it hides whatever runs past the edge.
        path(f"M0 0h{width}v{height}H0z{window}", fill=theme.paper),
        path(window, fill="none", stroke=theme.faint_ink, stroke_width=1.5),
        layer("heading", _heading(canvas, inner), fill=theme.ink, transform=moved(MARGIN, HEAD / 2 + 2)),
        layer("legend", legend, fill=theme.ink, transform=moved(MARGIN, HEAD + sheet.height)),
    ]
    return "".join(parts), width, height


def _heading(canvas: Canvas, width: int) -> list[str]:
    subtitle = _SUBTITLE.shortened(canvas.scene.subtitle, width / 2)
    room = width - _SUBTITLE.width(subtitle)
    return [
        _TITLE.write(_TITLE.shortened(canvas.scene.title, room - MARGIN), 0, 0),
        _SUBTITLE.write(subtitle, room, 3, fill=canvas.theme.faint_ink),
    ]


def _legend(canvas: Canvas, width: int) -> tuple[list[str], int]:
    """Columns of colours, and then a key to the symbols that the picture uses. It comes with its height."""
    drawn, rows = [], 0
    for heading, swatches in _sections(canvas):
        if heading:
            rows += 1
            drawn.append(_HEADING.write(_HEADING.shortened(heading, width), 0, rows * _ROW))
        entries = [_entry(canvas, swatch) for swatch in swatches]
        spans = [length + MARGIN for _, length in entries]
        if sum(spans) > width + MARGIN:  # too many for one line, so they stand in columns
            spans = [max(spans) for _ in range(int((width + MARGIN) // max(spans)))]
        for index, (markup, _) in enumerate(entries):
            row, column = divmod(index, len(spans))
            drawn.append(tag("g", markup, transform=moved(sum(spans[:column]), (rows + row + 1) * _ROW)))
        rows += ceil(len(entries) / len(spans))
    x = float(width)
    for meaning, symbol in _key(canvas):
        words = _NOTE.shortened(meaning, _LONGEST_NAME)
        length = 32 + _NOTE.width(words)
        if x + length > width:
            x, rows = 0, rows + 1
        drawn.append(tag("g", symbol, transform=moved(x + 13, rows * _ROW + 5, 0.85)))
        drawn.append(_NOTE.write(words, x + 32, rows * _ROW + 5, fill=canvas.theme.faint_ink))
        x += length + MARGIN
    return drawn, rows * _ROW + 5 if rows else 0


def _sections(canvas: Canvas) -> Iterator[tuple[str, list[Swatch]]]:
    """The colours of the places, and then those of the forces if they mean something else."""
    colouring = canvas.colouring
    if colouring.legend:
        yield colouring.heading, colouring.legend
    armed = {force.power for force in canvas.scene.forces}
    if armed and not colouring.is_political:
        yield (
            "Forces",
            [power._replace(pattern=0) for name, power in colouring.powers.items() if name in armed],
        )


def _entry(canvas: Canvas, swatch: Swatch) -> tuple[str, float]:
    name, places = _NAME.shortened(swatch.label, _LONGEST_NAME), f"({swatch.places:,})"
    fills = [swatch.colour]
    if swatch.pattern:
        fills.append(canvas.patterns.motif(swatch.pattern, swatch.colour))
    box = (path("M0-9h26v18H0z", fill=fill, stroke=canvas.theme.ink, stroke_width=0.8) for fill in fills)
    end = 39 + _NAME.width(name)
    words = _NAME.write(name, 33, 0) + _NOTE.write(places, end, 0.5, fill=canvas.theme.faint_ink)
    return "".join(box) + words, end + _NOTE.width(places)


def _key(canvas: Canvas) -> Iterator[tuple[str, str]]:
    theme, box, line = canvas.theme, "M-15-10h30v20h-30z", [(-13, 0), (7, 0)]
    stripes = path(box, fill=canvas.patterns.stripes(theme.paper)) if canvas.colouring.is_political else ""
    rim = (
        path(box, fill="none", stroke=paint, stroke_width=width) for paint, width in ((INK, 4), (WHITE, 2))
    )
    changed = path(box, fill=_NEUTRAL) + stripes + "".join(rim)
    unseen = path(box, fill=theme.fog, fill_opacity=theme.fog_opacity, stroke=theme.faint_ink)
    for name, meaning, symbol in (
        ("capital", "Capital", symbols.capital()),
        ("army", "Army", symbols.force(_NEUTRAL, "", is_fleet=False)),
        ("fleet", "Fleet", symbols.force(_NEUTRAL, "", is_fleet=True)),
        ("move", "Moved", symbols.arrow(line, _NEUTRAL, is_planned=False)),
        ("route", "On its way", symbols.arrow(line, _NEUTRAL, is_planned=True)),
        ("battle", "Battle", symbols.battle()),
        ("siege", "Siege", symbols.siege()),
        ("change", "Changed hands", changed),
        ("fog", "Out of sight", unseen),
        ("strait", "Strait", symbols.strait([(-12, 0), (12, 0)])),
    ):
        if name in canvas.symbols:
            yield meaning, symbol
    for kind in canvas.terrains:
        look = terrain.look(kind, False)
        symbol = path(f"M0 0{look.symbol}", fill="none", stroke=INK, transform="scale(1.4)")
        yield kind[:1].upper() + kind[1:], symbols.sun(look.colour, 6) if canvas.sheet.is_stars else symbol
