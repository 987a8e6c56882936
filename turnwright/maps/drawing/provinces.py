"""Land and sea: the places' colours, and the coasts and borders between them."""

from collections import defaultdict

import shapely

from turnwright.maps.colours import UNCLAIMED, WATER, mixed
from turnwright.maps.drawing import terrain
from turnwright.maps.drawing.arcs import NOTHING, Arc, path_data
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.markup import Value, path, tag, tooltip
from turnwright.maps.drawing.theme import COAST, INK, SEA_LINE, WASTELAND, WHITE
from turnwright.maps.layout import PLAINS


class Provinces:
    def __init__(self, canvas: Canvas, painting_url: str | None) -> None:
        self.canvas, self.painting_url = canvas, painting_url
        self.is_painted = bool(painting_url or canvas.sheet.artwork.painting)
        lines = defaultdict(list)
        for arc, data in canvas.sheet.arcs:
            lines[self._kind(arc)].append(data)
        self.lines = defaultdict(str, {kind: "".join(data) for kind, data in lines.items()})

    def ground(self) -> str:
        canvas, sheet = self.canvas, self.canvas.sheet
        if self.is_painted:
            box = {"width": sheet.width, "height": sheet.height}
            url = self.painting_url or sheet.painting
            return (
                tag("rect", fill=WHITE, **box)
                + tag("image", class_="painting", href=url, preserveAspectRatio="none", **box)
                + canvas.shapes("places", map(self._place, canvas.spots), pointer_events="all")
            )
        waste = "".join(
            data for data, place in zip(sheet.outlines, canvas.place_of, strict=True) if not place
        )
        # A later region may lie on top of an earlier one.
        order = sorted(canvas.spots, key=lambda place: min(canvas.scene.layout.places[place].regions))
        seas = [self._place(place) for place in order if canvas.is_sea(place)]
        lands = [self._place(place) for place in order if not canvas.is_sea(place)]
        return (
            canvas.shapes("places seas", seas, pointer_events="all")
            + canvas.shapes("shallows", self._shallows())
            + canvas.shapes("wasteland", [path(waste, fill=WASTELAND)])
            + canvas.shapes("places lands", lands, pointer_events="all")
        )

    def borders(self) -> str:
        """A painting has lines of its own, so it is given only the borders of nations."""
        stroke, lines = self.canvas.stroke, self.lines
        drawn = [
            path(lines["sea"], class_="sea-border", **stroke(SEA_LINE, 0.9, 0.8)),
            path(lines["inner"], class_="inner-border", **stroke(INK, 1, 0.42)),
            path(lines["coast"], class_="coast", **stroke(COAST, 1.1)),
        ]
        national = [
            path(lines["national"], class_="national-shade", **stroke(INK, 7, 0.11)),
            path(lines["national"], class_="national-border", **stroke(INK, 1.9, 0.9)),
        ]
        return self.canvas.shapes("borders", national if self.is_painted else drawn + national)

    def _shallows(self) -> list[str]:
        """Pale water along the coasts. Its broad strokes are slow to draw, so they follow a rougher line."""
        coasts = [arc.points for arc, _ in self.canvas.sheet.arcs if self._kind(arc) == "coast"]
        lines = shapely.line_merge(shapely.MultiLineString(coasts))
        rough = shapely.simplify(shapely.get_parts(lines), self.canvas.sheet.unit, preserve_topology=False)
        data = "".join(path_data(shapely.get_coordinates(line).astype(int)) for line in rough if line.length)
        return [path(data, **self.canvas.stroke(WHITE, pixels, 0.17)) for pixels in (24, 14, 6)]

    def _place(self, name: str) -> str:
        canvas = self.canvas
        return tag(
            "path", tooltip(name), d=canvas.outline([name]), **self._paint(name), **canvas.identity(name)
        )

    def _paint(self, name: str) -> dict[str, Value]:
        place, colouring = self.canvas.scene.layout.places[name], self.canvas.colouring
        fill = colouring.fills.get(name)
        if self.is_painted:
            return {"fill": fill or "none", "fill_opacity": 0.35 if place.is_sea else 0.68}
        if place.is_sea and fill:
            return {"fill": mixed(WATER, fill, 0.3) if colouring.is_political else fill}
        if place.is_sea:
            return {"fill": "none"}
        if not fill and colouring.is_political and place.terrain != PLAINS:
            return {"fill": mixed(UNCLAIMED, terrain.look(place.terrain, False).colour, 0.25)}
        return {"fill": fill or (UNCLAIMED if colouring.is_political else WASTELAND)}

    def _kind(self, arc: Arc) -> str:
        canvas = self.canvas
        one = canvas.place_of[arc.region]
        is_water = one is not None and canvas.is_sea(one)
        if arc.other == NOTHING:
            return "sea" if is_water else "coast"
        other = canvas.place_of[arc.other]
        if one == other:
            return "within one place"
        if is_water != (other is not None and canvas.is_sea(other)):
            return "coast"
        if is_water:
            return "sea"
        owners = canvas.scene.owners
        return "inner" if owners.get(one or "") == owners.get(other or "") else "national"
