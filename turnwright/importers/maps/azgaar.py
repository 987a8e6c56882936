"""The "Full" JSON of Azgaar's Fantasy Map Generator, in which a province is a set of small cells."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, TypeVar

import msgspec
import numpy as np
import shapely
from shapely import Geometry

from turnwright.common.problems import Problem, Refusal
from turnwright.common.wording import counted
from turnwright.importers.maps import geometry
from turnwright.importers.maps.chart import Area, Chart, check_place_count, check_point_count
from turnwright.importers.maps.documents import EXPORT_FULL, Document, part
from turnwright.importers.maps.naming import distinct_names
from turnwright.importers.maps.options import MapOptions
from turnwright.importers.tables.figures import as_amount
from turnwright.maps.layout import PLAINS

_SHORE, _HILLS, _MOUNTAINS = 20, 50, 70  # on the generator's scale of heights, from 0 to 100
_TERRAIN_OF_BIOME = {  # by the generator's own numbers. Savanna, grassland and a GM's own biomes are plains.
    1: "desert",
    2: "desert",
    5: "forest",
    6: "forest",
    7: "jungle",
    8: "forest",
    9: "forest",
    10: "tundra",
    11: "glacier",
    12: "marsh",
}
_LONGER_SIDE = 8_000
_MARGIN = 0.06  # of the land's longer side
_WATER, _WASTELAND = -2, -1  # in place of an area's index

_Number = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
_Index = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
_Side = Annotated[float, msgspec.Meta(ge=1, le=1e9)]
T = TypeVar("T")


class _Info(msgspec.Struct):
    width: _Side | None = None
    height: _Side | None = None


class _Settings(msgspec.Struct, rename="camel"):
    """Some versions of the generator write these numbers as text."""

    distance_scale: _Number | str = 1
    population_rate: _Number | str = 1000
    urbanization: _Number | str = 1


class _Coordinates(msgspec.Struct):
    longitudes: float = msgspec.field(name="lonT", default=0)


class _Cell(msgspec.Struct, gc=False):
    corners: Annotated[list[_Index], msgspec.Meta(min_length=3)] = msgspec.field(name="v")
    neighbours: list[_Index] = msgspec.field(name="c")
    height: _Number = msgspec.field(name="h")
    area: _Number = 0
    biome: int = 0
    pop: _Number | None = 0
    state: _Index = 0
    province: _Index = 0


class _Vertex(msgspec.Struct, gc=False):
    p: tuple[_Number, _Number]


class _Entry(msgspec.Struct):
    """A province, a state or a town, each of which has some of these fields."""

    name: str = ""
    removed: bool | None = False
    state: _Index = 0
    color: str = ""
    capital: _Index | bool = 0  # of a state: its town
    cell: _Index = 0
    population: _Number | None = 0


class _Pack(msgspec.Struct):
    """Each list is indexed by id, and has a 0 where there is no entry."""

    cells: list[_Cell]
    states: list[_Entry | int | None] = []
    provinces: list[_Entry | int | None] = []
    burgs: list[_Entry | int | None] = []


def is_azgaar(document: Document) -> bool:
    return "info" in document and ("pack" in document or b"Azgaar" in bytes(document["info"]))


def read_azgaar(document: Document, options: MapOptions) -> Chart:
    pack, points = _read_pack(document)
    states, towns = _live_entries(pack.states), _live_entries(pack.burgs)
    state_names, doubts = distinct_names([state.name for state in states.values()], ["State"] * len(states))
    for state, name in zip(states.values(), state_names, strict=True):
        state.name = name
    entries, area_of = _provinces(pack, states)
    check_place_count(len(entries))
    if not entries:
        raise Refusal(
            "the map has no provinces and no states: make some in the generator, and export it again"
        )
    is_globe = _optional(document, "mapCoordinates", _Coordinates).longitudes >= 360
    wraps = is_globe if options.wraps is None else options.wraps
    points, width, height = _framed(pack, points, part(document["info"], _Info, "'info'"), wraps)
    shapes = _shapes(pack.cells, area_of, points, len(entries))

    cells: dict[int, list[_Cell]] = defaultdict(list)
    for cell, index in zip(pack.cells, area_of, strict=True):
        cells[index].append(cell)
    townsfolk: dict[int, float] = defaultdict(float)
    town_in = {number: area_of[town.cell] for number, town in towns.items() if town.cell < len(area_of)}
    for number, index in town_in.items():
        townsfolk[index] += towns[number].population or 0
    settings = _optional(document, "settings", _Settings)
    areas = []
    for index, entry in enumerate(entries):
        state = states.get(entry.state, _Entry())
        figures = _figures(cells[index], townsfolk[index], settings)
        is_capital = town_in.get(state.capital) == index
        areas.append(
            Area(entry.name, shapes[index], _terrain(cells[index]), False, figures, state.name, is_capital)
        )

    borders = {
        (index, area_of[neighbour])
        for cell, index in zip(pack.cells, area_of, strict=True)
        for neighbour in cell.neighbours
        if 0 <= index < area_of[neighbour]
    }
    if wraps:
        borders |= geometry.borders_across_seam(shapes[:-1], width, 1)
    wild = f"the land in no state ({counted(len(cells[_WASTELAND]), 'cell')}) is drawn, but is no place"
    return Chart(
        width=width,
        height=height,
        areas=areas,
        borders=borders,
        wraps=wraps,
        wasteland=shapes[-1],
        colours={
            s.name: s.color.lower() for s in states.values() if re.fullmatch("#[0-9a-fA-F]{6}", s.color)
        },
        warnings=[*doubts, Problem(wild)] if cells[_WASTELAND] else doubts,
    )


def _read_pack(document: Document) -> tuple[_Pack, geometry.Array]:
    """The cells and what is on them, and the points at their corners."""
    members = part(document["pack"], dict[str, msgspec.Raw], "'pack'") if "pack" in document else {}
    if not {"cells", "vertices"} <= members.keys():
        raise Refusal(f"this export of Azgaar's generator lacks the provinces' outlines: {EXPORT_FULL}")
    check_point_count(bytes(members["vertices"]).count(b"{"))
    pack = part(document["pack"], _Pack, "'pack'")
    points = np.array([vertex.p for vertex in part(members["vertices"], list[_Vertex], "'pack.vertices'")])
    for number, cell in enumerate(pack.cells):
        if max(cell.corners) >= len(points) or max(cell.neighbours, default=0) >= len(pack.cells):
            raise Refusal(f"cell {number} is damaged: it names a corner or a neighbour that the map lacks")
    return pack, points


def _framed(pack: _Pack, points: geometry.Array, info: _Info, wraps: bool) -> tuple[geometry.Array, int, int]:
    """The points on a sheet, and its size. Unless the map wraps, the empty ocean around it is cut away."""
    low = np.zeros(2)
    high = np.array([info.width or points[:, 0].max(), info.height or points[:, 1].max()])
    if not wraps:
        land = points[[corner for cell in pack.cells if cell.height >= _SHORE for corner in cell.corners]]
        margin = _MARGIN * np.ptp(land, axis=0).max()
        low, high = np.maximum(low, land.min(axis=0) - margin), np.minimum(high, land.max(axis=0) + margin)
    span = np.maximum(high - low, 1)
    width, height = (max(round(side * _LONGER_SIDE / span.max()), 1) for side in span)
    return np.clip((points - low) / span, 0, 1) * (width, height), width, height


def _optional(document: Document, key: str, kind: type[T]) -> T:
    return part(document.get(key, msgspec.Raw(b"{}")), kind, f"'{key}'")


def _live_entries(entries: Sequence[_Entry | int | None]) -> dict[int, _Entry]:
    """The entries that were not removed, by id. Id 0 is a placeholder, such as the state `Neutrals`."""
    return {
        n: entry for n, entry in enumerate(entries) if n and isinstance(entry, _Entry) and not entry.removed
    }


def _provinces(pack: _Pack, states: dict[int, _Entry]) -> tuple[list[_Entry], list[int]]:
    """The provinces that have land, and each cell's index among them. A state's other land is one more."""
    provinces = _live_entries(pack.provinces)
    rest = len(pack.provinces)
    provinces |= {rest + number: _Entry(state.name, state=number) for number, state in states.items()}

    def province_of(cell: _Cell) -> int:
        if cell.height < _SHORE:
            return _WATER
        if cell.province < rest and cell.province in provinces:
            return cell.province
        return rest + cell.state if cell.state in states else _WASTELAND

    numbers = [province_of(cell) for cell in pack.cells]
    index_of = {number: index for index, number in enumerate(sorted(provinces.keys() & set(numbers)))}
    return [provinces[number] for number in index_of], [index_of.get(number, number) for number in numbers]


def _shapes(
    cells: Sequence[_Cell], area_of: Sequence[int], points: geometry.Array, count: int
) -> geometry.Array:
    """Each area's shape, and last the wasteland's. An edge between two of an area's own cells cancels out."""
    edges: set[tuple[int, int, int]] = set()
    spots: dict[int, int] = {}
    for cell, index in zip(cells, area_of, strict=True):
        if index == _WATER:
            continue
        spots[index] = cell.corners[0]
        for start, end in zip(cell.corners, [*cell.corners[1:], cell.corners[0]], strict=True):
            if (index, end, start) in edges:
                edges.remove((index, end, start))
            else:
                edges.add((index, start, end))
    owners, starts, ends = np.array(sorted(edges), np.int64).reshape(-1, 3).T
    found: dict[int, Geometry] = geometry.enclosed(owners, starts, ends, points)
    shapes = geometry.array_of([found.get(n, shapely.Polygon()) for n in [*range(count), _WASTELAND]])
    drawn = ~shapely.is_empty(shapes)
    shapes[drawn] = geometry.tidied(shapes[drawn], 0.01)
    for index in np.flatnonzero(~drawn[:-1]).tolist():
        shapes[index] = shapely.Point(points[spots[index]])
    return shapes


def _terrain(cells: Sequence[_Cell]) -> str:
    """The terrain that covers most of them."""
    areas: Counter[str] = Counter()
    for cell in cells:
        terrain = _TERRAIN_OF_BIOME.get(cell.biome, PLAINS)
        if cell.height >= _MOUNTAINS:
            terrain = "mountains"
        elif cell.height >= _HILLS and terrain != "glacier":
            terrain = "hills"
        areas[terrain] += round(cell.area)
    return areas.most_common(1)[0][0]


def _figures(cells: Sequence[_Cell], townsfolk: float, settings: _Settings) -> dict[str, Decimal]:
    """In people and in the map's own unit of area, as the generator shows them."""
    try:
        scale, rate, urbanization = map(float, msgspec.structs.astuple(settings))
        people = round((math.fsum(cell.pop or 0 for cell in cells) + townsfolk * urbanization) * rate)
        area = round(math.fsum(cell.area for cell in cells) * scale * scale)
    except (ValueError, OverflowError):
        raise Refusal("'settings' is damaged: a scale or a rate in it is not a number") from None
    return {"population": as_amount(Decimal(people)), "area": as_amount(Decimal(area))}
