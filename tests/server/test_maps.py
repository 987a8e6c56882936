"""The pages of maps, in Chromium. The map is four squares in a row: Ash, Birch, Cedar and Dale."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.maps.samples import NAMES, RULES, geojson, painting
from tests.server.browsing import editor, link_of, press, tab, told
from turnwright.maps.colours import PALETTE

WEST = 'name = "West"\nhome = "Ash"\nforces.Vanguard.batches = { Army = 1 }\n'
EAST = 'name = "East"\n'


@pytest.fixture
def game(tw):
    """The game `g`, of West and East, with no map yet."""
    tw("new g --rules -", RULES + "land.claim = { gold = 0 }\n")
    tw("join g -", WEST)
    tw("join g -", EAST)
    return tw


@pytest.fixture
def mapped(game):
    """West holds Ash, and East holds Dale."""
    game("map import g - --adopt", geojson(Ash="West", Dale="East"))
    return game


def place(page, name):
    return page.locator(f'.place[data-place="{name}"]')


def tap(page, name, touch=False):
    """Near the foot of the place, clear of the forces that stand in its middle."""
    box = place(page, name).bounding_box()
    act = place(page, name).tap if touch else place(page, name).click
    act(position={"x": box["width"] / 2, "y": box["height"] * 0.9})


def places(tw):
    return tw.json("map show g")["places"]


def open_map(browse, served):
    gm = browse(served["link"])
    gm.goto(f"{served['url']}/games/g/map")
    return gm


def choose_painting(gm):
    gm.locator("#map-file").set_input_files(
        {"name": "realm.png", "mimeType": "image/png", "buffer": painting()}
    )
    expect(gm.locator("#summary")).to_contain_text("Land: 4. Sea: 0. Borders: 3.")
    shapes = [
        (each.bounding_box()["x"], each.get_attribute("data-place")) for each in gm.locator(".place").all()
    ]
    return [name for _, name in sorted(shapes)]


def name_places(gm, names):
    for found, name in names:
        tap(gm, found)
        gm.keyboard.type(name)


def test_a_painted_map_is_redrawn_after_a_conquest_ordered_on_a_phone(game, served, browse):
    gm = open_map(browse, served)
    names = list(zip(choose_painting(gm), NAMES, strict=True))
    name_places(gm, names[:2])
    gm.reload()  # halfway through
    expect(gm.locator("#waiting")).to_contain_text("realm.png")
    choose_painting(gm)
    name_places(gm, names[2:])
    press(gm, "Use this map")
    told(gm).to_contain_text("This is now the map of g")
    for owner, held in (("West", ["Ash"]), ("East", ["Birch", "Dale"])):
        gm.get_by_label("Paint owners").select_option(owner)
        for name in held:
            tap(gm, name)
    press(gm, "Save owners")
    expect(place(gm, "Birch")).to_have_attribute("data-owner", "East")

    phone = browse(link_of(game, served, "Wen", "West"), phone=True, has_touch=True)
    tab(phone, "World")
    editor(phone).fill("declare war on East\n")
    expect(place(phone, "Ash")).to_be_attached()
    press(phone, "Show the whole map")
    for name, arrival in (("Cedar", "by way of Birch"), ("Birch", "reaches Birch in")):
        phone.locator('.force[data-force="Vanguard"]').tap()
        tap(phone, name, touch=True)
        expect(phone.locator("#said")).to_contain_text(arrival)
    expect(editor(phone)).to_have_value("declare war on East\nmove Vanguard to Birch\n")
    expect(phone.locator(".arrivals text")).to_have_text(game.json("show g")["turn"])
    press(phone, "Send orders")
    told(phone).to_contain_text("Recorded")

    game("run g --turns 2")  # a turn to march, and a turn of siege
    phone.reload()
    expect(place(phone, "Birch")).to_have_attribute("data-owner", "West")
    expect(place(phone, "Birch")).to_have_class(re.compile("changed"))
    phone.get_by_label("Find a place").fill("birch")
    phone.keyboard.press("Enter")
    phone.get_by_role("link", name="Why?").click()
    expect(phone.locator("#why")).to_contain_text("West took Birch from East")
    press(phone, "Close")
    phone.get_by_label("History").fill("1")  # after the first turn
    expect(place(phone, "Birch")).to_have_attribute("data-owner", "East")

    gm.goto(f"{served['url']}/games/g/bulletin")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="PNG").click()
    assert Image.open(io.BytesIO(download.value.path().read_bytes())).format == "PNG"


def test_a_gm_changes_the_map_and_loses_nothing_typed(mapped, served, browse):
    gm = open_map(browse, served)
    form, said = gm.locator("#place"), expect(gm.locator("#said"))
    tap(gm, "Birch")
    form.get_by_label("Name", exact=True).fill("Cedar")
    form.get_by_label("Terrain").fill("hills")
    form.get_by_label("A new figure").fill("people")
    form.get_by_label("Its value").fill("7")
    press(gm, "Save")
    said.to_contain_text("already a place")
    gm.reload()
    tap(gm, "Birch")
    form.get_by_label("Name", exact=True).fill("<b>Elm")
    press(gm, "Save")
    expect(form.locator("h2")).to_have_text("<b>Elm")
    press(gm, "Remove the border with Ash")
    said.to_contain_text("no longer joined")
    press(gm, "Add a strait")
    tap(gm, "Dale")
    said.to_contain_text("A strait now joins")
    tap(gm, "Cedar")
    press(gm, "Merge into…")
    tap(gm, "Ash")
    said.to_contain_text("Cedar becomes part of Ash")
    elm = places(mapped)["<b>Elm"]
    assert (elm["terrain"], elm["figures"], elm["straits"]) == ("hills", {"people": 7}, ["Dale"])
    assert sorted(places(mapped)) == ["<b>Elm", "Ash", "Dale"]


def test_a_player_steers_the_map_and_claims_what_the_rules_allow(mapped, served, browse):
    page = browse(link_of(mapped, served, "Eve", "East"), has_touch=True)
    tab(page, "World")
    expect(place(page, "Dale")).to_be_attached()
    expect(page.locator(".force")).to_have_count(0)  # West's army is three borders away
    expect(page.locator("#legend li:has(.symbol)")).to_have_text(["Capital"])

    def width():
        page.evaluate("new Promise(requestAnimationFrame)")
        return place(page, "Birch").bounding_box()["width"]

    surface = page.locator(".surface")
    surface.press("0")
    whole, box = width(), surface.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    fingers = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", [-40, 40]), ("touchMove", [-80, 80]), ("touchEnd", [])):
        points = [{"x": x + each, "y": y} for each in reach]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert width() == pytest.approx(2 * whole, rel=0.01)

    surface.press("ArrowLeft")
    width()
    surface.press("Enter")
    before = editor(page).input_value()
    press(page, "Claim Birch")
    expect(page.locator("#said")).to_contain_text("does not border")
    expect(editor(page)).to_have_value(before)
    press(page, "Cedar")
    press(page, "Claim Cedar")
    expect(page.locator(".claims path")).to_have_count(1)
    page.get_by_text("Your colour").click()
    press(page, "navy")
    expect(page.locator("#colours .said")).to_contain_text("colour navy")
    press(page, "Send orders")
    told(page).to_contain_text("Recorded")
    mapped.json("run g")
    assert places(mapped)["Cedar"]["owner"] == "East"
    assert mapped.json("map show g")["colours"]["East"] == PALETTE["navy"]


def test_paint_that_was_laid_on_before_a_power_was_renamed_goes_to_that_power(web):
    web.host.post("/api/games", name="g", rules="homebrew")
    web.host.post("/api/games/g/powers", text='name = "Vale"')
    web.host.post("/api/games/g/map/generate", seed="paint", places=12, **web.host.place())
    found = web.host.get("/api/games/g/map/places")["places"]
    free = next(name for name, each in found.items() if not (each["sea"] or each["owner"]))
    web.host.rule("rename Vale to Dale: a new king")
    web.host.post("/api/games/g/map/edits", owners={free: "Vale"}, **web.host.place())
    assert web.host.get("/api/games/g/map/places")["places"][free]["owner"] == "Dale"
