"""Which colour each place is given, and what the colours mean."""

from bisect import bisect_right
from collections import Counter
from itertools import count
from typing import NamedTuple

from turnwright.common.numbers import figure, round_half_up
from turnwright.maps import colours
from turnwright.maps.drawing import terrain
from turnwright.maps.scene import Scene, Shading

# From light to dark, so that its order shows to every eye.
_RAMP = ("#fdf5d3", "#fae0a0", "#f5c179", "#ea9c60", "#d37357", "#a85158")


class Swatch(NamedTuple):
    label: str
    colour: str
    places: int
    pattern: int = 0  # none, unless an earlier power has a colour like it


class Colouring(NamedTuple):
    heading: str
    legend: list[Swatch]
    fills: dict[str, str]  # by place. One that is left out has the colour of the ground.
    powers: dict[str, Swatch]
    is_political: bool = False


def colouring(scene: Scene) -> Colouring:
    powers = _powers(scene)
    if scene.shading:
        return Colouring(scene.shading.title, *_by_figure(scene.shading), powers)
    if scene.by_terrain:
        return Colouring("Terrain", *_by_terrain(scene), powers)
    washes = {name: power._replace(colour=wash(power.colour)) for name, power in powers.items()}
    fills = {place: washes[owner].colour for place, owner in scene.owners.items()}
    return Colouring("", list(washes.values()), fills, powers, is_political=True)


def wash(colour: str) -> str:
    """A power's land is a little paler than its colour, so that its forces and their arrows stand out."""
    return colours.mixed(colour, "#fffaf0", 0.2)


def _powers(scene: Scene) -> dict[str, Swatch]:
    held = Counter(scene.owners.values())
    named = [*held, *filter(None, scene.former_owners.values()), *(force.power for force in scene.forces)]
    given = {power: colours.read(colour) for power, colour in scene.colours.items()}
    powers: dict[str, Swatch] = {}
    patterns: dict[str, set[int]] = {}  # those in use, by colour
    for power, colour in colours.assign(named, given).items():
        used = {each for other in patterns if colours.clash(colour, other) for each in patterns[other]}
        pattern = next(each for each in count() if each not in used)
        patterns.setdefault(colour, set()).add(pattern)
        powers[power] = Swatch(power, colour, held[power], pattern)
    return powers


def _by_terrain(scene: Scene) -> tuple[list[Swatch], dict[str, str]]:
    places = scene.layout.places
    fills = {name: terrain.look(place.terrain, place.is_sea).colour for name, place in places.items()}
    kinds = Counter((place.terrain, fills[name]) for name, place in places.items())
    return [Swatch(kind, colour, number) for (kind, colour), number in sorted(kinds.items())], fills


def _by_figure(shading: Shading) -> tuple[list[Swatch], dict[str, str]]:
    """Classes with about as many places in each, so that one huge value does not make the rest look alike."""
    values = sorted(shading.values.values())
    floors = sorted(set(values))
    if len(floors) > len(_RAMP):
        ranked = floors if values.count(floors[0]) * len(_RAMP) > len(values) else values
        floors = sorted({ranked[len(ranked) * step // len(_RAMP)] for step in range(len(_RAMP))})
    shades = [_RAMP[step * (len(_RAMP) - 1) // max(len(floors) - 1, 1)] for step in range(len(floors))]
    fills = {place: shades[bisect_right(floors, value) - 1] for place, value in shading.values.items()}
    legend = []
    for shade in shades:
        members = [value for place, value in shading.values.items() if fills[place] == shade]
        ends = (figure(round_half_up(end, 4)) for end in (min(members), max(members)))
        legend.append(Swatch(" to ".join(dict.fromkeys(ends)), shade, len(members)))
    return legend, fills
