"""Maps over the API, on either database."""

from base64 import b64encode

import pytest

from tests.maps.samples import EAST, PINS, RULES, WEST, geojson, painting
from tests.server.support import Web
from turnwright.common import limits
from turnwright.store import Store

G = "/api/games/g"
FILE = b64encode(painting()).decode()


@pytest.fixture
def web(location):
    with Store.open(location, create=True) as store:
        web = Web(store)
        web.host.post("/api/games", name="g", rulebook=RULES, public=True)
        yield web


def test_a_pictures_places_are_named_before_it_is_adopted(web):
    found = web.host.post(f"{G}/map/import/preview", file=FILE)["places"]
    from_the_left = sorted(found, key=lambda name: found[name]["x"])
    edits = [{"edit": "rename_place", "place": from_the_left[1], "name": "Birch"}]
    web.host.post(f"{G}/map/import", file=FILE, edits=edits, **web.host.place())
    borders = web.stranger.get(f"{G}/map/places")["places"]["Birch"]["borders"]
    assert borders == sorted([from_the_left[0], from_the_left[2]])
    assert web.stranger.request("GET", f"{G}/map/painting").content == painting()
    web.host.post(f"{G}/map/edits", 422, edits=[{"edit": "sink"}], **web.host.place())


def test_each_reader_is_given_only_their_own_sight(web):
    web.host.post(f"{G}/map/import", file=FILE, pins=PINS, **web.host.place())
    for sheet in (WEST, EAST):
        web.host.post(f"{G}/powers", text=sheet)
    west = web.host.invite("Wes", power="West")

    def forces(caller, path, **query):
        return [name for name in ("Vanguard", "Guard") if name in caller.page(f"{G}/map/{path}", **query)]

    for path in ("places", "scene", "picture"):
        assert forces(web.stranger, path, kind="svg", power="East") == []
        assert forces(west, path, kind="svg", power="East") == ["Vanguard"]
    assert forces(web.host, "picture", kind="svg", power="East") == ["Guard"]
    assert forces(web.host, "picture", kind="svg", public=True) == []
    route = west.get(f"{G}/powers/West/route", force="vanguard", to="cedar")
    assert (route["route"], route["turns"], route["order"]) == (
        ["Birch", "Cedar"],
        2,
        "move Vanguard to Cedar",
    )


def test_only_the_gm_may_send_a_map_past_the_usual_size_of_a_request(web):
    large = b64encode(geojson().ljust(limits.REQUEST_BYTES + 1).encode()).decode()
    assert len(web.host.post(f"{G}/map/import/preview", file=large)["places"]) == 4
    web.host.invite("Abe").post(f"{G}/map/import/preview", 413, file=large)
