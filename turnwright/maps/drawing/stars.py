"""A map of stars: the sky, the powers' space, and the stars themselves."""

from collections import defaultdict
from random import Random

import shapely

from turnwright.maps.colours import lightness, mixed
from turnwright.maps.drawing import terrain
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.collisions import Box
from turnwright.maps.drawing.markup import layer, path, pin, tag
from turnwright.maps.drawing.shapes import NOTHING, traced
from turnwright.maps.drawing.symbols import capital, sun
from turnwright.maps.drawing.theme import WHITE

_NEBULAE = ("#3b3f94", "#1f5f7a", "#5c2f73")


def sky(canvas: Canvas) -> str:
    """Haze and distant stars, which are the same in every picture."""
    if canvas.sheet.is_crowded:
        return ""
    width, height, chance = canvas.sheet.width, canvas.sheet.height, Random(0)
    parts = []
    for index, (colour, x, y) in enumerate(zip(_NEBULAE, (0.3, 0.72, 0.6), (0.38, 0.64, 0.27), strict=True)):
        stops = (
            tag("stop", offset=offset, stop_color=colour, stop_opacity=opacity)
            for offset, opacity in ((0, 0.26), (0.5, 0.11), (1, 0))
        )
        parts.append(tag("radialGradient", *stops, id=f"map-haze{index}"))
        radii = {"rx": width * min(x, 1 - x), "ry": height * min(y, 1 - y)}
        parts.append(tag("ellipse", cx=width * x, cy=height * y, fill=f"url(#map-haze{index})", **radii))
    for size, opacity, pixels_each in ((1, 0.25, 2_500), (1.5, 0.4, 14_000)):
        dots = "".join(
            f"M{int(chance.random() * width)} {int(chance.random() * height)}h.1"
            for _ in range(width * height // pixels_each)
        )
        parts.append(path(dots, stroke=WHITE, stroke_width=size, stroke_opacity=opacity))
    return layer("sky", parts)


def cells(canvas: Canvas) -> str:
    """The space around each star, which is what a reader points at."""
    opacity = 0.3 if canvas.colouring.is_political and not canvas.sheet.is_crowded else 0.55
    drawn = canvas.places({name: canvas.colouring.fills.get(name, "none") for name in canvas.spots})
    return layer("places", drawn, fill_opacity=opacity, pointer_events="all")


def borders(canvas: Canvas) -> str:
    return layer("borders", [_shared_lines(canvas)] if canvas.sheet.is_crowded else _glowing_lines(canvas))


def _shared_lines(canvas: Canvas) -> str:
    """One plain line wherever the owner changes."""
    sheet = canvas.sheet
    owner = [canvas.scene.owners.get(place or "") for place in canvas.place_of]
    arcs = zip(sheet.arcs.sides, sheet.arc_data, strict=True)
    data = "".join(
        data for (region, across), data in arcs if across != NOTHING and owner[region] != owner[across]
    )
    return path(data, class_="national-border", **canvas.stroke(canvas.theme.unowned, 1.5))


def _glowing_lines(canvas: Canvas) -> list[str]:
    """A line of its own colour just inside each power's space."""
    sheet, drawn = canvas.sheet, []
    for owner, places in canvas.holdings().items():
        regions = (index for place in places for index in canvas.scene.layout.places[place].regions)
        shapes = [shapely.Polygon(ring) for index in regions for ring in sheet.shapes.rings(index)]
        # Growing the cells first closes the cracks that whole-number corners leave between them.
        whole = shapely.union_all(shapely.buffer(shapes, sheet.scale, join_style="bevel"))
        colour = bright(canvas.colouring.powers[owner].colour)
        for pixels, opacity in ((7, 0.16), (1.8, None)):
            inset = whole.buffer(-sheet.scale - pixels / 2 * sheet.fineness, quad_segs=2)
            data = traced(shapely.get_rings(shapely.get_parts(inset)), sheet.decimals)
            drawn.append(path(data, data_owner=owner, **canvas.stroke(colour, pixels, opacity)))
    return drawn


def suns(canvas: Canvas) -> str:
    """The stars that are places. On a crowded map most are mere dots, which a name may cover."""
    radius, places = min(5, canvas.sheet.typical_room / 3.5), canvas.scene.layout.places
    kinds = sorted({places[name].terrain for name in canvas.spots})
    canvas.terrains = kinds if len(kinds) > 1 else []
    drawn, dots = [], defaultdict(list)
    for name, (x, y, _) in canvas.spots.items():
        colour = terrain.look(places[name].terrain, False).colour if canvas.terrains else canvas.theme.ink
        symbol, side = "", radius * 2 + 2
        if name in canvas.scene.capitals:
            symbol, side = capital(), 18
            canvas.symbols.add("capital")
        elif canvas.sheet.is_crowded:
            dots[colour].append(f"M{x:.1f} {y:.1f}h.01")
            continue
        drawn.append(pin(x, y, sun(colour, radius), symbol, class_="star", data_place=name))
        canvas.space.take(Box.around(x, y, side, side))
    specks = (
        path("".join(data), class_="dots", stroke=colour, stroke_width=2.6) for colour, data in dots.items()
    )
    return layer("stars", [*specks, *drawn])


def bright(colour: str) -> str:
    """A colour that shows against the night."""
    return mixed(colour, WHITE, max(0.68 - lightness(colour), 0))
