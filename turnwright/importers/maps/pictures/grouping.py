"""Which patches are one place, parted only by texture, lettering, a river or the map's seam."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from turnwright.importers.maps.chart import Pair
from turnwright.importers.maps.geometry import Array, ordered
from turnwright.importers.maps.naming import terrain_named
from turnwright.importers.maps.pictures.contacts import Contact
from turnwright.importers.maps.pictures.patches import Patches
from turnwright.importers.maps.pictures.pins import Pin
from turnwright.importers.maps.pictures.pixels import BLACK
from turnwright.importers.maps.pictures.water import is_blue, is_same_blue

_SAME, _ALIKE = 2, 48  # the most that two colours differ by in a channel, to be one, and to be shades of one
_RECURRING = 6  # a shade of blue that so many patches have is part of a texture
_SYMBOLS = 4  # a mark whose colour is on so many areas is a symbol
_SMALL = 20  # a mark is at most a typical area divided by this


class Groups:
    """Sets of patches. The largest patch of each stands for it, and two names are never joined."""

    def __init__(self, patches: Patches, pins: Sequence[Pin]) -> None:
        self.patches = patches
        self.colours: list[list[int]] = patches.colours.tolist()
        self.sizes: list[int] = patches.sizes.tolist()
        self.inked: list[int] = patches.inked.tolist()
        self.pins = {int(patches.labels[pin.y, pin.x]): pin for pin in reversed(pins)}
        self._parents = list(range(len(self.sizes)))

    def of(self, patch: int) -> int:
        while (parent := self._parents[patch]) != patch:
            self._parents[patch], patch = self._parents[parent], parent
        return patch

    def by_patch(self) -> Array:
        return np.array([self.of(patch) for patch in range(len(self._parents))], np.int32)

    def all(self) -> list[int]:
        return [
            patch
            for patch, parent in enumerate(self._parents)
            if patch and patch == parent and self.sizes[patch]
        ]

    def join(self, one: int, other: int) -> None:
        small, large = sorted((self.of(one), self.of(other)), key=self.patches.sizes.__getitem__)
        if small == large or len({self.pins[each].name for each in (small, large) if each in self.pins}) > 1:
            return
        self._parents[small] = large
        self.sizes[large] += self.sizes[small]
        self.inked[large] += self.inked[small]
        if small in self.pins:
            self.pins[large] = self.pins.pop(small)

    def step(self, one: int, other: int) -> int:
        """How far apart the colours of two patches are."""
        return max(abs(a - b) for a, b in zip(self.colours[one], self.colours[other], strict=True))

    def typical_size(self) -> int:
        """Half of the picture is in groups at least this large, leaving out the largest, often an ocean."""
        sizes = np.sort([self.sizes[group] for group in self.all()])
        running = np.cumsum(sizes[:-1] if len(sizes) > 1 else sizes)
        if running[-1] * 100 < sizes[-1]:  # there is one area, and marks on it
            return int(sizes[-1]) // _SMALL
        return int(sizes[np.searchsorted(running, running[-1] / 2)])

    def between(self, contacts: Mapping[Pair, Contact]) -> dict[Pair, Contact]:
        """The contacts of patches, summed for each two groups."""
        summed: dict[Pair, Contact] = {}
        for (one, other), contact in contacts.items():
            pair = ordered(self.of(one), self.of(other))
            if pair[0] != pair[1]:
                so_far = summed.get(pair, (0, 0, 0))
                summed[pair] = Contact(*(a + b for a, b in zip(so_far, contact, strict=True)))
        return summed

    def around(self, contacts: Mapping[Pair, Contact]) -> dict[int, dict[int, Contact]]:
        """Each group's contacts, by neighbour."""
        around: dict[int, dict[int, Contact]] = defaultdict(dict)
        for (one, other), contact in self.between(contacts).items():
            around[one][other] = around[other][one] = contact
        return around


def grouped(patches: Patches, pins: Sequence[Pin], contacts: Mapping[Pair, Contact]) -> Groups:
    groups = Groups(patches, pins)
    is_lined = _is_lined(patches, contacts)
    is_texture = _textures(groups)
    one_colour = _ALIKE if is_lined else max(_SAME, patches.noise // 2)
    _join_shades(groups, contacts, one_colour)
    for (one, other), contact in contacts.items():  # the deeps and shallows of one sea
        if contact.is_open(patches.noise) and is_same_blue(groups.colours[one], groups.colours[other]):
            step, is_textured = groups.step(one, other), is_texture[one] or is_texture[other]
            if is_lined or step <= 2 * patches.noise or (is_textured and (patches.noise or step <= _ALIKE)):
                groups.join(one, other)
    for _ in range(2):  # a mark may lie within another
        _join_marks(groups, contacts)
    _join_shades(groups, contacts, one_colour)  # the banks of a river now meet
    if is_lined and pins:
        _join_unnamed(groups, contacts)
    return groups


def join_across_seam(groups: Groups, seam: Mapping[Pair, Contact]) -> None:
    """A place that the picture's edge cuts in two is one place, unless a line or a name says otherwise."""
    for (one, other), contact in sorted(groups.between(seam).items(), key=lambda item: -item[1].length):
        is_open = contact.unlined * 2 > contact.length
        is_half_named = (groups.of(one) in groups.pins) != (groups.of(other) in groups.pins)
        is_alike = groups.step(one, other) <= _SAME + groups.patches.noise
        is_water = is_same_blue(groups.colours[one], groups.colours[other])
        is_one = (is_alike and is_open) or (is_half_named and (is_alike or is_water))
        if is_one and contact.is_edge(groups.patches.noise):
            groups.join(one, other)


def join_symbols(groups: Groups, contacts: Mapping[Pair, Contact], wet: Collection[int]) -> None:
    """Gives a town's dot or an outlined letter to the area that it is on. An island or an enclave is kept.

    It is known by a name that its area lacks, or by others of its colour in other areas.
    """
    typical, around = groups.typical_size(), groups.around(contacts)
    areas = {group for group in around if groups.sizes[group] * _SMALL > typical}
    host_of: dict[int, int] = {}
    for mark in around.keys() - areas:
        if len(hosts := around[mark].keys() & areas) == 1:
            host_of[mark] = hosts.pop()
    shade_of = {mark: tuple(channel // _ALIKE for channel in groups.colours[mark]) for mark in host_of}
    on_land = Counter(
        shade for shade, host in {(shade_of[m], host_of[m]) for m in host_of} if host not in wet
    )
    for mark, host in sorted(host_of.items()):
        if pin := groups.pins.get(mark):
            is_symbol = terrain_named(pin.terrain)[1] == (host in wet)
        else:
            is_symbol = host not in wet and mark not in wet and on_land[shade_of[mark]] >= _SYMBOLS
        if is_symbol:
            groups.join(mark, host)


def _join_shades(groups: Groups, contacts: Mapping[Pair, Contact], most: int) -> None:
    """Joins groups with no line between them whose colours are at most this far apart, the nearest first."""
    unlined = (pair for pair, each in groups.between(contacts).items() if each.is_open(groups.patches.noise))
    for step, one, other in sorted((groups.step(*pair), *pair) for pair in unlined):
        if step <= most:
            groups.join(one, other)


def _is_lined(patches: Patches, contacts: Mapping[Pair, Contact]) -> bool:
    """Whether lines, more than colours, are what part this picture's areas."""
    trial = Groups(patches, ())
    _join_shades(trial, contacts, _ALIKE)
    least = trial.typical_size() / _SMALL
    areas = [group for group in trial.all() if trial.sizes[group] >= least]
    return len(set(patches.enclosures[areas].tolist())) * 2 > max(len(areas), 2)


def _textures(groups: Groups) -> list[bool]:
    """Whether each patch is rough, or has a shade that recurs as those of a texture do."""
    coarseness = 1 + groups.patches.noise // 2
    shades = [tuple(channel // coarseness for channel in colour) for colour in groups.colours]
    counts = Counter(shades)
    return [bool(groups.patches.is_rough[n]) or counts[shade] >= _RECURRING for n, shade in enumerate(shades)]


def _join_marks(groups: Groups, contacts: Mapping[Pair, Contact]) -> None:
    """Gives the inside of a letter, a symbol or a smudge to the area that it is on."""
    around = groups.around(contacts)
    typical, sizes, inked = groups.typical_size(), groups.sizes.copy(), groups.inked.copy()
    for mark in sorted(around, key=sizes.__getitem__):
        if sizes[mark] * _SMALL > typical:
            break
        hosts = [each for each in around[mark] if sizes[each] > sizes[mark]]
        hosts.sort(key=lambda each: -around[mark][each].length)
        alike = [each for each in hosts if groups.step(mark, each) <= _ALIKE]
        outline = sum(contact.length for contact in around[mark].values())
        is_outlined = sum(contact.unlined for contact in around[mark].values()) * 2 < outline
        if is_outlined and alike and sizes[mark] < 4 * inked[mark]:
            groups.join(mark, alike[0])
        elif hosts and mark not in groups.pins and _is_smudge(groups, mark, hosts, is_outlined, outline):
            groups.join(mark, (alike or hosts)[0])


def _is_smudge(groups: Groups, mark: int, hosts: Sequence[int], is_outlined: bool, outline: int) -> bool:
    """Whether a small area is neither an island nor a small province."""
    if max(groups.colours[mark]) < BLACK:
        return True
    if is_outlined:
        return False
    is_stroke = groups.sizes[mark] < 2 * outline or outline * outline > 50 * groups.sizes[mark]
    is_island = is_blue(groups.colours[hosts[0]]) and not is_blue(groups.colours[mark])
    is_shade = groups.step(mark, hosts[0]) <= _ALIKE
    return is_stroke or (len(hosts) == 1 and not is_island) or (is_shade and groups.patches.noise > 0)


def _join_unnamed(groups: Groups, contacts: Mapping[Pair, Contact]) -> None:
    """Whatever is painted inside a named place's lines is part of it, unless one is land and one water."""
    for (one, other), contact in sorted(groups.between(contacts).items(), key=lambda item: -item[1].unlined):
        is_akin = is_blue(groups.colours[one]) == is_blue(groups.colours[other])
        if is_akin and contact.is_open(groups.patches.noise):
            groups.join(one, other)
