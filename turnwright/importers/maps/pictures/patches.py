"""A picture cut into patches, each of one colour and crossed by no line. Every pixel is given to one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.importers.maps.geometry import Array
from turnwright.importers.maps.pictures import pixels
from turnwright.importers.maps.pictures.lines import ink_of
from turnwright.importers.maps.pictures.pins import Pin

_FEWEST_PIXELS = 12  # in a patch that has no pin
_ROUGH = 13  # pixels: a stretch this wide with no flat colour is a texture, and not an edge
_BLEND = 40  # how far a pixel at a patch's edge may be from its colour, in any channel
_FRINGE = 8  # pixels: how far from its flat middle a patch takes those that are near its colour
_WIDEST_GAP = 8  # pixels: how far lines are thickened in search of a gap between two names
_PATCHES_PER_PLACE = 10


@dataclass
class Patches:
    """The arrays of patches are indexed by label. No pixel has the label 0."""

    labels: Array  # by pixel
    depth: Array  # by pixel: how far into a line it lies, or 0 if it is in none
    colours: Array
    sizes: Array  # in pixels, not counting lines
    inked: Array  # how many pixels of lines it was given
    enclosures: Array  # which area inside lines it lies in
    is_rough: Array
    noise: int  # how much one colour varies in a channel


class _Match(NamedTuple):
    """A pixel takes the label beside it that is nearest in colour, if that is near enough."""

    rgb: Array
    colours: Array  # by label
    most: int

    def gaps(self, spots: Array, labels: Array) -> Array:
        steps = np.abs(self.colours.take(labels, axis=0) - self.rgb.reshape(-1, 3).take(spots, axis=0))
        return np.maximum(np.maximum(steps[:, 0], steps[:, 1]), steps[:, 2])  # type: ignore[no-any-return]


def find_patches(image: Image.Image, pins: Sequence[Pin]) -> Patches:
    ink = ink_of(image)  # first, since it needs much memory
    rgb = np.asarray(image)
    edges, noise = pixels.noisy_edges(image) if pixels.is_noisy(rgb) else (pixels.exact_edges(rgb), 0)
    pinned = (np.array([pin.y for pin in pins], int), np.array([pin.x for pin in pins], int))
    labels, flat = _label(~(edges | ink), pinned, cored=True)
    del edges
    colours = _mean_colours(rgb, labels, flat)
    _grow(labels, None, _Match(rgb, colours, noise), _FRINGE)
    _grow(labels, ~ink, _Match(rgb, colours, _BLEND), _FRINGE)
    count = _add(labels, flat, pixels.spread((labels == 0) & ~ink, _ROUGH, np.minimum), pinned)
    is_rough = np.arange(count + 1) > flat
    colours = _with_later_colours(colours, rgb, labels, count)
    if count > flat:
        _grow(labels, ~ink, _Match(rgb, colours, 2 * _BLEND), _FRINGE)
    _grow(labels, ~ink)
    total = _add(labels, count, (labels == 0) & ~ink, pinned)  # enclosures too narrow to have a flat middle
    if not total:
        raise Refusal("the picture has no areas: a place is an area inside dark lines, or of one flat colour")
    if total > _PATCHES_PER_PLACE * limits.PLACES:
        message = f"the picture has far more areas than the limit of {limits.PLACES:,} places"
        raise Refusal(message, code="over_limit")
    colours = _with_later_colours(colours, rgb, labels, total)
    sizes = _sizes(labels, total)
    enclosures = np.zeros(total + 1, np.int32)
    inside_lines = ndimage.label(~ink)[0]
    for band in pixels.bands(len(labels)):
        np.maximum.at(enclosures, labels[band].ravel(), inside_lines[band].ravel())
    del inside_lines
    depth = _grow(labels, None)
    inked = _sizes(labels, total) - sizes
    return Patches(
        labels, depth, colours, sizes, inked, enclosures, np.pad(is_rough, (0, total - count)), noise
    )


def part_shared(patches: Patches, pins: Sequence[Pin]) -> list[list[Pin]]:
    """Divides each patch that has pins of several names, and gives those pins. A line there has a gap."""
    by_label: dict[int, list[Pin]] = defaultdict(list)
    for pin in pins:
        by_label[int(patches.labels[pin.y, pin.x])].append(pin)
    shared = {label: own for label, own in by_label.items() if len({pin.name for pin in own}) > 1}
    boxes = ndimage.find_objects(patches.labels) if shared else []
    for label, own in shared.items():
        box = boxes[label - 1]
        inside = patches.labels[box] == label
        spots = (np.array([p.y for p in own]) - box[0].start, np.array([p.x for p in own]) - box[1].start)
        parts = _parts(inside, patches.depth[box] == 0, spots, [pin.name for pin in own])
        first = len(patches.sizes)
        patches.labels[box][inside] = first + np.maximum(parts[inside], 1) - 1
        patches.sizes = np.append(patches.sizes, np.bincount(parts[inside], minlength=len(own) + 1)[1:])
        patches.sizes[label] = 0
        for field in ("colours", "inked", "enclosures", "is_rough"):
            values = getattr(patches, field)
            setattr(patches, field, np.concatenate([values, values[[label] * len(own)]]))
    return list(shared.values())


def _parts(inside: Array, is_clear: Array, spots: tuple[Array, Array], names: Sequence[str]) -> Array:
    """For each pixel, which spot it goes with: parted at a narrow gap if there is one, or else halfway."""
    numbers = np.arange(1, len(names) + 1)
    parts = np.zeros(inside.shape, np.int32)
    for thickening in range(1, _WIDEST_GAP + 1):
        rooms, count = ndimage.label(pixels.spread(inside & is_clear, 2 * thickening + 1, np.minimum))
        found = rooms[spots].tolist()
        if all(found) and len(set(zip(found, names, strict=True))) == len(set(found)):
            number_of = np.zeros(count + 1, np.int32)
            number_of[found] = numbers
            parts = number_of[rooms]
            break
    parts[spots] = numbers
    _grow(parts, inside & is_clear)
    _grow(parts, inside)
    return parts


def _label(mask: Array, pinned: tuple[Array, Array], cored: bool = False) -> tuple[Array, int]:
    """Numbers the mask's parts that are pinned or large enough. With `cored`, a mere thread is not."""
    labels, count = ndimage.label(mask)
    kept = _sizes(labels, count) >= _FEWEST_PIXELS
    if cored:
        has_core = np.zeros(count + 1, bool)
        has_core[labels[:-1, :-1][mask[:-1, :-1] & mask[1:, :-1] & mask[:-1, 1:] & mask[1:, 1:]]] = True
        kept &= has_core
    kept[labels[pinned]] = True
    kept[0] = False
    renumbered = np.where(kept, np.cumsum(kept), 0).astype(np.int32)
    for band in pixels.bands(len(labels)):
        labels[band] = renumbered[labels[band]]
    return labels, int(kept.sum())


def _add(labels: Array, count: int, mask: Array, pinned: tuple[Array, Array]) -> int:
    """Makes more patches of the mask's parts, and gives the number that there then are."""
    if not mask.any():
        return count
    more, added = _label(mask, pinned)
    np.add(more, count, out=labels, where=more > 0)
    return count + added


def _sizes(labels: Array, count: int) -> Array:
    sizes = np.zeros(count + 1, np.int64)
    for band in pixels.bands(len(labels)):
        sizes += np.bincount(labels[band].ravel(), minlength=count + 1)
    return sizes


def _with_later_colours(colours: Array, rgb: Array, labels: Array, count: int) -> Array:
    """The colours, and those of the patches that have been added since they were taken."""
    known = len(colours)
    if count < known:
        return colours
    return np.vstack([colours, _mean_colours(rgb, np.where(labels >= known, labels, 0), count)[known:]])


def _mean_colours(rgb: Array, labels: Array, count: int) -> Array:
    sums = np.zeros((count + 1, 4))
    for band in pixels.bands(len(labels)):
        is_labelled = labels[band] > 0
        own = labels[band][is_labelled].astype(np.intp)
        for channel in range(3):
            sums[:, channel] += np.bincount(own, rgb[band, :, channel][is_labelled], count + 1)
        sums[:, 3] += np.bincount(own, minlength=count + 1)
    return (sums[:, :3] // np.maximum(sums[:, 3:], 1)).astype(np.int16)


def _grow(labels: Array, within: Array | None, match: _Match | None = None, rounds: int = 10**9) -> Array:
    """Spreads labels to the pixels that have none, a pixel a round, and gives the round that reached each."""
    width, flat = labels.shape[1], labels.reshape(-1)
    depth = np.zeros(labels.size, np.uint8)
    is_open = labels == 0 if within is None else (labels == 0) & within
    front = np.flatnonzero(is_open & pixels.spread(labels > 0, 3, np.maximum))
    is_open = is_open.reshape(-1)
    for turn in range(1, rounds + 1):
        if not len(front):
            break
        best, nearest = (
            np.zeros(len(front), labels.dtype),
            np.full(len(front), match.most + 1 if match else 1),
        )
        for beside in _beside(front, width, labels.size):
            offered = flat[beside]
            gap = match.gaps(front, offered) if match else np.zeros(len(front), np.int16)
            is_better = (offered > 0) & (gap < nearest)
            best[is_better], nearest[is_better] = offered[is_better], gap[is_better]
        reached = front[best > 0]
        flat[reached], depth[reached], is_open[reached] = best[best > 0], min(turn, 255), False
        front = np.sort(
            np.concatenate([each[is_open[each]] for each in _beside(reached, width, labels.size)])
        )
        front = front[np.diff(front, prepend=-1) > 0]
    return depth.reshape(labels.shape)


def _beside(spots: Array, width: int, size: int) -> Iterator[Array]:
    """The pixels on each of the four sides of these. At the picture's edge a pixel is beside itself."""
    column = spots % width
    yield np.where(column > 0, spots - 1, spots)
    yield np.where(spots >= width, spots - width, spots)
    yield np.where(column < width - 1, spots + 1, spots)
    yield np.where(spots < size - width, spots + width, spots)
