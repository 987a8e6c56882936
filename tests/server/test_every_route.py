"""Every route, as every role. A new route fails here until it is listed with who may use it."""

import re

import pytest

from tests.server.support import Caller, Web
from turnwright.server import api, pages
from turnwright.store import Store

# From the least trusted to the most. Aurelia is the power that the routes name.
ROLES = ["stranger", "outsider", "applicant", "rival", "owner", "gm"]

G, P = "/games/{game}", "/games/{game}/powers/{power}"
LEAST = {
    "anyone": f"""
        GET / /archive /health /api/games /static/document.css;
        GET {G} {G}/bulletin /api{G} /api{G}/bulletin /api{G}/clock;
        GET /api{G}/map/places /api{G}/map/scene /api{G}/map/picture /api{G}/map/painting;
        GET /api{G}/pictures/{{digest}};
        GET {G}/chronicle {G}/chronicle/nations/{{power}} /api{G}/chronicle /api{G}/chronicle/chapter;
        GET /api{G}/stories /api{P}/page /api{P}/flag
    """,
    "outsider": "GET /me /api/me; POST /api/me/link /api/entries /api/entries/file; DELETE /api/me/session",
    "applicant": f"""
        GET {G}/rules {G}/sheet /api{G}/rules /api{G}/drafts; PUT /api{G}/drafts;
        POST /api{G}/sheets /api{G}/sheets/check
    """,
    "rival": f"""
        GET {G}/letters {G}/chronicle/stories /api{G}/letters /api{G}/letters/unread;
        PUT /api{G}/letters/read;
        GET {G}/world {G}/world/places {G}/world/why;
        GET {G}/battles {G}/history /api{G}/world /api{G}/battles /api{G}/map;
        GET /api{G}/battles/accounts /api{G}/map/explain;
        GET /api{G}/log /api{G}/diff /api{G}/export /api{G}/csv; POST /api{G}/odds;
        GET {G}/deadlines /api{G}/channels; POST /api{G}/channels /api{G}/channels/{{channel}}/trial;
        DELETE /api{G}/channels/{{channel}};
        GET {P} /api{P}
    """,
    "owner": f"""
        POST /api{P}/letters /api{P}/letters/answer /api{P}/page;
        GET {P}/explain {P}/orders {P}/designer {P}/report {P}/deals /api{P}/deals;
        GET /api{P}/trends /api{P}/explain /api{P}/report /api{P}/template /api{P}/phrases /api{P}/route;
        GET /api{P}/orders /api{P}/menus; POST /api{P}/check /api{P}/orders /api{P}/quote; PUT /api{P}/ready;
        POST /api{P}/lines /api{P}/lines/design /api{P}/lines/offer /api{P}/lines/answer
    """,
    "gm": f"""
        GET /api{G}/chronicle/site; PUT /api{G}/stories/{{story}};
        GET /new /api/rulebooks /api/battles/examples; POST /api/games /api/battles;
        GET {G}/desk {G}/inbox {G}/rulings {G}/people {G}/summary {G}/field;
        GET /api{G}/status /api{G}/inbox /api{G}/preview /api{G}/summary;
        GET /api{G}/rulings /api{G}/rulings/phrases /api{G}/unplayed;
        POST /api{G}/inbox /api{G}/run /api{G}/powers /api{G}/rulings /api{G}/rulings/check;
        POST /api{G}/rulings/lines /api{G}/settings /api{G}/rolls;
        GET /api{G}/update; POST /api{G}/update /api{G}/update/preview /api{G}/pictures /api{G}/release;
        POST /api{G}/close /api{G}/close/preview /api{G}/thread /api{G}/thread/preview;
        POST /api{G}/map/import /api{G}/map/import/preview /api{G}/map/edits;
        POST /api{G}/map/generate /api{G}/map/generate/preview;
        GET {G}/map {G}/map/new {G}/move-in; POST /api{G}/move-in /api{G}/move-in/preview;
        GET /api{G}/seats /api{G}/sheets; POST /api{G}/seats /api{G}/seats/{{person}}/link;
        DELETE /api{G}/seats/{{person}}; PUT /api{G}/public;
        POST /api{G}/sheets/{{person}}/approval /api{G}/sheets/{{person}}/return;
        GET /api{G}/battles/file /api{G}/battles/result;
        POST /api{G}/battles /api{G}/battles/settle /api{G}/battles/call-off /api{G}/fight-out;
        PUT /api{G}/clock /api{G}/clock/deadline /api{G}/clock/paused; POST /api{G}/clock/extensions;
        GET {G}/discord /api{G}/discord /api/discord; PUT /api/discord;
        POST /api{G}/discord/code; DELETE /api{G}/discord;
        GET /workshop {G}/workshop; POST /api/workshop/file /api/workshop/check /api/workshop/preview;
        GET {G}/own-orders; POST /api{G}/own-orders /api{G}/own-orders/check;
        POST /api/workshop/manual /api{G}/amendments /api{G}/amendments/check /api{G}/amendments/preview;
        POST /api/workshop/rename /api{G}/amendments/rename;
        GET /import {G}/manage /api{G}/rewinds; PUT /api{G}/archived;
        POST /api/imports /api{G}/deletion /api{G}/retirements;
        GET /playtest {G}/playtest {G}/computer /api/playtest; DELETE /api/playtest;
        POST /api/playtest /api{G}/playtest /api{G}/computer-nations;
        GET /api{G}/verify /api{G}/mend; POST /api{G}/forks /api{G}/rewind /api{G}/mend /api{G}/replay
    """,
    "host": "DELETE /api/discord",
}
WALKED_ELSEWHERE = {("GET", "/k/{key}")}

LISTED = {
    (method, path): least
    for least, text in LEAST.items()
    for method, *paths in map(str.split, text.split(";"))
    for path in paths
}
QUERY = {"field": "credits", "first": "start", "sheet": "accounts", "place": "Anvil", "battle": "none"}
AURELIAS_SECRETS = ("Nightjar", "poison the wells", "a private word", "an unsent plot")
GMS_SECRET = "the duke is a spy"


def test_every_route_is_listed():
    routes = [route for router in (*api.ROUTERS, *pages.ROUTERS) for route in router.routes]
    assert {(method, route.path) for route in routes for method in route.methods} == {
        *LISTED,
        *WALKED_ELSEWHERE,
    }


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Store.open(str(tmp_path_factory.mktemp("walk") / "game.db"), create=True) as store:
        web = Web(store).start()
        web.host.post("/api/games", name="other", rules="after-ether")
        web.ann.submit("Aurelia", "design Nightjar: Small Warship\naction: poison the wells")
        web.gm.run()
        web.gm.rule(f"tell Aurelia: a private word\nnote: {GMS_SECRET}")
        web.ann.submit("Aurelia", "action: poison the wells again")
        draft = {"subject": "orders: Aurelia: 1001-Q2", "text": "an unsent plot"}
        web.ann.request("PUT", "/api/games/g/drafts", draft)
        yield web


def as_role(web, role):
    """A new person each time, since some routes end the caller's own link."""
    name = f"{role} {len(web.host.get('/api/games/g/seats')['seats'])}"
    return {
        "stranger": lambda: Caller(web.client),
        "outsider": lambda: web.host.invite(
            f"{name} {len(web.host.get('/api/games/other/seats')['seats'])}", "other"
        ),
        "applicant": lambda: web.host.invite(name),
        "rival": lambda: web.host.invite(name, power="Borealis"),
        "owner": lambda: web.host.invite(name, power="Aurelia"),
        "gm": lambda: web.host.invite(name, role="gm"),
    }[role]()


def walk(caller, routes):
    for method, route in sorted(routes, key=lambda each: each[1] == "/api/me/link"):
        path = re.sub(
            r"{(\w+)}", lambda name: {"game": "g", "power": "Aurelia"}.get(name[1], "999999"), route
        )
        yield (method, route), caller.request(method, path, None if method == "GET" else {}, None, **QUERY)


@pytest.mark.parametrize("role", ROLES)
def test_each_role_reaches_what_is_its_own_and_learns_no_secret(table, role):
    table.gm.request("PUT", "/api/games/g/public", {"public": True})
    caller, head = as_role(table, role), table.gm.get("/api/games/g/world")["head"]
    secrets = {"gm": AURELIAS_SECRETS[-1:], "owner": (GMS_SECRET,)}.get(role, (GMS_SECRET, *AURELIAS_SECRETS))
    for route, response in walk(caller, LISTED):
        allowed = LISTED[route] == "anyone" or ROLES.index(role) >= [*ROLES, "host"].index(LISTED[route])
        if allowed:
            assert response.status_code in (200, 303, 400, 422), route
        else:
            assert response.status_code == (401 if role == "stranger" else 403), route
        assert not [secret for secret in secrets if secret in response.text], route
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert table.gm.get("/api/games/g/world")["head"] == head


def test_the_walk_would_see_the_secrets(table):
    seen = "".join(
        response.text for _, response in walk(table.ann, [("GET", f"{P}/orders"), ("GET", f"/api{G}/log")])
    )
    assert all(secret in seen for secret in AURELIAS_SECRETS)
    assert GMS_SECRET in table.gm.page("/games/g/history")


@pytest.mark.parametrize("role", ["stranger", "outsider"])
def test_a_private_game_looks_like_no_game_at_all(table, role):
    table.gm.request("PUT", "/api/games/g/public", {"public": False})
    routes = [route for route in LISTED if "{game}" in route[1]]
    for route, response in walk(as_role(table, role), routes):
        assert response.status_code == (401 if role == "stranger" else 404), route


def test_the_gm_of_one_game_is_nobody_at_another(table):
    table.gm.request("PUT", "/api/games/g/public", {"public": False})
    other_gm = table.host.invite("Olga", "other", role="gm")
    for route, response in walk(other_gm, [route for route in LISTED if "{game}" in route[1]]):
        assert response.status_code == 404, route
    assert [game["game"] for game in other_gm.get("/api/games")["games"]] == ["other"]


def test_the_schema_describes_every_route_of_the_api(table):
    described = table.stranger.get("/openapi.json")["paths"]
    assert {(method.upper(), path) for path, methods in described.items() for method in methods} == {
        route for route in LISTED if route[1].startswith(("/api/", "/health"))
    }
