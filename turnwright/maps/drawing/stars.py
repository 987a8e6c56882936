"""A map of stars: the sky, the powers' space, and the stars themselves."""

from random import Random

import shapely

from turnwright.maps.colours import lightness, mixed
from turnwright.maps.drawing import terrain
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.collisions import Box
from turnwright.maps.drawing.markup import layer, path, pin, tag
from turnwright.maps.drawing.shapes import traced
from turnwright.maps.drawing.symbols import capital, sun
from turnwright.maps.drawing.theme import WHITE

_NEBULAE = ("#3b3f94", "#1f5f7a", "#5c2f73")


def sky(canvas: Canvas) -> str:
    """Haze and distant stars, which are the same in every picture."""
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
    opacity = 0.3 if canvas.colouring.is_political else 0.6
    drawn = (canvas.place(name, canvas.colouring.fills.get(name, "none")) for name in canvas.spots)
    return layer("places", drawn, fill_opacity=opacity, pointer_events="all")


def borders(canvas: Canvas) -> str:
    """A glowing line just inside each power's space."""
    sheet, drawn = canvas.sheet, []
    for owner, places in canvas.holdings().items():
        regions = (index for place in places for index in canvas.scene.layout.places[place].regions)
        shapes = [shapely.Polygon(ring) for index in regions for ring in sheet.shapes.rings(index)]
        # Growing the cells first closes the cracks that whole-number corners leave between them.
        whole = shapely.union_all(shapely.buffer(shapes, sheet.scale, join_style="bevel"))
        colour = bright(canvas.colouring.powers[owner].colour)
        for pixels, opacity in [(1.8, None)] if sheet.is_crowded else [(7, 0.16), (1.8, None)]:
            inset = whole.buffer(-sheet.scale - pixels / 2 * sheet.fineness, quad_segs=2)
            data = traced(shapely.get_rings(shapely.get_parts(inset)), sheet.decimals)
            drawn.append(path(data, data_owner=owner, **canvas.stroke(colour, pixels, opacity)))
    return layer("borders", drawn)


def suns(canvas: Canvas) -> str:
    drawn, radius, places = [], min(5, canvas.sheet.typical_room / 3.5), canvas.scene.layout.places
    kinds = sorted({places[name].terrain for name in canvas.spots})
    canvas.terrains = kinds if len(kinds) > 1 else []
    for name, spot in canvas.spots.items():
        colour = terrain.look(places[name].terrain, False).colour if canvas.terrains else canvas.theme.ink
        if name in canvas.scene.capitals:
            symbol, side = sun(colour, radius) + capital(), 18.0
            canvas.symbols.add("capital")
        elif not canvas.sheet.is_crowded:
            symbol, side = sun(colour, radius), radius * 2 + 2
        else:
            symbol, side = tag("circle", r=radius, fill=colour), radius * 2 + 2
        drawn.append(pin(spot.x, spot.y, symbol, class_="star", data_place=name))
        canvas.space.take(Box.around(spot.x, spot.y, side, side))
    return layer("stars", drawn)


def bright(colour: str) -> str:
    """A colour that shows against the night."""
    return mixed(colour, WHITE, max(0.68 - lightness(colour), 0))
