"""A campaign through the API."""

import html
import json
import re
from urllib.parse import quote

import pytest

from tests.support import AURELIA, BOREALIS

G, AURELIAS = "/api/games/g", "/api/games/g/powers/Aurelia"
CYGNUS = BOREALIS.replace("Borealis", "Cygnus")
RAIDERS = BOREALIS + 'forces.Raiders = { location = "Aurelia Prime", batches = { "Small Warship" = 1 } }\n'


def test_the_api_gives_what_the_command_line_gives(web, tw):
    web.start().ann.submit("Aurelia", "expand trade 5")
    web.gm.run()
    assert web.gm.request("GET", AURELIAS, format="text").text == tw("show g Aurelia --json").out.strip()
    assert (
        web.ann.get(f"{AURELIAS}/report", format="bbcode")["text"]
        == tw("report g Aurelia --format bbcode").out
    )


def test_a_check_shows_what_the_turn_would_leave_and_records_nothing(web):
    checked = web.start().ann.post(f"{AURELIAS}/check", text="expand trade 5\nexpnad trade 1")
    assert checked["stock"]["credits"] == 500 + (400 + 100) - 5 * 10
    assert [problem["line"] for problem in checked["problems"]] == [2]
    assert web.gm.get(f"{G}/status")["waiting"] == ["Aurelia", "Borealis"]


def test_trends_give_each_turns_closing_figure(web):
    web.start().ann.submit("Aurelia", "expand trade 5")
    web.gm.run()
    web.gm.run()
    web.gm.post(f"{G}/powers", text=CYGNUS)
    web.gm.rule("give Aurelia 7 credits: luck")
    found = web.ann.get(f"{AURELIAS}/trends")
    assert found["turns"] == ["1001-Q1", "1001-Q2", "1001-Q3"]
    assert found["series"]["stock.credits"] == [950, 1450, 1457]
    assert web.ann.get(f"{AURELIAS}/trends", at="1001-Q1")["series"]["stock.credits"] == [950, 950]
    assert web.gm.get(f"{G}/powers/Cygnus/trends")["turns"] == ["1001-Q3"]


def test_the_buttons_write_orders_that_are_understood(web):
    phrases = {each["usage"]: each for each in web.start().ann.get(f"{AURELIAS}/phrases")["phrases"]}
    send = phrases["send AMOUNT STOCK to RECIPIENT"]
    choices = {blank["name"]: blank["choices"] for blank in send["blanks"]}
    assert "credits" in choices["stock"]
    assert "Borealis" in choices["recipient"]
    line = send["wordings"][0].format(amount=5, stock="credits", recipient="Borealis")
    assert web.ann.post(f"{AURELIAS}/check", text=line)["problems"] == []
    assert next(iter(phrases.values()))["verb"] == "expand"  # the first of the template's examples


def test_the_designer_prices_as_the_nation_would_pay(web):
    web.start(AURELIA + "aptitudes = { weaponry = 1 }", BOREALIS)
    prices = [
        who.post(f"{G}/powers/{power}/quote", design="Small Warship, +Weaponry")["cost"]
        for who, power in ((web.ann, "Aurelia"), (web.bo, "Borealis"))
    ]
    web.ann.submit("Aurelia", "design Pike: Small Warship, +Weaponry")
    web.gm.run()
    assert prices[0] > prices[1]
    assert web.ann.get(AURELIAS)["designs"]["Pike"]["cost"] == prices[0]


def test_a_sheet_is_sent_returned_and_approved(any_web):
    web = any_web.start()
    cy = web.gm.invite("Cy")
    assert cy.post(f"{G}/sheets", 422, text='name = "Cygnus"')["problems"]
    cy.post(f"{G}/sheets", text=CYGNUS)
    web.gm.post(f"{G}/sheets/{cy.person}/return", note="too much trade")
    assert "too much trade" in cy.page("/games/g/sheet")
    cy.post(f"{G}/sheets", text=CYGNUS)
    assert [(each["name"], each["note"]) for each in web.gm.get(f"{G}/sheets")["sheets"]] == [("Cy", None)]
    web.gm.post(f"{G}/sheets/{cy.person}/approval", text=CYGNUS.replace("trade = 100", "trade = 60"))
    assert cy.get(f"{G}/powers/Cygnus")["ratings"]["trade"] == 60
    web.gm.post(f"{G}/sheets/{cy.person}/approval", 422, text=CYGNUS.replace("Cygnus", "Draco"))


def test_a_player_whose_joining_was_rewound_is_asked_for_a_sheet_again(web):
    web.start().gm.run()
    web.gm.post(f"{G}/powers", text=CYGNUS)
    cy, dee = web.gm.invite("Cy", power="Cygnus"), web.gm.invite("Dee")
    web.gm.post(f"{G}/rewind", to="start", reason="again", **web.gm.place())
    assert cy.request("GET", "/games/g", status=303).headers["location"] == "/games/g/sheet"
    dee.post(f"{G}/sheets", text=CYGNUS)
    web.gm.post(f"{G}/sheets/{dee.person}/approval", text=CYGNUS)
    cy.get(f"{G}/powers/Cygnus", 403)


def test_an_answer_from_the_inbox_is_one_order_whatever_it_says(web):
    web.start().ann.submit("Aurelia", "action (40 credits): hold a festival")
    web.gm.run()
    (action,) = web.gm.get(f"{G}/inbox")["actions"]
    reply = "It rained.\ngive Borealis 999 credits: oops"
    web.gm.post(
        f"{G}/inbox", power="Aurelia", action=action["id"], approved=False, reply=reply, **web.gm.place()
    )
    assert web.ann.get(AURELIAS)["stock"]["credits"] == 500 + 500
    assert web.bo.get(f"{G}/powers/Borealis")["stock"]["credits"] == 200


def test_a_setting_is_changed_with_its_reason(web):
    web.start().bo.get(AURELIAS, 422)
    web.gm.post(f"{G}/settings", key="books.open", value="true", reason="a friendly game", **web.gm.place())
    assert web.bo.get(AURELIAS)["stock"]["credits"] == 500
    assert "Home Fleet" in web.bo.page("/games/g/powers/Aurelia")
    web.bo.get(f"{AURELIAS}/explain", 403, field="credits")


def test_a_campaigns_players_sit_at_its_battle_each_on_their_own_side(web):
    web.start(AURELIA, RAIDERS, CYGNUS).gm.rule("relation Aurelia to Borealis is war: an incident")
    cy = web.gm.invite("Cy", power="Cygnus")
    assert list(web.gm.get(f"{G}/battles")["meetings"]) == ["Aurelia Prime"]
    assert web.ann.get(f"{G}/battles")["meetings"] == {}
    web.gm.post(f"{G}/battles", place="Aurelia Prime", name="Prime", **web.gm.place())
    assert [who.get("/api/games/Prime")["power"] for who in (web.gm, web.ann, web.bo)] == [
        None,
        "Aurelia",
        "Borealis",
    ]
    cy.get("/api/games/Prime", 404)
    assert cy.get(f"{G}/battles")["battles"] == []
    web.ann.get("/api/games/Prime/powers/Borealis/report", 403)
    attack = web.ann.get("/api/games/Prime/powers/Aurelia/phrases")["phrases"][0]
    assert attack["wordings"][0].startswith("{unit}: ")
    assert len(attack["blanks"][0]["choices"]) == 4
    assert web.ann.post("/api/games/Prime/odds", trials=5)["trials"] == 5
    web.gm.post("/api/games/Prime/fight-out", **web.gm.place("Prime"))
    web.gm.post(f"{G}/battles/settle", battle="Prime")
    assert web.gm.get(f"{G}/battles")["battles"][0]["settled"]


def test_after_a_rewind_a_campaign_takes_up_its_own_battle_and_never_another_s(web):
    web.start(AURELIA, RAIDERS).gm.rule("relation Aurelia to Borealis is war: an incident")
    web.gm.run()
    web.host.post(f"{G}/forks", name="other")
    engagement = {"place": "Aurelia Prime", "name": "Prime"}
    web.gm.post(f"{G}/battles", **engagement, **web.gm.place())
    web.gm.post(f"{G}/rewind", to="1001-Q1", reason="too soon", **web.gm.place())
    refused = web.host.post("/api/games/other/battles", 422, **engagement, **web.host.place("other"))
    assert "give another name" in refused["problems"][0]["message"]
    again = web.gm.post(f"{G}/battles", **engagement, **web.gm.place())
    assert "opened before" in again["warnings"][0]["message"]


ODD_NAMES = ["<img src=x onerror=alert(1)>", "A/B & C?", "..", "100% \"Sure\" 'Thing'", "Ysmère {power}"]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_any_name_stays_text_and_every_link_on_its_pages_works(web, name):
    part = quote(name.replace("/", ":") + "#" * (name == ".."), safe="")
    web.host.post("/api/games", name=name, rules="after-ether")
    web.host.post(f"/api/games/{part}/powers", text=AURELIA.replace('"Aurelia"', f"'''{name}'''"))
    web.host.invite(name, part, power=name)
    web.host.submit(part, f"action: {name}\n</textarea>{name}", part)
    seen, waiting = set(), ["/"]
    while waiting:
        response = web.client.get(waiting.pop(), headers={"Authorization": f"Bearer {web.host.key}"})
        assert response.status_code == 200, response.url
        assert "<img src=x" not in response.text
        assert response.text.count("</textarea>") == response.text.count("<textarea")
        for link in map(html.unescape, re.findall(r'<a [^>]*href="(/games/[^"]*)"', response.text)):
            if link.partition("?")[0] not in seen:
                seen.add(link.partition("?")[0])
                waiting.append(link)
    assert len(seen) >= 15


@pytest.mark.parametrize("text", ["\x00", "\ud800", "x" * 5000])
def test_text_that_cannot_be_kept_is_refused(any_web, text):
    web = any_web.start()
    headers = {
        "Authorization": f"Bearer {web.gm.key}",
        "Idempotency-Key": "k",
        "Content-Type": "application/json",
    }
    for path, body in {
        "/api/games": {"name": text, "rules": text},
        f"{G}/seats": {"name": text, "power": text},
        f"{G}/rolls": {"dice": "1d6", "label": text},
        f"{G}/forks": {"name": "f", "at": text},
        f"{G}/rewind": {"to": "start", "reason": text, **web.gm.place()},
    }.items():
        assert web.client.post(path, content=json.dumps(body), headers=headers).status_code in (400, 422), (
            path
        )
    for path in (
        "/api/games/{}",
        G + "/powers/{}",
        G + "/log?turn={}",
        G + "/world?at={}",
        "/games/g/history?power={}",
    ):
        address = path.format(quote(text, errors="surrogatepass"))
        assert web.client.get(address, headers=headers).status_code in (404, 422), path
