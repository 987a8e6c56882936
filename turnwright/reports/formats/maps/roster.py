"""Who is on a map, and the label by which every drawing of it knows them."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from turnwright.reports.formats.strings import one_line
from turnwright.reports.model import Map, Marker


class Unit(NamedTuple):
    """A marker with its label, such as B2. `side` is the place of its side in the map's order."""

    label: str
    side: int
    marker: Marker

    @property
    def name(self) -> str:
        return one_line(self.marker.name)

    @property
    def moved_from(self) -> tuple[int, int] | None:
        return None if self.marker.came_from == self.marker.at else self.marker.came_from

    @property
    def details(self) -> str:
        """Where it is and was, whether it is out, and its note."""
        place = f"at {_written(self.marker.at)}"
        if self.moved_from:
            place += f" from {_written(self.moved_from)}"
        return "; ".join(filter(None, [place, "out" if self.marker.out else "", one_line(self.marker.note)]))


class Side(NamedTuple):
    """A side that has something to show."""

    name: str
    units: Sequence[Unit]


def roster(block: Map) -> list[Side]:
    """The sides in order, each with its units numbered as given. A side that is not listed comes last."""
    markers: dict[str, list[Marker]] = {name: [] for name in block.sides}
    for marker in block.markers:
        markers.setdefault(marker.side, []).append(marker)
    return [
        Side(one_line(name), [Unit(f"{letter(side)}{n}", side, marker) for n, marker in enumerate(own, 1)])
        for side, (name, own) in enumerate(markers.items())
        if own
    ]


def letter(side: int) -> str:
    """A to Z, then AA and on, like the columns of a spreadsheet."""
    rounds, place = divmod(side, len(ascii_uppercase))
    return (letter(rounds - 1) if rounds else "") + ascii_uppercase[place]


def _written(square: tuple[int, int]) -> str:
    """With no space, at which a line could break."""
    return f"({square[0]},{square[1]})"
