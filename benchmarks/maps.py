"""A large map: importing it, drawing it, and what it adds to a turn"""

import json
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from math import sin
from statistics import median

from benchmarks.bench import Bench
from benchmarks.measuring import Ratio, alone, as_memory, as_time, by_turns, require, timed
from turnwright.commands.actors import Actor
from turnwright.commands.games import setup
from turnwright.commands.inputs import Source
from turnwright.commands.maps import adopting, pictures, viewing
from turnwright.commands.play import turns
from turnwright.events.game import OrdersSubmitted
from turnwright.game import playing
from turnwright.importers.maps.options import MapOptions
from turnwright.store import Store

_GAME = "world"
_POINTS_AN_EDGE = 12
_RULES = """
system = "homebrew"
stocks = ["gold", "grain"]
ratings = ["people"]
each_turn = { gold = "taxes", grain = "2 * COUNT(Farm)" }
derived.taxes = "people * 5"
items.Farm = { cost = { gold = 10 }, turns = 2 }
items.Army = { upkeep = { gold = 1 }, mob = { type = "Infantry" } }
"""
_LAND = 'land.yields = { gold = "PLACE(wealth)" }\n'
_SHEET = """
name = "Power {number}"
home = "{home}"
stock.gold = 100
ratings.people = 10
forces.Host.batches = {{ Army = 4 }}
"""
_ORDERS = (
    "build 1 Farm\nbuild 1 Army\nsend 5 gold to Power {neighbour}\nmove Host to {place}\naction: hold a fair"
)


def measure(bench: Bench) -> Iterator[Ratio]:
    places, powers = bench.sizes.map
    paths = bench.new_path(), bench.new_path()
    with Store.open(paths[0], create=True) as mapped, Store.open(paths[1], create=True) as plain:
        setup.new(Actor.owner(mapped), _GAME, Source("rules", _RULES + _LAND), seed="benchmark")
        setup.new(Actor.owner(plain), _GAME, Source("rules", _RULES), seed="benchmark")
        _, cost = alone(partial(_import, paths[0], _geojson(places, powers)))
        shown = viewing.show(Actor.owner(mapped), _GAME).data["places"]
        require(len(shown) == places, "a place was lost")
        yield Ratio(f"import {places:,} places, time / budget", cost.seconds, 30, as_time, at_most=1)
        yield Ratio("its memory / budget", cost.memory, 1e9, as_memory, at_most=1)

        sides = [_Game(store, places // powers, powers) for store in (mapped, plain)]
        times = by_turns(2 * bench.sizes.repeats + 1, *(side.turn for side in sides))
        yield Ratio(
            f"a turn of {powers} powers, map / none", median(times[0]), median(times[1]), as_time, at_most=2
        )
    for kind in ("png", "svg"):
        size, cost = alone(partial(_draw, paths[0], kind))
        require(size, "nothing was drawn")
        yield Ratio(f"draw as {kind.upper()}, time / budget", cost.seconds, 3, as_time, at_most=1)


class _Game:
    """Each power builds, trades, and marches up and down its own land. With the map, all of it yields."""

    def __init__(self, store: Store, share: int, powers: int) -> None:
        self.store, self.share, self.powers, self.turns = store, share, powers, 0
        with playing(store, _GAME) as game:
            for number in range(powers):
                sheet = _SHEET.format(number=number, home=_name(number * share))
                game.play(setup.sheet_input(Source("sheet", sheet)))

    def turn(self) -> float:
        self.turns += 1
        with playing(self.store, _GAME) as game:
            for number in range(self.powers):
                place = _name(number * self.share + self.turns % 2 * (self.share - 1))
                orders = _ORDERS.format(neighbour=(number + 1) % self.powers, place=place)
                game.play(OrdersSubmitted(f"Power {number}", game.context.turn, orders))
        return timed(
            lambda: require(
                not turns.run(Actor.owner(self.store), _GAME).data["missing"], "a post did not run"
            )
        )


def _import(path: str, data: bytes) -> None:
    with Store.open(path) as store:
        file = adopting.MapFile(
            "world.geojson", data, MapOptions(figures=("wealth",), plain_coordinates=True)
        )
        adopting.adopt(Actor.owner(store), _GAME, file)


def _draw(path: str, kind: pictures.Kind) -> int:
    chunks: list[bytes] = []
    with Store.open(path) as store:
        pictures.draw(Actor.owner(store), _GAME, pictures.Picture(kind, chunks.extend))
    return sum(map(len, chunks))


def _name(number: int) -> str:
    return f"Place {number}"


def _geojson(places: int, powers: int) -> bytes:
    """A bent grid. Each power holds one column of it."""
    rows = places // powers

    def bent(x: float, y: float) -> list[float]:
        return [round(x + 0.15 * sin(5 * y + x), 4), round(y + 0.15 * sin(4 * x + y), 4)]

    def feature(number: int) -> dict[str, object]:
        x, y = divmod(number, rows)
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        steps = [step / _POINTS_AN_EDGE for step in range(_POINTS_AN_EDGE)]
        ring = [bent(a + (c - a) * t, b + (d - b) * t) for (a, b), (c, d) in pairwise(corners) for t in steps]
        return {
            "type": "Feature",
            "properties": {"name": _name(number), "owner": f"Power {x}", "wealth": 1 + number % 5},
            "geometry": {"type": "Polygon", "coordinates": [[*ring, ring[0]]]},
        }

    return json.dumps({"type": "FeatureCollection", "features": list(map(feature, range(places)))}).encode()
