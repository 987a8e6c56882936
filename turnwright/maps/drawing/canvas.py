"""One scene on one sheet: what every layer of a picture draws from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from turnwright.maps.drawing.collisions import Space
from turnwright.maps.drawing.fills import colouring
from turnwright.maps.drawing.markup import Value, path, tag, tooltip
from turnwright.maps.drawing.patterns import Patterns
from turnwright.maps.drawing.sheet import Sheet
from turnwright.maps.drawing.theme import ATLAS, SPACE
from turnwright.maps.scene import Scene


class Spot(NamedTuple):
    """Where a place's name and forces go, in pixels."""

    x: float
    y: float
    room: float


class Canvas:
    def __init__(self, scene: Scene, sheet: Sheet) -> None:
        self.scene, self.sheet = scene, sheet
        self.theme = SPACE if sheet.is_stars else ATLAS
        self.colouring = colouring(scene)
        self.patterns = Patterns()
        self.space = Space(sheet.width, sheet.height)
        self.spots: dict[str, Spot] = {}  # of the places that have any shape
        self.place_of: list[str | None] = [None for _ in sheet.outlines]  # by region
        self.marked: set[str] = set()  # the places whose spot has markers on it
        self.trails: list[list[float]] = []  # points along the arrows
        self.symbols: set[str] = set()  # those that have been drawn, which the legend must explain
        self.terrains: list[str] = []  # those whose symbols have been drawn
        for name, place in scene.layout.places.items():
            for index in place.regions:
                self.place_of[index] = name
            if regions := [sheet.artwork.regions[index] for index in place.regions]:
                largest = max(regions, key=lambda region: region.room)
                x, y = (along * sheet.scale for along in largest.anchor)
                room = sheet.typical_room if sheet.is_stars else largest.room * sheet.scale
                self.spots[name] = Spot(x % sheet.width if sheet.wraps else x, y, room)

    def is_sea(self, place: str) -> bool:
        return self.scene.layout.places[place].is_sea

    def is_seen(self, place: str) -> bool:
        return self.scene.in_sight is None or place in self.scene.in_sight

    def holdings(self) -> dict[str, list[str]]:
        """The places on the sheet that each power owns."""
        held = defaultdict(list)
        for place in self.spots:
            if owner := self.scene.owners.get(place):
                held[owner].append(place)
        return held

    def outline(self, places: Iterable[str]) -> str:
        known = self.scene.layout.places
        return "".join(self.sheet.outlines[index] for place in places for index in known[place].regions)

    def filled(self, places: Iterable[str], **paint: Value) -> str:
        """The places in one paint. A region that adjoins none may lie on another, so it is filled apart."""
        sheet, known = self.sheet, self.scene.layout.places
        regions = [index for place in places for index in known[place].regions]
        together = "".join(sheet.outlines[index] for index in regions if index in sheet.adjoining)
        apart = (sheet.outlines[index] for index in regions if index not in sheet.adjoining)
        return "".join(path(data, **paint) for data in [together, *apart])

    def places(self, fills: Mapping[str, str], **paint: Value) -> Iterator[str]:
        """A shape for each place, or in a still picture of a crowded map one for each power and colour."""
        sheet, known = self.sheet, self.scene.layout.places
        alike, apart = defaultdict(list), []
        for name, fill in fills.items():
            if sheet.is_crowded and not sheet.zoomable and known[name].regions[0] in sheet.adjoining:
                alike[fill, self.scene.owners.get(name)].append(name)
            else:
                apart.append(name)
        for (fill, _), names in alike.items():
            if fill != "none":
                yield self.filled(names, fill=fill, **paint)
        # A later region may lie on top of an earlier one.
        for name in sorted(apart, key=lambda name: min(known[name].regions)):
            yield self._place(name, fills[name], **paint)

    def stroke(self, colour: str, pixels: float, opacity: float | None = None) -> dict[str, Value]:
        """The attributes of a line."""
        width = pixels * self.sheet.fineness
        return {"fill": "none", "stroke": colour, "stroke_width": width, "stroke_opacity": opacity}

    def _place(self, name: str, fill: str, **paint: Value) -> str:
        """A place's shape, with all that a page knows it by."""
        known, spot = self.scene.layout.places[name], self.spots[name]
        states = {
            "place": True,
            "sea": known.is_sea,
            "changed": name in self.scene.former_owners,
            "unseen": not self.is_seen(name),
        }
        return tag(
            "path",
            tooltip(name),
            d=self.outline([name]),
            fill=fill,
            class_=" ".join(state for state, holds in states.items() if holds),
            data_place=name,
            data_owner=self.scene.owners.get(name),
            data_terrain=known.terrain,
            data_x=spot.x,
            data_y=spot.y,
            **paint,
        )

    def towards(self, x: float, target: float) -> float:
        """The x of a target by the shorter way round, which may lie off the edge of a map that wraps."""
        width = self.sheet.width
        return target + width * round((x - target) / width) if self.sheet.wraps else target

    def copies(self, line: list[tuple[float, float]]) -> list[list[tuple[float, float]]]:
        """On a map that wraps, a line that leaves by one edge is drawn again, to come in by the other."""
        if not self.sheet.wraps:
            return [line] if line else []
        width = self.sheet.width
        return [[(x - width * lap, y) for x, y in line] for lap in sorted({x // width for x, _ in line})]
