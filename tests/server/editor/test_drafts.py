"""Drafts, and the versions of rulings and rules, through the API."""

import re
import sqlite3
from contextlib import closing
from html import unescape

from tests.releases.test_releases import RELEASES, as_kept, unpacked
from tests.server.support import Caller, Web
from tests.support import AURELIA, BOREALIS
from turnwright.common import limits
from turnwright.store import Store

G = "/api/games/g"
ORDERS = "/games/g/powers/Aurelia/orders"


def save(who, subject, text, status=200, **more):
    return who.request("PUT", f"{G}/drafts", {"subject": subject, "text": text, **more}, status).json()


def texts(who, subject):
    return [each["text"] for each in who.get(f"{G}/drafts")["versions"].get(subject, [])]


def subject_of(who, page=ORDERS):
    return unescape(re.search(r'data-subject="([^"]*)"', who.page(page))[1])


def in_editor(who, page=ORDERS):
    return unescape(re.search(r'<textarea name="text"[^>]*>\n([^<]*)', who.page(page))[1])


def test_a_save_replaces_only_the_draft_that_its_author_saw(any_web):
    ann = any_web.start().ann
    both_saw = save(ann, "s", "plan", version="")["version"]
    phone = save(ann, "s", "plan, and a long night's work", version=both_saw)
    laptop = save(ann, "s", "plan ", version=both_saw)
    assert phone["others"] == []
    assert [each["text"] for each in laptop["others"]] == ["plan, and a long night's work"]

    laptop = save(ann, "s", "plan B", version=laptop["version"])
    assert texts(ann, "s") == ["plan, and a long night's work", "plan B"]
    save(ann, "s", "", version=both_saw)
    save(ann, "s", "", version=laptop["version"])
    assert texts(ann, "s") == ["plan, and a long night's work"]


def test_a_save_that_is_repeated_makes_no_second_draft(web):
    ann = web.start().ann
    assert save(ann, "s", "plan", version="") == save(ann, "s", "plan", version="")
    assert texts(ann, "s") == ["plan"]


def test_a_save_with_no_version_replaces_the_first_draft(web):
    ann = web.start().ann
    save(ann, "s", "one")
    save(ann, "s", "two")
    assert ann.get(f"{G}/drafts")["drafts"] == {"s": "two"}
    assert texts(ann, "s") == ["two"]


def test_drafts_are_private_and_only_the_one_that_is_sent_goes(any_web):
    web = any_web.start()
    subject = subject_of(web.ann)
    for text in ("expand trade 5", "expand trade 9"):
        save(web.ann, subject, text, version="")
    assert web.gm.get(f"{G}/drafts")["drafts"] == {}
    web.ann.submit("aurelia", "expand trade 5")
    assert texts(web.ann, subject) == ["expand trade 9"]


def test_drafts_are_limited_in_number(web, monkeypatch):
    monkeypatch.setattr(limits, "DRAFTS", 2)
    web.start()
    for subject, status in (("a", 200), ("b", 200), ("c", 422), ("a", 200), ("#application", 422)):
        save(web.ann, subject, "x", status)
    save(web.ann, "a", "from another device", 422, version="")
    assert texts(web.ann, "a") == ["x"]


def test_a_power_whose_name_holds_a_joiner_can_have_a_draft(web):
    save(web.start().ann, "orders: Mehr\u200cabad: 1001-Q1", "pass")
    assert texts(web.ann, "orders: Mehr\u200cabad: 1001-Q1") == ["pass"]


def test_a_draft_from_before_a_rewind_is_offered_and_never_fills_a_namesakes_editor(web):
    web.start()
    web.gm.run()
    page = "/games/g/powers/Cygnus/orders"
    web.gm.post(f"{G}/powers", text=AURELIA.replace("Aurelia", "Cygnus"))
    save(web.gm, subject_of(web.gm, page), "the old plot")
    web.gm.run()
    save(web.ann, subject_of(web.ann), "a plan for the third quarter")
    web.gm.post(f"{G}/rewind", to="1001-Q1", reason="a slip", **web.gm.place())
    web.gm.post(f"{G}/powers", text=BOREALIS.replace("Borealis", "Cygnus"))

    assert "the old plot" not in in_editor(web.gm, page)
    assert re.search("the old plot.*another power called Cygnus, 1001-Q2", web.gm.page(page))
    assert re.search("third quarter.*A draft for 1001-Q3 was never sent", web.ann.page(ORDERS))


def test_rulings_written_before_others_were_carried_out_are_handed_back(web):
    gm = web.start().gm
    seen = gm.get(f"{G}/rulings")["version"]
    gift = {"text": "give Aurelia 50 credits: a windfall", "version": seen, **gm.place()}
    gm.post(f"{G}/rulings", **gift)
    refused = gm.post(f"{G}/rulings", 409, **gift)
    assert (refused["text"], refused["rulings"]) == (gift["text"], [gift["text"]])
    assert gm.get(f"{G}/powers/Aurelia")["stock"]["credits"] == 500 + 50


def test_a_setting_is_not_changed_from_an_old_page(web):
    gm = web.start().gm
    key, value = next((k, v) for k, v in gm.get(f"{G}/rules")["settings"].items() if type(v) is int)
    change = {
        "key": key,
        "reason": "why not",
        "version": gm.get(f"{G}/rulings")["rules_version"],
        **gm.place(),
    }
    gm.post(f"{G}/settings", value=str(value + 1), **change)
    (problem,) = gm.post(f"{G}/settings", 409, value=str(value + 2), **change)["problems"]
    assert problem["message"].endswith(f"{key} is now {value + 1}")
    assert gm.get(f"{G}/rules")["settings"][key] == value + 1


def test_a_draft_that_the_first_release_stored_is_in_the_editor(tmp_path):
    release = RELEASES[0]
    path, text = unpacked(release / "store.db.xz", tmp_path), 'action: say "né"\n'
    turn = as_kept(release)["games"]["demo"][""]["turn"]
    with closing(sqlite3.connect(path)) as connection, connection:
        row = f"orders: Lantern League: {turn}", text.encode()
        connection.execute("INSERT INTO drafts VALUES (1, 1, ?, ?)", row)
    with Store.open(str(path)) as store:
        player = Caller(Web(store).client, as_kept(release)["key"])
        assert in_editor(player, "/games/demo/powers/Lantern League/orders") == text
