"""Results that are held back until the update is published."""

import json
import re
from base64 import b64encode
from datetime import UTC, datetime
from hashlib import sha256

import pytest

from tests.campaign.map.support import EAST, HEAD, LINE, WEST
from tests.campaign.war.support import AURELIA, BOREALIS
from tests.history.test_format import documented_verifier
from tests.notifications.test_notices import HEARERS, heard, listen, who
from tests.scheduling.conftest import time, weekly  # noqa: F401
from tests.server.conftest import any_web, web  # noqa: F401
from tests.server.support import Web
from tests.story.test_pictures import picture
from turnwright.scheduling import wall
from turnwright.server import api, pages
from turnwright.store import Store

RULES = f'{HEAD}battle.decided_by = "doctrine"\n[victory]\nscore = "PLACES()"\n{LINE}'
ROUTES = sorted(
    (method, route.path, {"turn", "at"} & {each.name for each in route.dependant.query_params})
    for router in (*api.ROUTERS, *pages.ROUTERS)
    for route in router.routes
    for method in route.methods
    if "/me/" not in route.path and "{key}" not in route.path  # these end a link, or take one
)
QUERY = {
    "field": "gold",
    "first": "start",
    "sheet": "accounts",
    "place": "Birch",
    "force": "Van",
    "to": "Elm",
}


def walk(caller, digest, earlier=None):
    """What each route answers, asked plainly and asked for the held turn. Closed doors are tried once."""
    parts, seen = {"game": "g", "power": "West", "digest": digest}, {}
    for method, route, moments in ROUTES:
        path = re.sub(r"{(\w+)(:\w+)?}", lambda name: parts.get(name[1], "1"), route)
        body = None if method == "GET" else {"text": "claim Cedar"}
        for turn in ("", "1-Q2") if moments else ("",):
            query = QUERY | dict.fromkeys(moments if turn else (), turn)
            if earlier and earlier[method, route, turn][0] in (401, 403):
                continue
            response = caller.request(method, path, body, None, **query, kind="svg")
            assert response.status_code < 500, (method, route)
            seen[method, route, turn] = response.status_code, response.content
    return seen


def test_nothing_that_a_player_or_the_public_can_ask_for_depends_on_what_is_held(tmp_path, monkeypatch):
    """The held turn is run again to another end, and the GM plays on. Every answer must stay the same."""
    monkeypatch.setattr(wall, "now", lambda: datetime(2027, 1, 6, tzinfo=UTC))
    with Store.open(str(tmp_path / "game.db"), create=True) as store:
        site = Web(store)
        gm = site.host
        gm.post("/api/games", name="g", rulebook=RULES)
        for sheet in (WEST, EAST):
            gm.post("/api/games/g/powers", text=sheet)
        gm.request("PUT", "/api/games/g/public", {"public": True})
        ann = gm.invite("Ann", power="West")
        digest = gm.post("/api/games/g/pictures", data=b64encode(picture()).decode())["picture"]
        ann.submit("West", "move Van to Cedar")
        gm.submit("East", "move Guard to Cedar")
        gm.run()
        gm.post("/api/games/g/run", hold=True, **gm.place())
        quiet = [walk(caller, digest) for caller in (ann, site.stranger)]
        assert gm.get("/api/games/g")["turn"] == "1-Q3"
        assert ann.get("/api/games/g")["turn"] == ann.get("/api/games/g")["held"] == "1-Q2"

        gm.post("/api/games/g/rewind", to="1-Q1", reason="again", **gm.place())
        gm.rule("because: spite\nrelation West to East is war\naward Dale to East\ngive West 777 gold")
        gm.run()
        gm.rule("because: spite\ntell West: a private word\nrename West to Sunset")
        gm.post("/api/games/g/update", text=f"![](picture:{digest})", of="1-Q1", **gm.place())
        for caller, before in zip((ann, site.stranger), quiet, strict=True):
            after = walk(caller, digest, before)
            assert [asked for asked in after if before[asked] != after[asked]] == []
        assert sum(status == 200 for status, _ in quiet[0].values()) > 40
        assert "Its results come with the GM" in ann.page("/games/g/powers/West")

        assert gm.post("/api/games/g/update", text="War!", **gm.place())["released"]
        assert ann.get("/api/games/g")["power"] == "Sunset"
        assert "fought" in ann.page("/games/g/bulletin")
        ann.request("GET", f"/api/games/g/pictures/{digest}")


def test_orders_that_come_meanwhile_are_handed_back_and_a_draft_is_offered_afterwards(any_web):  # noqa: F811
    gm, ann = any_web.start().gm, any_web.ann
    left_open = ann.place()
    assert gm.post("/api/games/g/run", hold=True, **gm.place())["held"]
    refused = ann.post("/api/games/g/powers/Aurelia/orders", 409, text="expand trade 5", **left_open)
    assert refused["text"] == "expand trade 5"
    assert "wait for the GM's update" in refused["problems"][0]["message"]
    assert "not out yet" in str(ann.post("/api/games/g/powers/Aurelia/check", text="pass")["warnings"])
    [subject] = re.findall(r"orders: Aurelia[^:]*: 1001-Q1", ann.page("/games/g/powers/Aurelia/orders"))[:1]
    ann.request("PUT", "/api/games/g/drafts", {"subject": subject, "text": "expand trade 5"})

    gm.post("/api/games/g/release", **gm.place())
    assert "Use it for 1001-Q2" in ann.page("/games/g/powers/Aurelia/orders")
    ann.submit("Aurelia", "expand trade 5")


def test_a_battle_that_is_opened_meanwhile_is_no_game_at_all_to_its_players(web):  # noqa: F811
    gm = web.start(AURELIA, BOREALIS).gm
    gm.post("/api/games/g/run", hold=True, **gm.place())
    gm.rule("relation Aurelia to Borealis is war: a test")
    gm.post("/api/games/g/battles", place="Prime", name="b", **gm.place())
    web.ann.get("/api/games/b", 404)
    assert web.ann.get("/api/games/g/battles")["battles"] == []
    gm.post("/api/games/g/release", **gm.place())
    web.ann.get("/api/games/b")


@pytest.fixture
def held(weekly, time):  # noqa: F811
    """The deadline of Sunday 10 January has run 1001-Q1, and held its results."""
    listen(weekly, "g", HEARERS)
    weekly("schedule g --hold-results")
    weekly("submit g Borealis -", "declare war on Aurelia")
    time.serve_until("2027-01-10 19:00")
    return weekly


def test_notices_go_out_on_publishing(held):
    texts = heard(held)
    assert who(texts, "war") == {"gm"}
    assert who(texts, "orders for 1001-Q1 are closed") == {"all", "Aurelia", "Borealis"}
    held("gm g -", "because: a gift\ntell Aurelia: a private word\nannounce: a comet")
    held("deadline g --pause")
    assert set(heard(held)) == {"gm"}

    held("publish g -", "It was **grim**.")
    texts = heard(held)
    assert who(texts, "1001-Q1 has run") == who(texts, "war") == {"all", "Aurelia", "Borealis"}
    assert who(texts, "It was grim.") == set(HEARERS)
    held("publish g -", "It was grimm.")
    assert heard(held) == {}


def test_players_hear_of_a_rewind_meanwhile_and_then_of_the_results_that_stand(held):
    assert "still held back" in held("rewind g --to start --reason slip").text
    held("run g")
    heard(held)
    held("release g")
    assert re.fullmatch(r"(?s)g: the past has changed.*g: 1001-Q1 has run.*war.*", heard(held)["all"])


def test_a_run_that_was_undone_before_it_was_shown_stays_unread(held):
    def read_by_aurelia():
        return held("log g --as Aurelia --undone").out, held("export g - --as Aurelia").out

    held("gm g -", "because: a gift\ntell Aurelia: a whisper\nannounce: a comet")
    unseen = held.json("show g")["event"]
    held("letter g Borealis Aurelia -", "a greeting")
    held("rewind g --to start --reason slip")
    held("run g")
    held("release g")
    log, export = read_by_aurelia()
    assert "whisper" not in log + export
    assert "comet" not in log + export
    assert "greeting" in log
    assert "slip" in log
    held("verify --file -", export)
    assert "never shown" in held(f"show g Aurelia --as Aurelia --at {unseen}", status=1).text

    held(f"rewind g --to {unseen} --reason restored")
    held("rewind g --to start --reason again")
    assert all("whisper" in text for text in read_by_aurelia())


def test_an_export_withholds_the_moves_and_dice_of_a_run_that_was_undone_unseen(held):
    seed = held.json("log g --kind turn_closed")["events"][0]["event"]["seed"]
    held("rewind g --to start --reason slip")
    held("release g")
    export = held("export g - --as Aurelia").out
    assert seed not in export
    assert "relation_changed" in held("export g -").out
    assert "relation_changed" not in export
    head = held.json("verify g")["head"]
    assert held.json("verify --file -", export)["head"] == head
    assert documented_verifier(export).stdout.strip() == head


@pytest.mark.parametrize(
    ("kind", "why"), [("power_joined", "no results were held"), ("relation_changed", "it was not undone")]
)
@pytest.mark.parametrize("is_cut_off", [False, True])
def test_an_export_cannot_withhold_an_event_that_stands(held, kind, why, is_cut_off):
    held("release g")
    header, *lines, _ = map(json.loads, held("export g - --as Aurelia").out.splitlines())
    line = next(each for each in lines if f'"kind":"{kind}"' in each.get("body", ""))
    salted = bytes.fromhex(line.pop("salt")) + line.pop("body").encode()
    line |= {"digest": sha256(salted).hexdigest(), "withheld": True}
    lines = lines[: line["seq"]] if is_cut_off else lines
    export = "\n".join(map(json.dumps, [header, *lines, {"count": len(lines), "head": lines[-1]["hash"]}]))
    found = held.json("verify --file -", export, status=1)
    assert found["first_bad_event"] == line["seq"]
    assert why in found["problems"][0]["message"]
    assert "a withheld event stands" in documented_verifier(export).stderr


def test_the_next_deadline_counts_from_publishing(held, time):  # noqa: F811
    assert held.json("deadline g")["deadline"] is None
    time.serve_until("2027-01-24 18:00")
    assert held.json("show g")["turn"] == "1001-Q2"
    held("publish g -", "At last.")
    assert held.json("deadline g")["deadline"] == "2027-01-31T19:00:00Z"  # and not in an hour


def test_a_deadline_that_was_set_meanwhile_is_put_off_if_it_is_too_near(held, time):  # noqa: F811
    held(["deadline", "g", "--at", "2027-01-12 20:00"])
    time.serve_until("2027-01-13 10:00")
    held("release g")
    assert held.json("deadline g")["deadline"] == "2027-01-14T19:00:00Z"


def test_the_next_turn_cannot_be_run_meanwhile(held):
    assert "no player could send orders for 1001-Q2" in held("run g", status=1).text
    held("release g")
    assert "no results are held back" in held("release g", status=1).text
    assert not held.json("run g --no-hold")["held"]


def test_copies_keep_the_hold_until_it_has_ended(held):
    def turn_seen(game):
        return held.json(f"show {game} --as Aurelia")["turn"]

    held("export g a.jsonl --as Aurelia")
    held("verify --file a.jsonl")
    assert "turn_closed" not in held("export g - --as Aurelia").out
    held("export g g.jsonl")
    held("import g.jsonl --name imported")
    held("fork g early --at 1001-Q1")
    held("publish g -", "Out.")
    held("fork g late --at 1001-Q1")
    assert [turn_seen(game) for game in ("imported", "early", "late", "g")] == ["1001-Q1"] * 2 + [
        "1001-Q2"
    ] * 2
    held("verify g")
    assert held.json("replay g")["identical"]
