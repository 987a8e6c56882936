"""The map that a rulebook writes out, and what can be wrong with it."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from turnwright.campaign.map.packing import Chart
from turnwright.common import limits, names
from turnwright.common.structs import field_key
from turnwright.common.toml import Document
from turnwright.maps.layout import PLAINS, SEA, Border, Layout, Place
from turnwright.projections.rulebook import Fault
from turnwright.systems import system_named

if TYPE_CHECKING:
    from turnwright.systems.homebrew.entries import Item, PlaceRules
    from turnwright.systems.homebrew.rulebook import Rules

BATTLES = "mobs"


def written_chart(rules: "Rules") -> Chart:
    """A border that leads nowhere is left out, and is one of the `faults`."""
    terrains = {field_key(name): name for name in rules.terrain}
    places = {
        name: Place(
            terrains.get(field_key(entry.terrain), entry.terrain),
            field_key(entry.terrain) == SEA or rules.map_rules.terrain(entry.terrain).sea,
            dict(entry.figures),
        )
        for name, entry in rules.places.items()
    }
    known = Chart(Layout(places)).known
    borders: dict[frozenset[str], Border] = {}
    for name, entry in rules.places.items():
        for other in filter(None, map(known, entry.borders)):
            borders.setdefault(frozenset((name, other)), Border(name, other))
        for other in filter(None, map(known, entry.straits)):
            borders[frozenset((name, other))] = Border(name, other, "strait")
    return Chart(Layout(places, tuple(each for ends, each in borders.items() if len(ends) == 2)))


def first_owners(rules: "Rules", chart: Chart) -> dict[str, str]:
    """By their names on the map in force, the places that are promised to a nation as it joins."""
    promised = ((chart.known(name), entry.owner) for name, entry in rules.places.items() if entry.owner)
    return {place: owner for place, owner in promised if place and not chart.layout.places[place].is_sea}


def faults(rules: "Rules") -> Iterator[Fault]:
    yield from rules.map.faults() if rules.map else ()
    chart = rules.written_chart
    places, terrains = chart.layout.places, [*rules.terrain, PLAINS, SEA]
    for name, entry in rules.places.items():
        yield from _border_faults(name, entry, chart)
        if field_key(entry.terrain) not in map(field_key, terrains) and (
            close := _slip(entry.terrain, terrains)
        ):
            yield (
                ("places", name, "terrain"),
                f"there is no terrain '{entry.terrain}'; did you mean '{close}'?",
            )
        if entry.owner and places[name].is_sea:
            yield ("places", name, "owner"), f"{name} is sea, which no one can hold"
        for figure, value in entry.figures.items():
            if not value.is_finite() or abs(value) > limits.AMOUNT:
                yield ("places", name, "figures", figure), f"it must be a number within {limits.AMOUNT:,}"


def _border_faults(name: str, entry: "PlaceRules", chart: Chart) -> Iterator[Fault]:
    places = chart.layout.places
    for key, others in (("borders", entry.borders), ("straits", entry.straits)):
        path = ("places", name, key)
        for text in others:
            if not (other := chart.known(text)):
                yield path, f"there is no place {names.quoted(text)}{names.suggestion(text, places)}"
            elif other == name:
                yield path, f"{name} cannot border itself"
            elif key == "straits" and (places[name].is_sea or places[other].is_sea):
                yield path, "a strait joins two shores, and neither may be sea"


def _slip(text: str, known: list[str]) -> str | None:
    """A terrain needs no table of its own, so only a name that is very like another is taken for a slip."""
    return names.misspelt(text, known) if len(text) > 3 else None


def way_of_travel(item: "Item") -> str:
    """By land, sea or air: as the item says, or else as its type of mob does."""
    return item.travels or (_ways_by_type().get(field_key(item.mob.type), "land") if item.mob else "land")


@cache
def _ways_by_type() -> dict[str, str]:
    def way(traits: list[str]) -> str:
        if "Air" in traits:
            return "air"
        return "sea" if "Naval" in traits else "land"

    types = Document(system_named(BATTLES).rulebook()).get("types")
    return {field_key(name): way(each["traits"]) for name, each in types.items()}
