"""A rulebook's forms, in a real browser."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.homebrew.support import HEAD, YEAR
from tests.server.browsing import press, text_of
from turnwright.commands.inputs import Source
from turnwright.commands.rules.editions import edition


@pytest.fixture
def page(served, browse):
    page = browse(served["link"], phone=True)
    page.goto(served["url"] + "/workshop?rules=homebrew")
    expect(page.get_by_label("Title")).to_be_visible()
    return page


def file(page):
    return page.locator("textarea[name=rulebook]")


def paste(page, text):
    press(page, "File")
    file(page).fill(text)
    press(page, "Game")


def rules_in(text):
    return edition(Source("", text)).in_memory(()).context.rules


def test_a_rulebook_loses_nothing_by_passing_through_the_forms(page):
    assert rules_in(text_of(file(page))) == rules_in(edition("homebrew").text)

    rest = """
        notes.Indented = "  a\\n  b\\n"
        [Books]
        open = true
        [transfers]
        sendable = []
        [figures.gold]
        start = "7"
        max = 0.000001
        [items."A, B"]
        [items.C]
        kept = false
        requires = ["A, B"]
        cost = { gold = 0.5, food = "2 + people" }
    """
    paste(page, HEAD + rest)
    page.get_by_label("Title").fill("Mine")
    assert rules_in(text_of(file(page))) == rules_in(HEAD + 'title = "Mine"' + rest)

    for words in ('say "hi"', "a\\", 'one\n"""\n\\n two"', "x = 1 # [y]\n\t'z'", "\x7f", "12"):
        page.get_by_label("Introduction").fill(words)
        assert tomllib.loads(text_of(file(page)))["about"] == words


def test_a_fault_is_put_at_its_field_and_the_draft_is_kept(page):
    press(page, "Items")
    press(page, "Add an item")
    page.keyboard.type("Canal")
    canal = page.locator("details", has=page.locator("summary", has_text="Canal"))
    canal.get_by_label("Turns to build").fill("mils + 1")
    expect(canal.locator(".fault")).to_have_text("There is no figure 'mils'; did you mean 'mills'?")
    expect(page.get_by_role("button", name="Start the game")).to_be_disabled()

    page.reload()
    page.get_by_role("status").get_by_role("button", name="items › Canal › turns").click()
    expect(canal.get_by_label("Turns to build")).to_be_focused()
    page.keyboard.press("Control+A")
    page.keyboard.type("mills + 1")
    press(page, "Players' manual")
    expect(page.locator("#shown")).to_contain_text("(mills + 1) seasons")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    press(page, "Formulas")
    turn = page.get_by_role("group", name="Each turn")
    turn.get_by_label("Each turn: steel").fill("")
    expect(turn.locator(".pair").nth(2).locator(".fault")).to_have_text("The formula is empty")
    turn.get_by_label("Figure", exact=True).nth(2).fill("gold")
    expect(turn.locator(".pair").nth(2).locator(".fault")).to_have_text("The key 'gold' is given twice")


def test_the_order_of_formulas_can_be_changed(page):
    press(page, "Formulas")
    page.get_by_role("group", name="Each turn").get_by_role("button", name="Move up").first.click()
    assert list(tomllib.loads(text_of(file(page)))["each_turn"])[:2] == ["grain", "gold"]


def test_a_file_is_sent_as_it_is_and_one_that_cannot_be_read_stays_in_sight(page, tw):
    paste(page, HEAD + 'title = "Élan')
    expect(page.get_by_role("status").first).to_contain_text("a quotation mark is never closed")
    expect(file(page)).to_be_visible()

    text = HEAD + 'title = "Élan"  # for now\n' + YEAR
    page.get_by_label("Or open a file").set_input_files(
        {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    )
    expect(page.get_by_label("Title")).to_have_value("Élan")
    page.get_by_label("Name of the game").fill("g")
    press(page, "Start the game")
    page.wait_for_url("**/games/g/**")
    assert "# for now" in tw("export g -").text


def test_what_is_typed_is_read_or_refused_and_never_dropped(page):
    page.get_by_label("First year", exact=True).fill("1921-22")
    expect(page.locator(".entry", has=page.get_by_label("First year", exact=True))).to_contain_text(
        "whole number"
    )
    page.get_by_label("Turns of the year").fill('"Big" Day, "Eve, Late", Dawn')
    assert tomllib.loads(text_of(file(page)))["calendar"] == ['"Big" Day', "Eve, Late", "Dawn"]


def test_a_figure_is_renamed_a_broken_preview_is_shown_and_a_cut_is_got_over(page):
    verdict, outlook = page.locator("#verdict"), page.locator("#outlook")
    paste(page, HEAD + YEAR)
    press(page, "Figures")
    page.get_by_label("Its name now").fill("gold")
    page.get_by_label("Its new name").fill("crowns")
    press(page, "Rename it everywhere")
    expect(page.get_by_label("Stocks")).to_have_value("crowns, food")
    expect(verdict).to_contain_text("Crowns")

    paste(page, HEAD + YEAR.replace("people * 2", "2 / people"))
    expect(verdict).to_contain_text("The preview is broken")
    expect(outlook.locator(".tile")).to_have_count(0)

    page.route("**/api/workshop/check?*", lambda route: route.abort())
    paste(page, HEAD + YEAR)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.get_by_role("button", name="Start the game")).to_be_enabled()
    page.unroute("**/api/workshop/check?*")
    page.locator(".retry button").dispatch_event("click")  # it is hidden if the page has tried by itself
    expect(verdict).to_contain_text("In ten turns")
    expect(page.get_by_role("alert")).to_have_count(0)

    press(page, "Play whole games")
    page.wait_for_url("**/playtest?draft=1")
