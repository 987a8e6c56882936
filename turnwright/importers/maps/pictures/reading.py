"""A chart from a picture, and from the table of its names if there is one."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import Geometry

from turnwright.common import names
from turnwright.common.problems import Problem, Refusal, blaming
from turnwright.common.wording import first_few
from turnwright.importers.maps.chart import Area, Chart, Pair, check_place_count
from turnwright.importers.maps.geometry import ordered
from turnwright.importers.maps.naming import terrain_named
from turnwright.importers.maps.options import MapOptions
from turnwright.importers.maps.pictures import contacts, decoding, grouping, water
from turnwright.importers.maps.pictures.grouping import Groups
from turnwright.importers.maps.pictures.patches import find_patches, part_shared
from turnwright.importers.maps.pictures.pins import Pin, read_pins
from turnwright.importers.maps.pictures.pixels import BLACK
from turnwright.maps.layout import PLAINS, SEA

# A lake is a place only if it is over 1/4 of a typical area, and an islet only if it is over 1/400.
_LAKE, _ISLET = 4, 400
_OPEN_SEA, _WASTELAND = 0, 1  # the labels that outlines are traced under. Those of places follow.
_FIRST_PLACE = 2


def read_picture(data: bytes, options: MapOptions) -> Chart:
    image, painting = decoding.decode(data)
    width, height = image.size
    pins: list[Pin] = []
    doubts: list[Problem] = []
    if options.names is not None:
        with blaming(options.names_file):
            pins, doubts = read_pins(options.names, options.encoding, image.size)
            _refuse_twins(pins)
    patches = find_patches(image, pins)
    del image
    doubts += map(_gap_warning, part_shared(patches, pins))
    inner = contacts.contacts_of(patches.labels, patches.depth)
    groups = grouping.grouped(patches, pins, inner)
    grouping.join_symbols(groups, inner, _water(groups))
    wet = _water(groups)
    columns = groups.by_patch()[patches.labels[:, np.linspace(0, width - 1, 7).astype(int)]]
    wraps = water.sides_meet(columns, wet) if options.wraps is None else options.wraps
    seam = contacts.contacts_across_seam(patches.labels, patches.depth) if wraps else {}
    grouping.join_across_seam(groups, seam)
    meetings = [*groups.between(inner).items(), *groups.between(seam).items()]
    edges = {pair for pair, contact in meetings if contact.is_edge(patches.noise)}

    places = _named(groups, pins) if pins else _unnamed(groups, wet, edges, options.sea_zones)
    check_place_count(len(places))
    if not places:
        raise Refusal(
            "the picture has no places: a place is an area inside dark lines, or of one flat colour"
        )
    index_of = {group: index for index, members in enumerate(places) for group in members}
    label_of = np.full(len(groups.sizes), _WASTELAND, np.int16)
    label_of[list(wet)] = _OPEN_SEA
    label_of[list(index_of)] = np.add(list(index_of.values()), _FIRST_PLACE)
    shapes = contacts.traced(label_of[groups.by_patch()][patches.labels])
    wasteland = shapes.get(_WASTELAND, shapely.Polygon())
    areas = [
        _area(groups.pins.get(members[0]), shapes[_FIRST_PLACE + index], members[0] in wet)
        for index, members in enumerate(places)
    ]
    if pins:
        doubts += _seas_taken_for_land(groups, wet)
        doubts += _unnamed_land(wasteland, groups.typical_size() / _ISLET)
    return Chart(
        width=width,
        height=height,
        areas=areas,
        borders=_borders(edges, index_of),
        wraps=wraps,
        wasteland=wasteland,
        painting=painting,
        warnings=[replace(doubt, file=options.names_file) for doubt in doubts],
    )


def _refuse_twins(pins: Sequence[Pin]) -> None:
    first: dict[tuple[int, int], Pin] = {}
    for pin in pins:
        if (earlier := first.setdefault((pin.x, pin.y), pin)).name != pin.name:
            message = f"{names.quoted(pin.name)} is at the very point of {names.quoted(earlier.name)}"
            raise Refusal(Problem(message, pin.line))


def _gap_warning(pins: Sequence[Pin]) -> Problem:
    sharing = first_few([names.quoted(name) for name in dict.fromkeys(pin.name for pin in pins)])
    message = f"{sharing} are in one area, which was divided: look for a gap in a line, or a like colour"
    return Problem(message, pins[-1].line)


def _water(groups: Groups) -> set[int]:
    """The groups that are painted as water, but for those whose terrain the table gives."""
    labels, every = groups.patches.labels, groups.all()
    rim = groups.by_patch()[np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])]
    wet = water.find_water({g: groups.colours[g] for g in every}, {g: groups.sizes[g] for g in every}, rim)
    stated = {group: terrain_named(pin.terrain)[1] for group, pin in groups.pins.items() if pin.terrain}
    return {group for group in every if stated.get(group, group in wet)}


def _named(groups: Groups, pins: Sequence[Pin]) -> list[list[int]]:
    """The groups of each place, in the table's order."""
    members: dict[str, list[int]] = {pin.name: [] for pin in pins}
    for group, pin in groups.pins.items():
        members[pin.name].append(group)
    return list(members.values())


def _unnamed(groups: Groups, wet: set[int], edges: set[Pair], sea_zones: bool) -> list[list[int]]:
    """Each group is a place, but for islets, lakes, a black ground, and a sea that is yet to be divided."""
    typical = groups.typical_size()
    divided = {group for pair in edges if wet.issuperset(pair) for group in pair}

    def is_place(group: int) -> bool:
        if group in wet and group not in divided:
            return not sea_zones and groups.sizes[group] * _LAKE > typical
        return groups.sizes[group] * _ISLET > typical and max(groups.colours[group]) > BLACK // 4

    return [[group] for group in groups.all() if is_place(group)]


def _area(pin: Pin | None, shape: Geometry, looks_wet: bool) -> Area:
    if pin:
        return Area(pin.name, shape, *terrain_named(pin.terrain))
    return Area("", shape, SEA if looks_wet else PLAINS, looks_wet)


def _borders(edges: set[Pair], index_of: Mapping[int, int]) -> set[Pair]:
    pairs = (
        (index_of[one], index_of[other]) for one, other in edges if one in index_of and other in index_of
    )
    return {ordered(one, other) for one, other in pairs if one != other}


def _seas_taken_for_land(groups: Groups, wet: set[int]) -> list[Problem]:
    seas = list(
        dict.fromkeys(pin.name for group, pin in groups.pins.items() if group in wet and not pin.terrain)
    )
    message = (
        f"painted as water, but land until given the terrain 'sea': {first_few([*map(names.quoted, seas)])}"
    )
    return [Problem(message)] if seas else []


def _unnamed_land(wasteland: Geometry, least: float) -> list[Problem]:
    parts = sorted(
        (part for part in shapely.get_parts(wasteland) if part.area > least), key=lambda p: -p.area
    )
    spots = [f"({x:.0f}, {y:.0f})" for x, y in shapely.get_coordinates(shapely.point_on_surface(parts))]
    return [Problem(f"no row names the land at {first_few(spots)}, so it is no place")] if spots else []
