"""Points and straight lines. The arguments of each function broadcast against each other."""

import numpy as np

from turnwright.maps.generating.arrays import Flags, Floats, Points

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def sunflower(count: int) -> Points:
    """Evenly spread points about 1 apart, from the origin outwards."""
    steps = np.arange(count)
    points: Points = 0.56 * np.sqrt(steps) * np.exp(1j * _GOLDEN_ANGLE * steps)
    return points


def crosses(start: Points, end: Points, other_start: Points, other_end: Points) -> Flags:
    """Whether two lines cross. Those that share an end do not."""

    def parts(a: Points, b: Points, one: Points, other: Points) -> Flags:
        along = np.conj(b - a)
        return (along * (one - a)).imag * (along * (other - a)).imag < -1e-9

    return parts(start, end, other_start, other_end) & parts(other_start, other_end, start, end)


def distance_to_line(point: Points, start: Points, end: Points) -> Floats:
    along = end - start
    share = np.clip(((point - start) * np.conj(along)).real / (np.abs(along) ** 2 + 1e-12), 0, 1)
    distance: Floats = np.abs(start + share * along - point)
    return distance


def shortfall(distances: Floats, wanted: float) -> Floats:
    """From 0 for a distance that is enough, to 1 for none."""
    short: Floats = np.maximum(1 - distances / wanted, 0)
    return short


def clutter(spots: Points, linked: Points, others: Points, lines: Points) -> Floats:
    """For each spot, how bad a place there would look, where a usual border is 1 long.

    It would have a line to each of `linked`. `others` are all other places, and `lines` their borders' ends.
    """
    spot, starts, ends = spots[:, None], lines[:, 0], lines[:, 1]
    crossings = crosses(spot[..., None], linked[:, None], starts, ends).sum(axis=(1, 2))
    crowding = shortfall(np.abs(spot - others), 0.75) ** 2
    on_a_line = shortfall(distance_to_line(spot, starts, ends), 0.3) ** 2
    grazed = shortfall(distance_to_line(others, spot[..., None], linked[:, None]), 0.3) ** 2
    grazed *= others != linked[:, None]
    total: Floats = (
        3 * crossings + 12 * crowding.sum(axis=1) + 4 * (on_a_line.sum(axis=1) + grazed.sum(axis=(1, 2)))
    )
    return total
