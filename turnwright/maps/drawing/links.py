"""Straits, starways and any other borders that join places whose shapes do not touch."""

import numpy as np
import shapely

from turnwright.common.numbers import figure
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.collisions import Box
from turnwright.maps.drawing.lettering import Type
from turnwright.maps.drawing.markup import layer, path, pin
from turnwright.maps.drawing.shapes import Lines
from turnwright.maps.drawing.symbols import strait
from turnwright.maps.layout import Border

_Line = list[tuple[float, float]]


def links(canvas: Canvas) -> str:
    ways: list[_Line] = []
    straits: list[str] = []
    apart = _apart(canvas)
    for border in _on_sheet(canvas):
        if canvas.sheet.is_stars or border.kind == "starway":
            ways += canvas.copies(_between_spots(canvas, border))
        elif border.kind == "strait":
            crossing = _between_shores(canvas, border) or _between_spots(canvas, border)
            straits += map(strait, canvas.copies(crossing))
            canvas.symbols.add("strait")
        elif border in apart:
            ways += canvas.copies(_between_shores(canvas, border))
    sheet = canvas.sheet
    faintness = 0.3 if sheet.is_crowded else 0.55
    lines = path(
        "".join(Lines(np.reshape(ways, (-1, 2)), np.arange(len(ways) + 1) * 2).path_data(sheet.decimals)),
        class_="ways",
        stroke=canvas.theme.faint_ink,
        stroke_width=1.4 * sheet.fineness,
        stroke_opacity=faintness if sheet.is_stars else None,
    )
    return layer("links", [lines, *straits], fill="none")


def lengths(canvas: Canvas) -> str:
    """The length of each starway, where there is room for it."""
    if canvas.sheet.is_crowded:
        return ""
    drawn, style = [], Type(13)
    for border in _on_sheet(canvas):
        if border.length is None:
            continue
        (x, y), (far_x, far_y) = _between_spots(canvas, border)
        words = figure(border.length)
        box = Box.around((x + far_x) / 2, (y + far_y) / 2, style.width(words) + 4, style.size)
        if abs(far_x - x) + abs(far_y - y) > 60 and canvas.space.is_free(box):
            canvas.space.take(box)
            drawn.append(pin(box.x, box.y, style.write(words, box.left + 2, 0)))
    return layer(
        "lengths",
        drawn,
        fill=canvas.theme.faint_ink,
        stroke=canvas.theme.backdrop,
        stroke_width=4,
        stroke_opacity=0.8,
        paint_order="stroke",
    )


def _on_sheet(canvas: Canvas) -> list[Border]:
    spots = canvas.spots
    return [border for border in canvas.scene.layout.borders if border.one in spots and border.other in spots]


def _apart(canvas: Canvas) -> set[Border]:
    """The borders between places that share no line. A painting's shapes need share none."""
    if canvas.sheet.is_stars or canvas.sheet.artwork.painting:
        return set()
    place_of = canvas.place_of
    meeting = {(place_of[region], place_of[across]) for region, across in canvas.sheet.arcs.sides}
    return {
        border
        for border in canvas.scene.layout.borders
        if (border.one, border.other) not in meeting and (border.other, border.one) not in meeting
    }


def _between_spots(canvas: Canvas, border: Border) -> _Line:
    one, other = canvas.spots[border.one], canvas.spots[border.other]
    return [(one.x, one.y), (canvas.towards(one.x, other.x), other.y)]


def _between_shores(canvas: Canvas, border: Border) -> _Line:
    """The shortest crossing, carried a little way inland at each end. Empty if the shores touch."""
    sheet = canvas.sheet

    def shore(place: str, shift: float = 0) -> shapely.MultiLineString:
        regions = canvas.scene.layout.places[place].regions
        rings = [np.add(ring, (shift, 0)) for index in regions for ring in sheet.shapes.rings(index)]
        return shapely.MultiLineString(rings)

    near = shore(border.one)
    shifts = (0, -sheet.width, sheet.width) if sheet.wraps else (0,)
    far = min((shore(border.other, shift) for shift in shifts), key=near.distance)
    crossing = shapely.shortest_line(near, far)
    if crossing is None or crossing.length < 0.01:
        return []
    start, end = shapely.get_coordinates(crossing)
    inland = (end - start) * (5 * sheet.fineness / crossing.length)
    return [(x, y) for x, y in (start - inland, end + inland)]
