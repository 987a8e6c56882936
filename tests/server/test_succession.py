"""A power's new name on the web, and the secrets of a game that has ended."""

import json

import pytest

from tests.campaign.war import support as war
from tests.support import BOREALIS

G = "/api/games/g"


def test_the_seat_channel_draft_and_ready_mark_go_with_the_name_and_come_back(web):
    web.start()
    web.ann.post(f"{G}/channels", address="discord://123456/ann", hears="power:Aurelia")
    page = web.ann.page("/games/g/powers/Aurelia/orders")
    subject = page.partition('"subject": "')[2].partition('"')[0]
    web.ann.request("PUT", f"{G}/drafts", {"subject": subject, "text": "my half-made plan"})
    web.ann.request("PUT", f"{G}/powers/Aurelia/ready", {"ready": True, **web.ann.place()})

    def check(name):
        assert web.ann.get(G)["power"] == name
        assert [(c["hears_as"], c["dormant"]) for c in web.ann.get(f"{G}/channels")["channels"]] == [
            (name, False)
        ]
        assert "my half-made plan" in web.ann.page(f"/games/g/powers/{name}/orders")

    web.gm.rule("rename Aurelia as Zenith")
    check("Zenith")
    assert web.gm.get(f"{G}/clock")["ready"] == ["Zenith"]
    web.ann.submit("Aurelia", "send 7 credits to Borealis")  # from a page that was left open
    web.gm.post(f"{G}/powers", text=BOREALIS.replace("Borealis", "Aurelia"))
    cy = web.gm.invite("Cy", power="Aurelia")
    web.ann.get(f"{G}/powers/Aurelia/orders", 403)
    cy.get(f"{G}/powers/Zenith/orders", 403)
    web.gm.post(f"{G}/rewind", to=str(_before_the_rename(web)), reason="oops", **web.gm.place())
    check("Aurelia")
    assert cy.get(G)["power"] is None


def _keep_draft(web, power, text):
    page = web.ann.page(f"/games/g/powers/{power}/orders")
    subject = page.partition('"subject": "')[2].partition('"')[0]
    web.ann.request("PUT", f"{G}/drafts", {"subject": subject, "text": text})


def test_a_draft_goes_once_it_is_sent_under_the_new_name(web):
    web.start()
    web.gm.rule("rename Aurelia as Zenith")
    _keep_draft(web, "Zenith", "expand trade 1")
    web.ann.submit("Zenith", "expand trade 1")
    assert web.ann.get(f"{G}/drafts")["drafts"] == {}


def test_an_unsent_draft_is_offered_with_the_new_name_and_turn_in_its_title(web):
    web.start()
    web.gm.rule("rename Aurelia as Zenith")
    _keep_draft(web, "Zenith", "Orders for Zenith, 1001-Q1\n\nexpand trade 1")
    web.gm.post(f"{G}/run", **web.gm.place())
    assert r"Orders for Zenith, 1001-Q2\n\nexpand trade 1" in web.ann.page("/games/g/powers/Zenith/orders")


def _before_the_rename(web):
    return (
        next(each["seq"] for each in web.gm.get(f"{G}/log")["events"] if each["kind"] == "rulings_given") - 1
    )


@pytest.fixture
def engaged(web):
    web.start(war.AURELIA, war.BOREALIS)
    web.gm.rule("relation Aurelia to Borealis is war: a test")
    web.gm.post(f"{G}/battles", place="Prime", name="b", **web.gm.place())
    return web


def test_a_battle_is_fought_out_under_the_old_name_and_settled_under_the_new(engaged):
    web = engaged
    web.gm.rule("rename Aurelia as Spare\nrename Borealis as Aurelia")
    assert [each.get("/api/games/b")["power"] for each in (web.ann, web.bo)] == ["Aurelia", "Borealis"]
    headers = [
        json.loads(line) for line in web.bo.page(f"{G}/export").splitlines() if '"format"' in line[:12]
    ]
    assert [each["as"] for each in headers] == ["Aurelia", "Borealis"]
    web.gm.post(f"{G}/rulings", 422, text="merge Spare into Aurelia: peace", **web.gm.place())
    web.gm.rule("because: a test\nadjust Small Warship 1 power to 0\nend in a draw", "b")
    assert "lose Spare" in web.gm.get(f"{G}/battles/result", battle="b")["orders"]
    web.gm.post(f"{G}/battles/settle", battle="b")
    assert web.gm.get(f"{G}/verify")["valid"]


@pytest.mark.parametrize(
    ("usage", "fields", "line"),
    [
        ("give ", {"power": "everyone", "amount": "5", "field": "credits"}, "give everyone 5 credits: why"),
        (
            "split ",
            {
                "name": "Rebels",
                "power": "Aurelia",
                "share": "30",
                "forces": "Home Fleet",
                "relation": "peace",
            },
            "split Rebels from Aurelia with 30% taking Home Fleet at peace: why",
        ),
    ],
)
def test_the_buttons_write_the_lines(web, usage, fields, line):
    phrases = web.start().gm.get(f"{G}/rulings/phrases")["phrases"]
    usage = next(each["usage"] for each in phrases if each["usage"].startswith(usage))
    added = web.gm.post(f"{G}/rulings/lines", text="", usage=usage, fields=fields | {"reason": "why"})
    assert added["line"] == line


def test_opened_secrets_are_the_publics_too_but_people_and_writing_are_not(engaged):
    web, power = engaged, "powers/Aurelia"
    web.gm.request("PUT", f"{G}/public", {"public": True})
    web.gm.rule(
        "because: a test\nset books.open = false\nnote: the butler did it\ntell Aurelia: it was the cook"
    )
    web.ann.post(f"{G}/{power}/letters", to=["Borealis"], text="I know what the footman saw")
    web.gm.run()
    web.gm.rule("end game: we are done")
    explain = f"{power}/explain?field=credits"
    routes = ["log", "export", "summary", "world", "verify", "csv?sheet=accounts", "battles", power, explain]
    pages = ["history", "summary", "world", "rules", "battles", power, f"{power}/report", explain]
    paths = [*(f"{G}/{each}" for each in routes), *(f"/games/g/{each}" for each in pages)]
    paths += [f"{G}/letters", "/games/g/letters", "/games/g/chronicle/stories"]
    paths += ["/games/b/field", "/games/b/powers/Aurelia", "/api/games/b/log"]
    for path in paths:
        web.stranger.page(path, 401)
    web.gm.rule("open secrets")
    for reader in (web.stranger, web.bo):
        shown = {path: reader.page(path) for path in paths}
        assert all("butler" in shown[path] for path in (f"{G}/log", f"{G}/export", "/games/g/history"))
        assert "cook" in reader.page(f"/games/g/{power}/report", turn="1001-Q1")
        assert all(
            each["private_seed"] in shown[f"{G}/export"] for each in reader.get(f"{G}/log")["seeds"].values()
        )
        assert "footman" in shown["/games/g/letters"]
        assert "/rewind" not in shown["/games/g/history"]
        for path in (f"{G}/seats", f"{G}/sheets", "/games/g/people", "/games/g/desk"):
            assert reader.request("GET", path, status=None).status_code in (401, 403)
    web.bo.post(f"{G}/rewind", 403, to="start", reason="mine", **web.bo.place())
    promised = web.gm.get(f"{G}/world")["commitment"]
    web.gm.post(f"{G}/rewind", to="1001-Q1", reason="play on", **web.gm.place())
    assert web.gm.get(f"{G}/world")["commitment"] != promised
    web.stranger.page(f"{G}/log", 401)
