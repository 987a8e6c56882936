"""The scripts of maps."""

from base64 import b64encode

from tests.maps.samples import EAST, PINS, RULES, WEST, geojson, painting

G = "/api/games/g"


def on_the_command_line(r):
    r.file("maps")
    r.run("new g --rules -", RULES)
    r.run("map generate g --places 6 --powers 2")
    r.run("map import g - --figure people=POP", geojson())
    r.run("map import g - --figure people=POP --adopt", geojson())
    r.run("map import g - --adopt", "not a map")
    r.prepare("join g -", WEST)
    r.prepare("join g -", EAST)
    r.run("map edit g --terrain Birch hills --owner Cedar East")
    r.run("map edit g --vacate Cedar --version old")
    r.run("map show g --as West")
    r.run("map route g West Vanguard Cedar")
    r.run("map draw g map.svg --public")


def on_the_api(r):
    host = ("host", r.web.host)
    r.file("api-maps")
    place = {"turn": r.call(host, "POST /api/games", {"name": "g", "rulebook": RULES})["turn"], "line": 0}
    recipe, upload = {"seed": "kept", "places": 6}, {"file": b64encode(painting()).decode(), "pins": PINS}
    r.call(host, f"POST {G}/map/generate/preview", recipe)
    r.call(host, f"POST {G}/map/generate", recipe | place)
    r.call(host, f"POST {G}/map/import/preview", upload)
    r.call(host, f"POST {G}/map/import", upload | place)
    r.call(host, f"POST {G}/powers", {"text": WEST})
    hills = {"edit": "set_terrain", "place": "Birch", "terrain": "hills"}
    r.call(host, f"POST {G}/map/edits", {"edits": [hills], "owners": {"Birch": "West"}} | place)
    r.call(host, f"GET {G}/map/places")
    r.call(host, f"GET {G}/map/explain?place=Birch")
    r.call(host, f"GET {G}/map/scene?geometry=true")
    r.call(host, f"GET {G}/map/painting")
    r.call(host, f"GET {G}/map/picture?kind=svg")
    r.call(host, f"GET {G}/powers/West/route?force=Vanguard&to=Cedar")
