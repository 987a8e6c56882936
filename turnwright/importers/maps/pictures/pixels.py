"""What can be told of a pixel from those around it. Only whole numbers are used, so all machines agree."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageFilter

from turnwright.importers.maps.geometry import Array

BLACK = 64  # no channel of a black pixel is brighter

_GRAIN = 6  # the largest step in a channel that looks like noise
_BAND = 256  # rows that are worked on at once, to save memory


def bands(height: int) -> Iterator[slice]:
    return (slice(top, top + _BAND) for top in range(0, height, _BAND))


def spread(values: Array, size: int, pick: np.ufunc) -> Array:
    """For each pixel, the maximum or minimum of the square of this odd size around it.

    SciPy's filters give the same, but take ten times as long on a large picture.
    """
    result = np.pad(values, size // 2, mode="edge")
    covered = 1
    while covered < size:
        step = min(covered, size - covered)
        result = pick(result[:-step], result[step:])
        result = pick(result[:, :-step], result[:, step:])
        covered += step
    return result


def is_noisy(rgb: Array) -> bool:
    """Whether many changes of colour are small and come in runs, as in a JPEG or a scan."""
    rows = rgb[:: max(len(rgb) // 200, 1)].astype(np.int16)
    steps = np.abs(np.diff(rows, axis=1)).max(axis=2)
    grains = (steps[:, :-1] > 0) & (steps[:, :-1] <= _GRAIN) & (steps[:, 1:] > 0)
    return bool(grains.sum() * 5 > np.count_nonzero(steps))


def exact_edges(rgb: Array) -> Array:
    """The pixels that differ at all from the one to their right or the one below."""
    edges = np.zeros(rgb.shape[:2], bool)
    for channel in np.moveaxis(rgb, 2, 0):
        edges[:, :-1] |= channel[:, :-1] != channel[:, 1:]
        edges[:-1] |= channel[:-1] != channel[1:]
    return edges


def noisy_edges(image: Image.Image) -> tuple[Array, int]:
    """The pixels around which the colour changes by more than the picture's noise, and that noise."""
    ranges = np.zeros((image.height, image.width), np.uint8)
    for channel in image.split():
        smooth = np.asarray(channel.filter(ImageFilter.BoxBlur(1)))
        np.maximum(ranges, spread(smooth, 5, np.maximum) - spread(smooth, 5, np.minimum), out=ranges)
    noise = int(np.clip(2 * np.percentile(ranges[::4, ::4], 25, method="lower"), 8, 32))
    return ranges > noise, noise
