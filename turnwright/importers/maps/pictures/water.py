"""Telling sea from land by how it is painted, and whether the picture's sides meet."""

import colorsys
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from turnwright.importers.maps.geometry import Array

Colour = Sequence[int]

_LEAST_SEA = 0.08  # of the picture: with less of one blue, that is just a province's colour
_SHADE = 36  # the most that the sea's areas differ from its main colour by, in any channel
_HUE = 12  # degrees by which the hue of one sea varies
_LEAST_AGREEMENT = 0.8  # of the rows: those with land at both ends, or sea at both


def is_blue(colour: Colour) -> bool:
    hue, saturation, _ = colorsys.rgb_to_hsv(*colour)
    return 165 <= hue * 360 <= 250 and saturation >= 0.08


def is_same_blue(one: Colour, other: Colour) -> bool:
    """Whether both are one blue, though one may be paler or darker."""
    turn = abs(colorsys.rgb_to_hsv(*one)[0] - colorsys.rgb_to_hsv(*other)[0])
    return is_blue(one) and is_blue(other) and turn * 360 <= _HUE


def find_water(colours: Mapping[int, Colour], sizes: Mapping[int, int], rim: Array) -> set[int]:
    """The areas in the picture's main blue, or else the one that surrounds the rest.

    `rim` has the area of each pixel around the picture's edge.
    """
    blues = [area for area, colour in colours.items() if is_blue(colour)]
    shades: Counter[tuple[int, ...]] = Counter()
    for area in blues:
        shades[tuple(channel // 16 * 16 + 8 for channel in colours[area])] += sizes[area]
    if shades:
        main = shades.most_common(1)[0][0]
        water = {area for area in blues if _is_shade(colours[area], main)}
        if len(water) < len(colours) and sum(sizes[area] for area in water) >= _LEAST_SEA * sum(
            sizes.values()
        ):
            # A blue province among others of many colours is alone in its shade, and no larger than they.
            is_province = len(water) == 1 and max(sizes[a] for a in water) < 1.2 * np.median(
                [*sizes.values()]
            )
            if not is_province:
                return water | {area for area in blues if is_same_blue(colours[area], main)}
    outermost, length = Counter(rim.tolist()).most_common(1)[0]
    return {outermost} if len(colours) > 1 and length >= 0.8 * len(rim) else set()


def _is_shade(colour: Colour, main: Colour) -> bool:
    return max(abs(a - b) for a, b in zip(colour, main, strict=True)) <= _SHADE


def sides_meet(areas: Array, water: set[int]) -> bool:
    """Whether coasts and borders that leave the picture on the right come in again on the left.

    `areas` has the area of each pixel in a few columns, from the first to the last. A line that runs straight
    through them all shows nothing, since any grid has those.
    """
    is_water = np.isin(areas, list(water))
    if np.mean(is_water[:, 0] == is_water[:, -1]) < _LEAST_AGREEMENT:
        return False
    left, *inner, right = (np.flatnonzero(np.diff(column)) for column in areas.T)
    slack = max(len(areas) / max(100, 8 * len(left), 8 * len(right)), 2)

    def is_among(row: int, rows: Array) -> bool:
        return bool((np.abs(rows - row) <= slack).any())

    matched = [row for row in left.tolist() if is_among(row, right)]
    telling = [row for row in matched if not all(is_among(row, rows) for rows in inner)]
    has_coast = any(is_water[row, 0] != is_water[row + 1, 0] for row in telling)
    return has_coast and len(telling) >= 2 and 2 * len(matched) >= min(len(left), len(right))
