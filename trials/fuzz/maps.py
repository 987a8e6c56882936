"""Maps' files. One that is taken becomes a game's map, is drawn, and has a turn run on it."""

import json
from collections.abc import Callable
from xml.etree import ElementTree

from tests.maps.importing.test_azgaar import export
from tests.maps.importing.test_pictures import COLOURS, NAMES, island, saved
from trials import Fault, ensure_equal
from trials.fuzz import mutations, paint
from trials.fuzz.bench import Bench, Case
from trials.simulator.session import printed
from turnwright.commands.history import replays
from turnwright.commands.maps import adopting, pictures
from turnwright.commands.play import turns
from turnwright.common.problems import Refusal
from turnwright.importers.maps.options import MapOptions


def geojson(bench: Bench) -> Case:
    rng = bench.rng
    options = MapOptions(
        sea_zones=rng.random() < 0.15,
        wraps=rng.choice([None, None, True]),
        figures=rng.choice([(), ("people=POP",)]),
    )
    sound = _countries(*rng.choice([(10, 40), (160, 60), (5000, 9000)]))
    return Case(sound, _adopting(bench, options), mutations.as_json)


def azgaar(bench: Bench) -> Case:
    options = MapOptions(sea_zones=bench.rng.random() < 0.15)
    return Case(json.dumps(export()).encode(), _adopting(bench, options), mutations.as_json)


def painted(bench: Bench) -> Case:
    rng = bench.rng
    options = MapOptions(sea_zones=rng.random() < 0.2, names=rng.choice([None, None, NAMES]))
    picture = island(line=rng.choice([0, 2]), fills=COLOURS, lettered=rng.random() < 0.3)
    return Case(saved(picture), _adopting(bench, options), paint.as_picture)


def names_table(bench: Bench) -> Case:
    return Case(NAMES, lambda data: _adopting(bench, MapOptions(names=data))(saved(island())))


def _countries(x: int, y: int) -> bytes:
    """Two neighbours, of which one has an enclave and the other an island."""

    def square(left: int, bottom: int, side: int) -> list[list[int]]:
        corners = [(0, 0), (side, 0), (side, side), (0, side), (0, 0)]
        return [[x + left + across, y + bottom + up] for across, up in corners]

    shapes = {
        "Weald": ("Polygon", [square(0, 0, 8), square(2, 2, 2)]),
        "Enclave": ("Polygon", [square(2, 2, 2)]),
        "Côte": ("MultiPolygon", [[square(8, 0, 8)], [square(18, 0, 2)]]),
    }
    features = [
        {
            "type": "Feature",
            "properties": {"name": name, "owner": owner, "terrain": "forest", "POP": 1200.5},
            "geometry": {"type": kind, "coordinates": rings},
        }
        for owner, (name, (kind, rings)) in zip(("Ash", "Cedar", "Birch"), shapes.items(), strict=True)
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def _adopting(bench: Bench, options: MapOptions) -> Callable[[bytes], None]:
    def feed(data: bytes) -> None:
        game, file = bench.new_game(), adopting.MapFile("file", data, options)
        printed(adopting.adopt(bench.gm, game, file, found_powers=bench.rng.random() < 0.5))
        try:
            _play_on(bench, game)
        except Refusal as refusal:
            raise Fault(f"the map was taken, and cannot be used: {refusal}") from refusal

    return feed


def _play_on(bench: Bench, game: str) -> None:
    printed(turns.run(bench.gm, game))
    ElementTree.fromstring(pictures.scene(bench.gm, game).data["svg"])
    pictures.draw(bench.gm, game, pictures.Picture("png", lambda _: None, size=pictures.SMALLEST))
    ensure_equal(replays.replay(bench.gm, game).data["identical"], True, "whether the replay is the same")
