"""Every place gets a region, so that any layout can be drawn."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from msgspec.structs import replace
from scipy.spatial import KDTree

from turnwright.maps.artwork import Artwork, Illustrated, Region
from turnwright.maps.generating.arrays import Flags, Floats, Ints, Points, as_xy, components
from turnwright.maps.generating.illustrating.additions import add_regions
from turnwright.maps.generating.illustrating.positions import arrange
from turnwright.maps.generating.illustrating.shapes import disc, grow_provinces
from turnwright.maps.layout import Layout

_SCALE = 400  # points to a usual border's length
_MARGIN = 1 + 1j
_SMALLEST_PAGE = 5 + 3.2j


def illustrate(
    layout: Layout, artwork: Artwork | None = None, *, like: Illustrated | None = None
) -> Illustrated:
    """Add to the artwork a region for each place that has none, or draw the whole map if there is no artwork.

    A whole map is of stars if it has starways. Otherwise it is of provinces that touch only where they
    border, or of discs if that cannot be. It stays close to `like`, an earlier whole map from this function.
    """
    if artwork is not None and artwork.regions:
        if all(place.regions for place in layout.places.values()):
            return Illustrated(layout, artwork)
        return Illustrated(*add_regions(layout, artwork))
    places = {
        name: replace(place, regions=(index,)) for index, (name, place) in enumerate(layout.places.items())
    }
    return Illustrated(replace(layout, places=places), _draw(layout, like))


def _draw(layout: Layout, like: Illustrated | None) -> Artwork:
    if not layout.places:
        return _page(_SMALLEST_PAGE, ())
    numbers = {name: number for number, name in enumerate(layout.places)}
    by_pair = {tuple(sorted((numbers[each.one], numbers[each.other]))): each for each in layout.borders}
    borders = [by_pair[pair] for pair in sorted(by_pair)]
    pairs = np.array(sorted(by_pair), int).reshape(-1, 2)

    earlier = _positions_in(like, layout)
    if any(border.kind == "starway" for border in borders):
        lengths = _starway_lengths(np.array([float(border.length or "nan") for border in borders]))
        points, size = _on_a_page(arrange(pairs, lengths, earlier, may_cross=True))
        stars = (Region((round(at.real), round(at.imag)), int(room)) for at, room in _with_room(points))
        return _page(size, stars, "stars")

    is_sea = np.array([place.is_sea for place in layout.places.values()])
    is_edge = np.array([border.kind == "edge" for border in borders], bool)
    group = components(len(is_sea), pairs[is_edge, 0], pairs[is_edge, 1])
    needed = is_edge | (group[pairs[:, 0]] != group[pairs[:, 1]])  # any other strait may cross what it likes
    lengths = _border_lengths(pairs, is_sea) + np.where(is_edge, 0, 0.4)
    points, size = _on_a_page(arrange(pairs[needed], lengths[needed], earlier, may_cross=False))
    provinces = grow_provinces(points, pairs[is_edge], is_sea, size, _SCALE)
    return provinces or _page(size, (disc(at, 0.62 * room) for at, room in _with_room(points)))


def _page(
    size: complex, regions: Iterable[Region], style: Literal["provinces", "stars"] = "provinces"
) -> Artwork:
    return Artwork(round(size.real * _SCALE), round(size.imag * _SCALE), tuple(regions), style)


def _with_room(points: Points) -> Iterable[tuple[complex, float]]:
    """Each point to scale, and the radius that it can have without touching another."""
    gaps = np.minimum(KDTree(as_xy(points)).query(as_xy(points), k=2)[0][:, 1], 1)
    return zip((points * _SCALE).tolist(), (gaps * _SCALE / 2).tolist(), strict=True)


def _border_lengths(pairs: Ints, is_sea: Flags) -> Floats:
    """A place with many neighbours needs to be large, and a sea larger still."""
    neighbours = np.bincount(pairs.ravel(), minlength=len(is_sea))
    radii = np.clip(neighbours / 5, 0.8, 4) ** 0.7 * np.where(is_sea & (neighbours > 4), 1.3, 0.5)
    lengths: Floats = radii[pairs].sum(axis=1)
    return lengths


def _starway_lengths(given: Floats) -> Floats:
    """The lengths to draw: in proportion to those given, but with the shortest and longest clamped."""
    if np.isnan(given).all():
        return np.ones(len(given))
    usual = np.exp(np.nanmean(np.log(given)))
    lengths: Floats = 1.2 * np.clip(np.nan_to_num(given / usual, nan=1), 0.55, 3)
    return lengths


def _positions_in(like: Illustrated | None, layout: Layout) -> Points:
    anchors = {}
    if like is not None:
        regions = like.artwork.regions
        anchors = {
            name: complex(*regions[place.regions[0]].anchor) for name, place in like.layout.places.items()
        }
    positions: Points = np.array([anchors.get(name, np.nan) for name in layout.places], complex) / _SCALE
    return positions


def _on_a_page(points: Points) -> tuple[Points, complex]:
    """The points in the middle of a page that holds them, and its size."""
    first, last = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    size = last - first + 2 * _MARGIN
    size = complex(max(size.real, _SMALLEST_PAGE.real), max(size.imag, _SMALLEST_PAGE.imag, size.real / 3))
    return points + (size - first - last) / 2, size
