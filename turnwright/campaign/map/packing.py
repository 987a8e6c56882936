"""A game's map, and the one string in which the state keeps it.

The state is copied for every check of orders, and stored in every snapshot. A string costs next to nothing
to copy, and is parsed once however many copies hold it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal

import msgspec

from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.structs import field_key
from turnwright.maps.layout import Border, Layout, Place


@dataclass(frozen=True, eq=False)
class Chart:
    layout: Layout
    artwork: str = ""  # its digest, unless the map has none
    is_open: bool = False  # it was charted a starway at a time, so there may be places that it lacks
    successors: Mapping[str, str] = field(default_factory=dict)  # each former name, with the place's own

    @property
    def has_borders(self) -> bool:
        """Without any, the places are a mere list, and each is a turn from every other."""
        return bool(self.layout.borders)

    @property
    def is_complete(self) -> bool:
        """Whether a place that it lacks does not exist."""
        return self.has_borders and not self.is_open

    @cached_property
    def has_starways(self) -> bool:
        return any(border.kind == "starway" for border in self.layout.borders)

    @cached_property
    def has_sea(self) -> bool:
        return any(place.is_sea for place in self.layout.places.values())

    @cached_property
    def figures(self) -> Mapping[str, Mapping[str, Decimal]]:
        """By the key of each figure, its value in each place that has one."""
        found: dict[str, dict[str, Decimal]] = {}
        for name, place in self.layout.places.items():
            for figure, value in place.figures.items():
                found.setdefault(figure, {})[name] = value
        return {field_key(figure): values for figure, values in found.items()}

    @cached_property
    def punctuated(self) -> list[str]:
        """The names that could be taken for markup, since they have more than letters, digits and spaces."""
        return [name for name in self.layout.places if not name.replace(" ", "").isalnum()]

    def known(self, text: str) -> str | None:
        """The place that has this name, or once had it."""
        if text in self.layout.places:
            return text
        return self._by_key.get(names.key(text)) or self._by_key.get(field_key(text))

    def match(self, text: str) -> str | None:
        """The place that someone means, allowing for quotation marks and `the`."""
        return next(filter(None, map(self.known, names.readings(names.key(text)))), None)

    def find(self, text: str) -> str:
        """As `match`, or a refusal with the nearest spelling."""
        if place := self.known(text) or self.match(text):
            return place
        raise names.unknown(text, list(self.layout.places), "place")

    @cached_property
    def _by_key(self) -> Mapping[str, str]:
        spellings = {**self.successors, **{name: name for name in self.layout.places}}
        loose = {field_key(text): place for text, place in spellings.items() if not text.isalnum()}
        return loose | {names.key(text): place for text, place in spellings.items()}


NO_MAP = Chart(Layout())


class _Border(Frozen, array_like=True, omit_defaults=True):
    one: int
    other: int
    kind: Literal["edge", "strait", "starway"] = "edge"
    length: Decimal | None = None


class _Packed(Frozen, array_like=True):
    places: dict[str, Place]
    borders: list[_Border]  # their places are given by index
    wraps: bool
    artwork: str
    is_open: bool
    successors: dict[str, str]


def pack(chart: Chart) -> str:
    layout = chart.layout
    index = {name: number for number, name in enumerate(layout.places)}
    borders = [_Border(index[each.one], index[each.other], each.kind, each.length) for each in layout.borders]
    packed = _Packed(layout.places, borders, layout.wraps, chart.artwork, chart.is_open, {**chart.successors})
    return msgspec.json.encode(packed).decode()


@lru_cache(maxsize=8)
def unpack(text: str) -> Chart:
    packed = msgspec.json.decode(text, type=_Packed)
    name = list(packed.places)
    borders = tuple(
        Border(name[each.one], name[each.other], each.kind, each.length) for each in packed.borders
    )
    return Chart(
        Layout(packed.places, borders, packed.wraps), packed.artwork, packed.is_open, packed.successors
    )
