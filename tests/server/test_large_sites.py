"""Pages that show only a part, or keep what they worked out, still lead to everything and are never stale."""

import re
from html import unescape

import pytest

from turnwright.commands.actors import Actor
from turnwright.commands.desk import rulings
from turnwright.commands.games import setup, shelves
from turnwright.commands.history import explain
from turnwright.commands.inputs import Source
from turnwright.commands.play import forecasts, orders, turns
from turnwright.server.pages import people, powers

G = "/api/games/g"


def cards(page):
    return re.findall(r"<h2>(.*?)</h2>", page)


def link(page, label):
    return unescape(re.search(f'href="([^"]*)">{label}<', page)[1])


def test_every_game_is_on_some_page_and_can_be_found_by_name(web, monkeypatch):
    monkeypatch.setattr(shelves, "GAMES_A_PAGE", 2)
    for name in ("Ash & Oak", "Birch", "Ashen", "Cedar", "ash too", "Elm"):
        setup.new(Actor.owner(web.store), name, "after-ether", start="1")
    web.host.request("PUT", "/api/games/Elm/archived", {"archived": True})

    first = web.host.page("/")
    second = web.host.page("/" + link(first, "Older games"))
    third = web.host.page("/" + link(second, "Older games"))
    assert [cards(first), cards(second), cards(third)] == [
        ["ash too", "Cedar"],
        ["Ashen", "Birch"],
        ["Ash &amp; Oak"],
    ]
    assert "Older games" not in third
    assert cards(web.host.page("/", page=99)) == cards(third)
    assert cards(web.host.page("/archive")) == ["Elm"]
    assert cards(web.host.page("/" + link(web.host.page("/", find="ASH"), "Older games"))) == cards(third)
    assert "<script>" not in web.host.page("/", find='"><script>')
    assert cards(web.stranger.page("/", find="ash")) == []
    assert len(web.host.get("/api/games")["games"]) == 6


def test_a_players_own_games_come_before_newer_public_ones(web):
    web.start().host.post("/api/games", name="open", rules="after-ether")
    web.host.request("PUT", "/api/games/open/public", {"public": True})
    assert cards(web.ann.page("/")) == ["g", "open"]


def test_people_lists_the_newest_from_a_gms_other_games_and_everyone_on_request(any_web, monkeypatch):
    web = any_web
    monkeypatch.setattr(people, "_OTHERS_LISTED", 1)
    for game in ("g", "h", "not hers"):
        web.host.post("/api/games", name=game, rules="after-ether")
    gwen = web.host.invite("Gwen", role="gm")
    web.host.post("/api/games/h/seats", person=gwen.person, role="gm")
    for name, game in (("Old", "h"), ("Middling", "h"), ("New", "h"), ("Unknown", "not hers")):
        web.host.invite(name, game)

    page = gwen.page("/games/g/people")
    assert re.findall(r">(\w+) \(h\)<", page) == ["Middling", "New"]
    everyone = gwen.page(link(page, "List everyone"))
    assert re.findall(r">(\w+) \(h\)<", everyone) == ["Old", "Middling", "New"]
    assert "Unknown" not in page + everyone


@pytest.fixture
def aged(web):
    """Six turns have run. A roll and a long project of the first are the origins of later steps."""
    web.start().ann.submit("Aurelia", "every turn: expand logistics 1\nbuild 1 Medium Warship")
    roll = web.gm.post(f"{G}/rolls", dice="2d6", label="luck")["id"]
    turns.run(Actor.owner(web.store), "g", 5)
    web.gm.rule(f"give Aurelia 7 credits: see roll {roll}\nrename Aurelia to Aurum: a new age")
    web.gm.run()
    return web


def test_the_latest_turns_are_explained_just_as_in_the_whole_account(aged):
    origins = 0
    for actor in (Actor.owner(aged.store), Actor.owner(aged.store, "Aurum")):
        for field in ("credits", "logistics", "load", "forces", "projects"):
            whole = explain.explain(actor, "g", "Aurum", field).data
            latest = explain.explain(actor, "g", "Aurum", field, turns=3).data
            assert latest["steps"] == [step for step in whole["steps"] if step.turn >= "1001-Q4"]
            assert latest["value"] == whole["value"]
            origins += sum(origin.turn == "1001-Q1" for step in latest["steps"] for origin in step.origins)
    assert origins


def test_a_first_page_of_explain_leads_to_the_older_steps(aged, monkeypatch):
    monkeypatch.setattr(powers, "_TURNS_SHOWN", 2)
    page = aged.ann.page("/games/g/powers/Aurum/explain", field="economy")
    assert "It has not changed since 1002-Q1 opened." in page
    assert "the start of 1002-Q1" in page
    assert "1001-Q1" not in page
    assert "Opening figure" in aged.ann.page(link(page, "Show every step"))


def test_the_desk_follows_whatever_changes_what_a_post_would_do(web):
    web.start().ann.submit("Aurelia", "action (5000 credits): buy the moon")
    elsewhere = Actor.owner(web.store)

    def shown():
        page = web.gm.page("/games/g/desk")
        return "1 to be refused" in page, "buy the moon" in page

    assert shown() == (True, False)
    before = web.gm.get(f"{G}/powers/Aurelia")["event"]
    rulings.rule(elsewhere, "g", Source("rulings", "give Aurelia 5000 credits: a legacy"))
    assert shown() == (False, True)
    web.gm.post(f"{G}/rewind", to=str(before), reason="a slip", **web.gm.place())
    assert shown() == (True, False)
    orders.submit(elsewhere, "g", "Aurelia", Source("post", "action: buy the moon"))
    assert shown() == (False, True)


def test_only_the_post_that_changed_is_rehearsed_again_and_few_are_kept(web, monkeypatch):
    web.start().gm.page("/games/g/desk")
    web.ann.submit("Aurelia", "action: count the stars")
    rehearsed, rehearse = [], forecasts.rehearse
    monkeypatch.setattr(forecasts, "rehearse", lambda *given: rehearsed.append(given[0]) or rehearse(*given))
    web.gm.page("/games/g/desk")
    assert rehearsed == ["Aurelia"]

    web.ann.submit("Aurelia", "action: count them again")
    monkeypatch.setattr(forecasts._KEPT, "_most_bytes", 0)
    assert "count them again" in web.gm.page("/games/g/desk")
    assert "Borealis" in rehearsed


def test_a_standing_action_keeps_the_id_that_the_gm_saw_when_a_post_comes(web):
    web.start().ann.submit("Aurelia", "every turn: action: watch the skies")
    web.gm.run()

    def upcoming():
        return {each["text"]: each["id"] for each in web.gm.get(f"{G}/inbox")["actions"] if not each["paid"]}

    assert upcoming() == {"watch the skies": "1001-Q2/1"}
    web.ann.submit("Aurelia", "cancel all standing orders\naction: dig a well")
    assert upcoming() == {"dig a well": "1001-Q2/2"}


def test_an_actions_card_names_the_line_as_it_is_after_a_rewind(web):
    web.start().ann.submit("Aurelia", "action: dig a well")
    sent = web.gm.get(f"{G}/powers/Aurelia")["event"]
    web.gm.page("/games/g/desk")
    web.gm.rule("give Borealis 1 credits: a slip")
    web.gm.post(f"{G}/rewind", to=str(sent), reason="a slip", **web.gm.place())
    lines = re.findall(r'name="line" value="(\d+)"', web.gm.page("/games/g/desk"))
    assert set(lines) == {str(web.gm.place()["line"])}
