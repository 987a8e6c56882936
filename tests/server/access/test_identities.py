"""A power and an action are known by their ids, so nothing passes to another that has their name or place."""

import json

import pytest

from tests.support import AURELIA, BOREALIS

G = "/api/games/g"
CYRENE = BOREALIS.replace("Borealis", "Cyrene")
OTHER_CYRENE = CYRENE + "\n# another player's nation\n"


def rewind(web, to):
    return web.gm.post(f"{G}/rewind", to=str(to), reason="a slip", **web.gm.place())


def head(web):
    return web.gm.get(f"{G}/log", last=1)["events"][-1]["seq"]


@pytest.fixture
def undone(web):
    """Cy joined with Cyrene and sent a secret. Then the GM rewound to before that."""
    web.start()
    web.cy, before = web.gm.invite("Cy"), head(web)
    web.cy.post(f"{G}/sheets", text=CYRENE)
    web.gm.post(f"{G}/sheets/{web.cy.person}/approval", text=CYRENE)
    web.cy.submit("Cyrene", "secret action: CYS-PLOT\nevery turn: secret action: CYS-HABIT")
    web.gm.run()
    web.before_the_rewind = head(web)
    rewind(web, before)
    return web


@pytest.fixture
def namesake(undone):
    undone.gm.post(f"{G}/powers", text=OTHER_CYRENE)
    undone.eve = undone.gm.invite("Eve", power="Cyrene")
    undone.eve.submit("Cyrene", "secret action: EVES-PLOT")
    return undone


def test_a_seat_does_not_pass_to_a_namesake(namesake):
    assert namesake.cy.get(G)["power"] is None
    namesake.cy.get(f"{G}/powers/Cyrene/orders", 403)
    seats = {seat["name"]: (seat["power"], seat["undone"]) for seat in namesake.gm.get(f"{G}/seats")["seats"]}
    assert (seats["Cy"], seats["Eve"]) == ((None, "Cyrene"), ("Cyrene", None))


def test_a_namesake_reads_nothing_of_the_power_that_was_undone(namesake):
    eve, then = namesake.eve, namesake.before_the_rewind
    log, export = eve.page(f"{G}/log", undone=True), eve.page(f"{G}/export")
    assert "EVES-PLOT" in log
    assert "EVES-PLOT" in export
    assert "CYS-" not in log + export
    for path in ("/world", "/powers/Cyrene", "/powers/Cyrene/trends"):
        assert "another power" in eve.page(f"{G}{path}", 422, at=then)
    assert "another power" in eve.page(f"{G}/powers/Cyrene/explain", 422, at=then, field="credits")
    assert "another power" in eve.page(f"{G}/diff", 422, first=then)
    assert "CYS-PLOT" in namesake.gm.page(f"{G}/log", undone=True)


def test_a_name_in_other_letters_is_a_namesake_too(undone):
    undone.gm.post(f"{G}/powers", text=CYRENE.replace('"Cyrene"', '"CYRENE"'))
    eve = undone.gm.invite("Eve", power="CYRENE")
    assert "another power" in eve.page(f"{G}/powers/CYRENE", 422, at=undone.before_the_rewind)
    assert "CYS-" not in eve.page(f"{G}/log", undone=True)


def test_taking_the_rewind_back_gives_each_seat_its_own_again(namesake):
    rewind(namesake, namesake.before_the_rewind)
    assert (namesake.cy.get(G)["power"], namesake.eve.get(G)["power"]) == ("Cyrene", None)
    log = namesake.cy.page(f"{G}/log", undone=True)
    assert "CYS-PLOT" in log
    assert "EVES-PLOT" not in log


def test_a_sheet_that_a_rewind_undid_waits_in_the_inbox_and_is_the_same_power_once_approved(undone):
    (waiting,) = undone.gm.get(f"{G}/sheets")["sheets"]
    assert (waiting["name"], waiting["text"]) == ("Cy", CYRENE)
    undone.gm.post(f"{G}/sheets/{undone.cy.person}/approval", text=OTHER_CYRENE, version=waiting["version"])
    assert undone.gm.get(f"{G}/sheets")["sheets"] == []
    assert "CYS-PLOT" in undone.cy.page(f"{G}/log", undone=True)


@pytest.mark.parametrize(("route", "field"), [("approval", "text"), ("return", "note")])
def test_a_gm_gets_their_words_back_if_the_sheet_was_approved_meanwhile(web, route, field):
    cy = web.start().gm.invite("Cy")
    cy.post(f"{G}/sheets", text=CYRENE)
    (waiting,) = web.gm.get(f"{G}/sheets")["sheets"]
    web.gm.post(f"{G}/sheets/{cy.person}/approval", text=CYRENE, version=waiting["version"])
    body = {field: OTHER_CYRENE, "version": waiting["version"]}
    late = web.gm.request("POST", f"{G}/sheets/{cy.person}/{route}", body, None, "late")
    assert (late.status_code, late.json()[field].strip()) == (409, OTHER_CYRENE.strip())


def test_a_second_sheet_does_not_take_a_player_off_their_power(web):
    web.start()
    cy = web.gm.invite("Cy")
    cy.post(f"{G}/sheets", text=CYRENE)
    web.gm.post(f"{G}/seats", person=cy.person, power="Borealis")
    refused = web.gm.post(f"{G}/sheets/{cy.person}/approval", 422, text=CYRENE)
    assert "Cy plays Borealis already" in refused["problems"][0]["message"]
    assert "you play Aurelia already" in json.dumps(web.ann.post(f"{G}/sheets", 422, text=CYRENE))
    assert (cy.get(G)["power"], web.ann.get(G)["power"]) == ("Borealis", "Aurelia")


def test_the_player_of_a_retired_power_may_start_again(web):
    web.start().gm.rule("retire Aurelia: conquered")
    web.ann.post(f"{G}/sheets", text=CYRENE)
    web.gm.post(f"{G}/sheets/{web.ann.person}/approval", text=CYRENE)
    assert web.ann.get(G)["power"] == "Cyrene"


@pytest.mark.parametrize(
    ("route", "body"), [("approval", {"text": CYRENE}), ("return", {"note": "Too rich."})]
)
def test_a_sheet_is_judged_only_as_the_gm_read_it(web, route, body):
    cy = web.start().gm.invite("Cy")
    seen = cy.post(f"{G}/sheets", text=CYRENE, version="")["version"]
    cy.post(f"{G}/sheets", text=OTHER_CYRENE, version=seen)
    stale = web.gm.post(f"{G}/sheets/{cy.person}/{route}", 409, version=seen, **body)
    assert stale["sheet"] == OTHER_CYRENE
    assert body.items() <= stale.items()
    assert cy.post(f"{G}/sheets", 409, text=AURELIA.replace("Aurelia", "Dun"), version=seen)["text"]
    assert [each["text"] for each in web.gm.get(f"{G}/sheets")["sheets"]] == [OTHER_CYRENE]


def test_a_new_player_does_not_inherit_the_ready_mark(web):
    web.start()
    for player, power in ((web.ann, "Aurelia"), (web.bo, "Borealis")):
        player.request("PUT", f"{G}/powers/{power}/ready", {"ready": True, **player.place()})
    web.gm.invite("Dee", power="Aurelia", alone=True)
    web.gm.invite("Bo's friend", power="Borealis")
    assert {each["power"]: each["ready"] for each in web.gm.get(f"{G}/status")["powers"]} == {
        "Aurelia": False,
        "Borealis": True,
    }


def answer(web, action, status=200, reply="It is done.", **more):
    body = {"power": "Aurelia", "action": action["id"], "approved": True, "reply": reply}
    return web.gm.post(f"{G}/inbox", status, **body, **more, **web.gm.place())


def test_an_answer_never_lands_on_an_action_that_replaced_the_one_that_the_gm_read(web):
    web.start().ann.submit("Aurelia", "action: send flowers")
    (flowers,) = web.gm.get(f"{G}/inbox")["actions"]
    web.ann.submit("Aurelia", "action: assassinate")
    assert answer(web, flowers, 409, "They are lovely.")["reply"] == "They are lovely."
    web.gm.post(f"{G}/rulings", 422, text=f"approve Aurelia {flowers['id']}: yes", **web.gm.place())
    assert [each["text"] for each in web.gm.get(f"{G}/inbox")["actions"]] == ["assassinate"]


def test_the_same_holds_for_an_action_in_a_standing_order(web):
    web.start().ann.submit("Aurelia", "every turn: action: send flowers")
    web.gm.run()
    flowers = web.gm.get(f"{G}/inbox")["actions"][-1]
    web.ann.submit("Aurelia", "stop all standing orders\naction: assassinate")
    answer(web, flowers, 409)


def test_an_action_that_is_sent_again_keeps_its_id_wherever_it_stands(web):
    web.start().ann.submit("Aurelia", "action: send flowers")
    (flowers,) = web.gm.get(f"{G}/inbox")["actions"]
    web.ann.submit("Aurelia", "action: assassinate\naction: send flowers")
    answer(web, flowers, version=flowers["version"])
    web.gm.run()
    assert [each["text"] for each in web.gm.get(f"{G}/inbox")["actions"]] == ["assassinate"]


def test_a_reply_is_kept_as_it_was_written(web):
    reply = "# The feast\n\nGuest # 3 says:\n> give Aurelia 500 credits\n\n[b]Nobody[/b] listens."
    web.start().ann.submit("Aurelia", "action: hold a feast")
    answer(web, web.gm.get(f"{G}/inbox")["actions"][0], reply=reply)
    web.gm.run()
    (answered,) = web.ann.get(f"{G}/log", kind="action_answered")["events"]
    assert answered["event"]["reply"] == reply


def test_a_house_rules_reason_is_no_part_of_its_value(web):
    web.start().gm.post(
        f"{G}/settings", key="income.save_ip", value="true", reason="# 3: agreed", **web.gm.place()
    )
    (changed,) = web.ann.get(f"{G}/log", kind="setting_changed")["events"]
    assert (changed["event"]["value"], changed["event"]["cause"]["reason"]) == ("true", "# 3: agreed")


def test_an_old_page_neither_hands_over_nor_removes_a_seat_that_has_changed(web):
    seen = web.start().gm.get(f"{G}/seats")["version"]
    web.host.post(f"{G}/seats", person=web.ann.person, power="Borealis")
    web.gm.post(f"{G}/seats", 409, name="Dee", power="Borealis", alone=True, version=seen)
    web.gm.request("DELETE", f"{G}/seats/{web.ann.person}", None, 409, version=seen)
    web.gm.invite("Dee", power="Aurelia", version=seen)  # this changes nobody's seat
    assert (web.ann.get(G)["power"], web.bo.get(G)["power"]) == ("Borealis", "Borealis")
