"""Links, sessions and seats."""

import re
import time

import pytest
from fastapi.testclient import TestClient

from tests.server.support import Caller, Web
from turnwright.commands.people import keys
from turnwright.common import limits


def browser(web, key, base_url="http://testserver"):
    client = TestClient(web.app, base_url, follow_redirects=False)
    return client, client.get(f"/k/{key}")


def csrf_token(client):
    return re.search(r'name="csrf-token" content="(\w+)"', client.get("/me").text)[1]


def test_a_link_signs_a_browser_in_and_leads_to_the_players_nation(web):
    client, opened = browser(web, web.start().ann.key)
    cookie = opened.headers["set-cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=lax" in cookie
    assert "secure" not in cookie
    assert web.ann.key.lower() not in cookie
    assert client.get(opened.headers["location"], follow_redirects=True).url.path == "/games/g/powers/Aurelia"


def test_the_cookie_is_secure_on_a_site_with_tls(web):
    site = Web(web.store, base_url="https://games.example.org")
    assert "secure" in browser(site, site.host.key)[1].headers["set-cookie"].lower()


def test_a_session_is_no_bearer_token_and_a_link_is_no_cookie(web):
    session = browser(web, web.start().ann.key)[0].cookies["turnwright"]
    Caller(web.client, session).get("/api/me", 401)
    assert TestClient(web.app, cookies={"turnwright": web.ann.key}).get("/api/me").status_code == 401


@pytest.mark.parametrize(
    ("token", "origin", "status"),
    [
        (True, "http://testserver", 200),
        (True, None, 200),
        (False, "http://testserver", 403),
        (True, "http://elsewhere.example", 403),
        (True, "null", 403),
    ],
)
def test_a_browser_must_show_that_its_request_is_from_our_page(web, token, origin, status):
    client, _ = browser(web, web.start().ann.key)
    headers = {"X-CSRF-Token": csrf_token(client if token else browser(web, web.bo.key)[0])}
    headers |= {"Origin": origin} if origin else {}
    assert (
        client.put("/api/games/g/drafts", json={"subject": "s", "text": "t"}, headers=headers).status_code
        == status
    )


def test_no_key_is_stored_or_exported(web, tmp_path):
    session = browser(web, web.start().ann.key)[0].cookies["turnwright"]
    web.ann.submit("Aurelia", "pass")
    kept = b"".join(path.read_bytes() for path in tmp_path.glob("game.db*"))
    kept += web.gm.request("GET", "/api/games/g/export").content
    assert b"Gwen" in kept
    assert not [key for key in (web.host.key, web.gm.key, web.ann.key, session) if key.encode() in kept]


def test_a_retried_invitation_makes_one_seat_and_cannot_show_the_link_again(web):
    first = web.start().gm.post("/api/games/g/seats", 200, "k", name="Cy")
    again = web.gm.post("/api/games/g/seats", 200, "k", name="Cy")
    assert first["link"]
    assert (again["link"], again["person"]) == (None, first["person"])
    assert [seat["name"] for seat in web.gm.get("/api/games/g/seats")["seats"]] == ["Gwen", "Ann", "Bo", "Cy"]


def test_renewing_a_link_ends_the_old_one_and_its_sessions(any_web):
    web = any_web.start()
    client, _ = browser(web, web.ann.key)
    link = web.gm.post(f"/api/games/g/seats/{web.ann.person}/link")["link"]
    web.ann.get("/api/me", 401)
    assert client.get("/api/me").status_code == 401
    assert browser(web, web.ann.key)[1].status_code == 401
    assert Caller(web.client, link.rpartition("/")[2]).get("/api/games/g")["power"] == "Aurelia"


def test_a_gm_cannot_take_over_someone_who_sits_at_another_gms_game(web):
    web.start().host.post("/api/games", name="other", rules="after-ether")
    web.host.post("/api/games/other/seats", person=web.ann.person, role="gm")
    web.gm.post(f"/api/games/g/seats/{web.ann.person}/link", 422)
    assert web.ann.get("/api/games/other")["role"] == "gm"


def test_a_gm_can_seat_only_people_from_their_own_games(web):
    web.start().host.post("/api/games", name="other", rules="after-ether")
    stranger = web.host.invite("Olga", "other")
    for person in (stranger.person, web.host.get("/api/me")["person"]):
        web.gm.post("/api/games/g/seats", 422, person=person)


def test_a_nation_is_handed_to_a_new_player(web):
    heir = web.start().gm.invite("Cy", power="aurelia", alone=True)
    web.ann.get("/api/me", 401)
    assert heir.submit("Aurelia", "pass")["recorded"]
    assert web.bo.get("/api/games/g")["power"] == "Borealis"


@pytest.mark.parametrize("name", ["ann", "The Host", "the deadline", "", "a:b"])
def test_nobody_can_be_named_so_as_to_pass_for_another(web, name):
    web.start().gm.post("/api/games/g/seats", 422, name=name)


def test_a_gm_who_starts_or_forks_a_game_is_its_only_gm(web):
    web.start().gm.post("/api/games", name="second", rules="after-ether")
    web.gm.post("/api/games/g/forks", name="what if")
    for game in ("second", "what if"):
        assert [(s["name"], s["role"]) for s in web.gm.get(f"/api/games/{game}/seats")["seats"]] == [
            ("Gwen", "gm")
        ]
        web.ann.get(f"/api/games/{game}", 404)


def test_a_later_start_gives_the_host_a_pass_for_a_day_and_keeps_their_link(web, monkeypatch):
    key, kind = keys.host_key(web.store)
    assert kind == "pass"
    assert Caller(web.client, key).get("/api/me")["is_host"]
    tomorrow = time.time() + 24 * 60 * 60 + 1
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    Caller(web.client, key).get("/api/me", 401)
    web.host.get("/api/me")


def test_the_command_line_makes_links(web, tw):
    web.start()
    invited = tw.json("invite g Cy --power Borealis --url https://games.example.org/")
    assert invited["link"].startswith("https://games.example.org/k/")
    assert Caller(web.client, invited["link"].rpartition("/")[2]).get("/api/games/g")["power"] == "Borealis"
    assert Caller(web.client, tw.json("link")["link"].rpartition("/")[2]).get("/api/me")["is_host"]
    web.host.get("/api/me", 401)
    assert "no site's address" in tw("link --url games.example.org", status=1).text


def test_each_person_has_a_limit_on_their_rate(web):
    limited = Web(web.start().store, requests_a_minute=31)
    ann, bo = Caller(limited.client, web.ann.key), Caller(limited.client, web.bo.key)
    ann.request("GET", "/api/games/g/export")  # counts as 30
    ann.get("/api/me")
    assert 0 < int(ann.request("GET", "/api/me", status=429).headers["Retry-After"]) <= 60
    bo.get("/api/me")
    limited.stranger.get("/health")


def test_guesses_at_links_are_limited_by_address(web):
    limited = Web(web.store, requests_a_minute=3)
    assert [limited.client.get(f"/k/guess-{n}").status_code for n in range(4)] == [401, 401, 401, 429]


@pytest.mark.parametrize("declared", [True, False])
def test_a_request_past_the_limit_is_refused(web, declared):
    body = b" " * (limits.REQUEST_BYTES + 1)
    headers = {"Authorization": f"Bearer {web.start().ann.key}", "Content-Type": "application/json"}
    response = web.client.post(
        "/api/games/g/powers/Aurelia/check", content=body if declared else iter([body]), headers=headers
    )
    assert response.status_code == 413
