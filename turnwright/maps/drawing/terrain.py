"""How each terrain looks. A GM names terrains freely, so they are known by the words in their names."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from turnwright.maps.colours import PALETTE, UNCLAIMED, WATER, mixed


class Look(NamedTuple):
    colour: str
    symbol: str = ""  # path data, relative to its middle and within 8 pixels of it


_PEAKS = "m-8 4l5.5-9 5.5 9m-2.4-4l2.4-3.5 5 7.5m-10.5-9l.6 4-1.3 2.5"
_HILLS = "m-8 2q4.5-7.5 9 0m-1.5-2q4-5 8 2.5"
_FIR = "m0 6v-2.5h-4l4-9.5 4 9.5h-4"
_TREE = "m0 6v-4.5a3.6 3.6 0 1 1 .01 0"
_PALM = "m0 6q1-5 0-8q-3-2-5.5 1.5m5.5-1.5q3-2 5.5 1.5m-5.5-1.5q-1-3-4-3m4 3q1-3 4-3"
_REEDS = "m-6 3h12m-6 0v-6m-2 6l-2-4.5m6 4.5l2-4.5m-7 7h6"
_DUNES = "m-7 1q3.5-4 7-1t6 0m-9 3.5h.5m4 .5h.5"
_GRASS = "m-2 2l-1.5-3.5m3.5 3.5v-4.5m2 4.5l1.5-3.5"
_FROST = "m-5-1h5m-1 3h6"

# The first match counts.
_LAND = {
    "mountain|peak|alp|volcan": Look("#b3a295", _PEAKS),
    "hill|highland|upland": Look("#d3b98a", _HILLS),
    "jungle|rainforest|tropical": Look("#5f9e73", _PALM),
    "taiga|pine|boreal|conifer": Look("#7fa58f", _FIR),
    "forest|wood": Look("#8fb97c", _TREE),
    "marsh|swamp|wetland|bog|fen": Look("#93b8ab", _REEDS),
    "ice|glacier|snow|arctic": Look("#f3f7f9", _FROST),
    "tundra|cold": Look("#cbd0c6", _FROST),
    "desert|dune|sand": Look("#f3dc9e", _DUNES),
    "steppe|savanna|prairie": Look("#dcd28b", _GRASS),
    "plain|grass|farm|field": Look("#d5e0ab"),
    "nebula": Look("#c792f0"),
    "yellow (?:star|dwarf|sun)": Look("#ffe58f"),
    "red (?:star|dwarf|giant)": Look("#ff9478"),
    "blue (?:star|giant)": Look("#8fc4ff"),
    "white (?:star|dwarf)": Look("#f4f6ff"),
}
_WATER = {"lake|coast|shallow|reef": Look("#cde5ec"), "deep|ocean": Look("#a6c8da"), "sea": Look(WATER)}


@lru_cache(maxsize=1_000)
def look(terrain: str, is_sea: bool) -> Look:
    for words, known in (_WATER if is_sea else _LAND).items():
        if re.search(rf"\b(?:{words})", terrain, re.IGNORECASE):
            return known
    hues = list(PALETTE.values())
    hue = hues[crc32(terrain.encode(errors="replace")) % len(hues)]
    return Look(mixed(WATER, hue, 0.2) if is_sea else mixed(UNCLAIMED, hue, 0.55))
