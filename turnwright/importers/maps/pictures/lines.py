"""Which pixels are ink: the lines that part a picture's areas, and its lettering."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from PIL import Image
from scipy import ndimage

from turnwright.importers.maps.geometry import Array
from turnwright.importers.maps.pictures.pixels import BLACK, bands, spread

_THIN = 5  # pixels: any darker stroke that is narrower than this is ink
_THICK = 15  # pixels: and so is a black one that is narrower than this
_PALE = 9  # pixels: and a line of any other colour, if such lines are the map's borders
_CONTRAST = 24
_FAINT = 12  # a faint line is darker than its ground by the ground divided by this
_LONG = 4  # a network of lines reaches across more than the picture's longer side divided by this
_RIVALS = 5  # borders are at least this many times as long as all that else parts the land


def ink_of(image: Image.Image) -> Array:
    """Strokes that are darker than what lies on both sides of them, or else those that serve as borders.

    A dark stroke must be darker both in lightness, which a blend of two colours is not, and in its brightest
    channel, which a blue river is not.
    """
    red, _, blue = channels = [np.asarray(each) for each in image.split()]
    brightest, lightness = reduce(np.maximum, channels), np.asarray(image.convert("L"))
    dark = _is_darker(brightest, _THIN) & _is_darker(lightness, _THIN)
    dark |= (brightest < BLACK) & _is_darker(brightest, max(_THICK, max(image.size) // 250 | 1))
    if _are_faint(dark, lightness):
        dark |= _networks(_is_darker(brightest, _THIN, _FAINT) & _is_darker(lightness, _THIN, _FAINT))
    is_dry = blue - np.minimum(blue, red) < _CONTRAST  # as a river or a channel is not
    for strokes in _other_strokes(dark, brightest, lightness):
        if _are_borders(lines := _networks(strokes & is_dry), channels):
            return dark | lines
    return dark


def _other_strokes(dark: Array, brightest: Array, lightness: Array) -> Iterator[Array]:
    """Those that are white, those of a colour such as red, and those that are broad and brown."""
    is_clear = ~spread(dark, _PALE, np.maximum)
    yield _is_darker(255 - lightness, _PALE, _FAINT) & is_clear
    yield _is_darker(lightness, _PALE, _FAINT) & is_clear
    broad = _is_darker(lightness, _THICK, 2) & (brightest >= BLACK)
    yield spread(spread(broad, 3, np.minimum), 3, np.maximum)


def _is_darker(values: Array, width: int, share: int = 4) -> Array:
    """Whether each pixel is in a stroke narrower than this, and darker by its ground divided by `share`."""
    around = _without_strokes(values, width)
    return around - values >= np.maximum(around // share, _CONTRAST)  # type: ignore[no-any-return]


def _without_strokes(values: Array, width: int) -> Array:
    return spread(spread(values, width, np.maximum), width, np.minimum)


def _are_faint(dark: Array, lightness: Array) -> bool:
    """Whether most ink is only just dark enough, so that a smoothed line fades out here and there."""
    is_faint = dark & (lightness > _without_strokes(lightness, _THIN) // 2)
    return bool(np.count_nonzero(is_faint) * 10 > np.count_nonzero(dark) * 9)


def _are_borders(lines: Array, channels: list[Array]) -> bool:
    """Whether little but these strokes parts the land. On a map with other borders, they are roads."""
    if not lines.any():
        return False
    edges, is_sea = np.zeros(lines.shape, bool), np.ones(lines.shape, bool)
    for channel in channels:
        edges |= spread(channel, 3, np.maximum) - spread(channel, 3, np.minimum) >= _CONTRAST
        rim = int(np.median(np.concatenate([channel[0], channel[-1], channel[:, 0], channel[:, -1]])))
        is_sea &= (channel >= max(rim - _CONTRAST, 0)) & (channel <= min(rim + _CONTRAST, 255))
    edges &= ~spread(spread(is_sea, _THICK, np.minimum), _THICK + 2 * _PALE, np.maximum)  # not the coasts
    is_near = spread(lines, _THIN, np.maximum)
    rivals = _networks(edges & ~is_near, 4 * _LONG)  # each ends where it meets a line
    return bool(np.count_nonzero(rivals) * _RIVALS < np.count_nonzero(edges & is_near))


def _networks(strokes: Array, share: int = _LONG) -> Array:
    """The strokes that run far, as borders do and letters do not."""
    if not strokes.any():
        return strokes
    labels, _ = ndimage.label(strokes, np.ones((3, 3)))
    spans = [max(side.stop - side.start for side in box) for box in ndimage.find_objects(labels)]
    is_long, kept = np.array([0, *spans]) * share > max(strokes.shape), np.zeros_like(strokes)
    for band in bands(len(labels)):
        kept[band] = is_long[labels[band]]
    return kept
