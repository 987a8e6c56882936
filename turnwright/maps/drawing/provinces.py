"""Land and sea: the places' colours, and the coasts and borders between them."""

from collections import defaultdict

import shapely

from turnwright.maps.colours import UNCLAIMED, WATER, mixed
from turnwright.maps.drawing import terrain
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.markup import Value, layer, path, tag
from turnwright.maps.drawing.shapes import NOTHING, traced
from turnwright.maps.drawing.theme import COAST, INK, SEA_LINE, WASTELAND, WHITE
from turnwright.maps.layout import PLAINS


class Provinces:
    def __init__(self, canvas: Canvas, painting_url: str | None) -> None:
        self.canvas, self.painting_url = canvas, painting_url
        self.is_painted = bool(canvas.sheet.artwork.painting)
        # Their indexes, by the kind of line that they are.
        self.arcs: defaultdict[str, list[int]] = defaultdict(list)
        for index, sides in enumerate(canvas.sheet.arcs.sides):
            self.arcs[self._kind(*sides)].append(index)

    def ground(self) -> str:
        canvas, sheet = self.canvas, self.canvas.sheet
        seas = {name: self._fill(name) for name in canvas.spots if canvas.is_sea(name)}
        lands = {name: self._fill(name) for name in canvas.spots if name not in seas}
        sea_tint, land_tint = (0.3, 0.66) if self.is_painted else (None, None)
        sea = layer("places", canvas.places(seas), fill_opacity=sea_tint, pointer_events="all")
        land = layer("places", canvas.places(lands), fill_opacity=land_tint, pointer_events="all")
        if self.is_painted:
            box: dict[str, Value] = {"width": sheet.width, "height": sheet.height}
            url = self.painting_url or sheet.painting
            painting = tag("image", class_="painting", href=url, preserveAspectRatio="none", **box)
            return tag("rect", fill=WHITE, **box) + painting + sea + land
        unplaced = (data for data, place in zip(sheet.outlines, canvas.place_of, strict=True) if not place)
        wasteland = layer("wasteland", map(path, unplaced), fill=WASTELAND)
        return sea + layer("shallows", self._shallows()) + wasteland + land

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

    def _fill(self, name: str) -> str:
        place, colouring = self.canvas.scene.layout.places[name], self.canvas.colouring
        fill = colouring.fills.get(name)
        if self.is_painted:
            # The painting, showing through, is what pales a power's colour.
            owner = self.canvas.scene.owners.get(name)
            return colouring.powers[owner].colour if owner and colouring.is_political else fill or "none"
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
