"""Land and sea: the places' colours, and the coasts and borders between them."""

from collections import defaultdict

import shapely

from turnwright.maps.colours import UNCLAIMED, WATER, mixed
from turnwright.maps.drawing import terrain
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.markup import layer, path, tag
from turnwright.maps.drawing.shapes import NOTHING, traced
from turnwright.maps.drawing.theme import COAST, INK, SEA_LINE, WASTELAND, WHITE
from turnwright.maps.layout import PLAINS


class Provinces:
    def __init__(self, canvas: Canvas, painting_url: str | None) -> None:
        self.canvas, self.painting_url = canvas, painting_url
        self.is_painted = bool(painting_url or canvas.sheet.artwork.painting)
        self.arcs = defaultdict(list)  # their indexes, by the kind of line that they are
        for index, sides in enumerate(canvas.sheet.arcs.sides):
            self.arcs[self._kind(*sides)].append(index)

    def ground(self) -> str:
        canvas, sheet = self.canvas, self.canvas.sheet
        if self.is_painted:
            box = {"width": sheet.width, "height": sheet.height}
            url = self.painting_url or sheet.painting
            return (
                tag("rect", fill=WHITE, **box)
                + tag("image", class_="painting", href=url, preserveAspectRatio="none", **box)
                + layer("places", map(self._place, canvas.spots), pointer_events="all")
            )
        waste = "".join(
            data for data, place in zip(sheet.outlines, canvas.place_of, strict=True) if not place
        )
        # A later region may lie on top of an earlier one.
        order = sorted(canvas.spots, key=lambda place: min(canvas.scene.layout.places[place].regions))
        seas = [self._place(place) for place in order if canvas.is_sea(place)]
        lands = [self._place(place) for place in order if not canvas.is_sea(place)]
        return (
            layer("places seas", seas, pointer_events="all")
            + layer("shallows", self._shallows())
            + layer("wasteland", [path(waste, fill=WASTELAND)])
            + layer("places lands", lands, pointer_events="all")
        )

    def borders(self) -> str:
        """A painting has its own coasts, but its lines inland are dimmed by the tint and need touching up."""
        if self.is_painted:
            drawn = [self._line("inner-border", INK, 0.9, 0.35)]
        else:
            drawn = [
                self._line("sea-border", SEA_LINE, 0.9, 0.8),
                self._line("inner-border", INK, 1, 0.42),
                self._line("coast", COAST, 1.1),
            ]
        if not self.canvas.sheet.is_crowded:
            drawn.append(self._line("national-border", INK, 7, 0.11, name="national-shade"))
        return layer("borders", [*drawn, self._line("national-border", INK, 1.9)])

    def _line(
        self, kind: str, colour: str, pixels: float, opacity: float | None = None, name: str = ""
    ) -> str:
        data = "".join(self.canvas.sheet.arc_data[index] for index in self.arcs[kind])
        return path(data, class_=name or kind, **self.canvas.stroke(colour, pixels, opacity))

    def _shallows(self) -> list[str]:
        """Pale water along the coasts. Its broad strokes are slow to draw, so they follow a rougher line."""
        sheet = self.canvas.sheet
        coasts = shapely.MultiLineString([sheet.arcs.lines.line(index) for index in self.arcs["coast"]])
        rough = shapely.simplify(shapely.get_parts(shapely.line_merge(coasts)), 0.8, preserve_topology=False)
        data = traced(rough, sheet.decimals)
        bands = [(12, 0.35)] if sheet.is_crowded else [(24, 0.17), (14, 0.17), (6, 0.17)]
        return [path(data, **self.canvas.stroke(WHITE, *band)) for band in bands]

    def _place(self, name: str) -> str:
        canvas = self.canvas
        if not self.is_painted:
            return canvas.place(name, self._fill(name))
        fill, owner = canvas.colouring.fills.get(name, "none"), canvas.scene.owners.get(name)
        if owner and canvas.colouring.is_political:  # the painting, showing through, is what pales it
            fill = canvas.colouring.powers[owner].colour
        return canvas.place(name, fill, 0.3 if canvas.is_sea(name) else 0.66)

    def _fill(self, name: str) -> str:
        place, colouring = self.canvas.scene.layout.places[name], self.canvas.colouring
        fill = colouring.fills.get(name)
        if not colouring.is_political:
            return fill or ("none" if place.is_sea else WASTELAND)
        if place.is_sea:
            return mixed(WATER, fill, 0.35) if fill else "none"
        if fill or place.terrain == PLAINS:
            return fill or UNCLAIMED
        return mixed(UNCLAIMED, terrain.look(place.terrain, False).colour, 0.25)

    def _kind(self, region: int, across: int) -> str:
        canvas = self.canvas
        one = canvas.place_of[region]
        is_water = one is not None and canvas.is_sea(one)
        if across == NOTHING:
            return "sea-border" if is_water else "coast"
        other = canvas.place_of[across]
        if one == other:
            return "within one place"
        if is_water != (other is not None and canvas.is_sea(other)):
            return "coast"
        if is_water:
            return "sea-border"
        owners = canvas.scene.owners
        return "inner-border" if owners.get(one or "") == owners.get(other or "") else "national-border"
