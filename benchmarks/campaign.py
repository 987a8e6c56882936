"""A game of After Ether that can go on for ever: its nations are busy, but its state keeps its size."""

import json
from math import isqrt

from turnwright.commands.actors import Actor
from turnwright.commands.games import setup
from turnwright.commands.inputs import Source
from turnwright.commands.maps import adopting
from turnwright.events.game import OrdersSubmitted
from turnwright.game import playing
from turnwright.importers.maps.options import MapOptions
from turnwright.store import Store
from turnwright.systems import system_named

GAME = "campaign"
SYSTEM = system_named("after-ether")

_PLACES = ("Prime", "Reach", "Verge")  # of each nation
_POST = """
[b]The council sits late[/b]

The harbourmaster asked for more lamps, and the admiral for more of everything.

[orders]
expand trade by 1
build 1 Strikers into Fleet
tempo Fleet active
if credits >= 100: send 10 credits to {neighbour}
action: survey the shoals
[/orders]
"""
_SHEET = """
name = "{name}"
stock = {{ credits = 500 }}
ratings = {{ population = 90, economy = 300, trade = 80, industry = 100, ether = 30, logistics = 900 }}
forces.Fleet = {{ location = "{name} Prime", batches = {{ "Medium Warship" = 8, Dogfighters = 4 }} }}
"""
_STANDING = """
every turn: build 1 Dogfighters into Fleet
every turn: if credits >= 100: scrap 1 Dogfighters
every turn: expand logistics 2
every turn: send 5 credits to {neighbour}
"""


def nation(number: int) -> str:
    return f"Nation {number + 1}"


def start(store: Store, nations: int, game: str = GAME, *, mapped: bool = False) -> None:
    """The nations stand in a ring, and each trades with the next. One turn is run, to set that going."""
    setup.new(Actor.owner(store), game, SYSTEM.name, start="1", seed="benchmark")
    with playing(store, game) as played:
        for number in range(nations):
            played.play(setup.sheet_input(Source("sheet", _SHEET.format(name=nation(number)))))
    if mapped:
        file = adopting.MapFile("map.geojson", _map(nations), MapOptions(plain_coordinates=True))
        adopting.adopt(Actor.owner(store), game, file)
    with playing(store, game) as played:
        for number in range(nations):
            orders = _STANDING.format(neighbour=nation((number + 1) % nations))
            played.play(OrdersSubmitted(nation(number), played.context.turn, orders))
        played.run_turn()


def _map(nations: int) -> bytes:
    """A grid of squares, in GeoJSON."""
    places = [(nation(number), name) for number in range(nations) for name in _PLACES]
    features = []
    for index, (owner, name) in enumerate(places):
        x, y = divmod(index, isqrt(len(places)))
        ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        features.append(
            {
                "type": "Feature",
                "properties": {"name": f"{owner} {name}", "owner": owner},
                "geometry": {"type": "Polygon", "coordinates": [ring]},
            }
        )
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def post(number: int, nations: int) -> str:
    return _POST.format(neighbour=nation((number + 1) % nations))


def send_posts(store: Store, nations: int) -> None:
    with playing(store, GAME) as game:
        for number in range(nations):
            game.play(OrdersSubmitted(nation(number), game.context.turn, post(number, nations)))


def play(store: Store, turns: int) -> None:
    with playing(store, GAME) as game:
        for _ in range(turns):
            game.run_turn()


def play_until(store: Store, events: int) -> None:
    with playing(store, GAME) as game:
        while game.head and game.head.seq < events:
            game.run_turn()
