"""The sheet builder, in a real browser."""

import time
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.server.browsing import press, text_of, told
from tests.support import AURELIA

EXAMPLES = Path(__file__).parents[3] / "examples" / "lords-of-ether" / "1000-01"


@pytest.fixture
def builder(tw, served, browse):
    def open_builder(rules="lords-of-ether", **options):
        tw(f"new g --rules {rules}")
        page = browse(served["link"], **options)
        page.goto(f"{served['url'].rstrip('/')}/games/g/sheet")
        expect(page.locator("#builder")).to_be_visible()
        return page

    return open_builder


def part(page, title):
    return page.get_by_role("group", name=title, exact=True)


def field(scope, label):
    return scope.get_by_label(label, exact=True)


def paste(page, text):
    page.get_by_role("button", name="Text", exact=True).click()
    page.locator("textarea[name=text]").fill(text)
    page.get_by_role("button", name="Form", exact=True).click()


def written(page):
    return tomllib.loads(text_of(page.locator("textarea[name=text]")))


def test_a_nation_is_built_on_a_phone_with_its_points_always_in_sight(builder, tw):
    page = builder(phone=True)
    points = page.locator("#points")
    expect(points).to_contain_text("550 points left")

    field(page, "Name").fill('Veyra "the <b>Green</b>"')
    field(page, "Population").fill("60")
    field(part(page, "Production"), "Industry").fill("80")
    field(page, "Physics").fill("500")
    field(page, "Destruction").fill("300")
    page.get_by_role("button", name="Add a fusion").click()
    fusions = part(page, "Fusions")
    fusions.get_by_role("combobox", name="Technology").select_option("physics")
    fusions.get_by_role("combobox", name="Magic").select_option("destruction")
    field(fusions, "Level").first.fill("5")
    field(fusions, "Level").last.fill("3")
    expect(fusions).to_contain_text("at most 1 apart", use_inner_text=True)
    expect(page.locator("#mend")).to_have_text("1 to mend")
    expect(points).to_contain_text("270 points left")  # 60 + 80 + 40 + 20 + 80, though the fusion is faulty
    field(fusions, "Level").first.fill("4")

    page.get_by_text("Choose advantages").click()
    page.get_by_role("checkbox", name="Fanatical Population 25 SP").check()
    page.get_by_role("checkbox", name="Large Population 5 SP").check()
    expect(points).to_contain_text("225 points left")  # Fanatical costs 50 with Large
    field(page, "Production points").fill("2300")
    expect(points).to_contain_text("5 points over")
    expect(points).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_text("Choose disadvantages").click()
    page.get_by_role("checkbox", name="Pariah +10 SP").check()
    expect(page.locator("#mend")).to_have_text("No faults")
    page.get_by_role("button", name="Add this power").click()
    expect(page.locator("#flash")).to_contain_text("joined g")
    shown = tw.json(["show", "g", 'Veyra "the <b>Green</b>"'])
    assert (shown["population"], shown["fusions"]) == (120, [{"physics": 4, "destruction": 3}])


def test_the_keyboard_alone_makes_a_transtellar_and_the_draft_survives(builder):
    page = builder()
    page.get_by_role("combobox", name="Kind").focus()
    page.keyboard.press("ArrowDown")
    for key in (
        "Tab",
        *"Hub",
        "Enter",
        "Tab",
        "Tab",
        "Tab",
        "Space",
    ):  # past the description, to the second trait
        page.keyboard.press(key)
    assert written(page) == {"kind": "transtellar", "name": "Hub", "traits": ["Hypertech"]}
    expect(field(page, "Population")).to_be_hidden()

    page.get_by_text("Choose advantages").press("Enter")
    page.get_by_role("checkbox", name="Scroungers").press("Space")
    expect(page.locator(".fault")).to_have_text("Scroungers needs the trait Nomads")
    expect(page.locator("#mend")).to_have_text("1 to mend")
    page.locator("#mend").press("Enter")
    expect(page.locator(":focus")).to_have_text("Scroungers needs the trait Nomads")

    page.reload()
    expect(page.get_by_role("checkbox", name="Hypertech")).to_be_checked()
    expect(page.locator("#points")).to_contain_text("540 points left")


def test_a_pasted_sheet_loses_nothing_by_passing_through_the_form(builder):
    page = builder()
    for file in sorted(EXAMPLES.glob("*.toml")):
        sheet = tomllib.loads(text := 'motto = "kept, though unknown"\n' + file.read_text(encoding="utf-8"))
        paste(page, text)
        expect(field(page, "Name").first).to_have_value(sheet["name"])
        field(page, "Name").first.fill("Copy")
        after = written(page)
        for area in sheet.get("areas", ()):
            area.setdefault("risk", "safe")
        for key in ("traits", "advantages", "disadvantages"):
            assert sorted(after.pop(key, ())) == sorted(sheet.pop(key, ()))
        assert after == sheet | {"name": "Copy"}

    paste(page, 'name = "Broken')
    expect(page.locator("#notice")).to_contain_text("The form cannot show this yet. Line 1")
    expect(page.locator("textarea[name=text]")).to_have_value('name = "Broken')


def test_after_ether_has_a_form_too(builder, tw):
    page = builder("after-ether")
    paste(page, AURELIA)
    expect(field(page, "Economy")).to_have_value("400")
    page.locator("summary", has_text="Home Fleet").click()
    field(page, "Batches").fill("7")
    page.get_by_role("button", name="Add a project").click()
    project = part(page, "Projects under way")
    expect(project.locator("datalist option").first).to_have_attribute("value", "Lancer")
    field(project, "Design or unit type").fill("Lancer")
    field(project, "IP paid into each").fill("2")
    page.get_by_role("button", name="Add this power").click()
    expect(page.locator("#flash")).to_contain_text("Aurelia joined")
    shown = tw.json("show g Aurelia")
    assert shown["batches"] == {"Lancer": 7}
    assert [(each["design"], each["paid"]) for each in shown["projects"]] == [("Lancer", 2)]


def test_a_gm_s_own_game_has_one_made_from_its_rulebook(builder, tw):
    tw.write("own.toml", 'system = "homebrew"\nstocks = ["gold"]\nratings = ["people"]\n')
    page = builder("own.toml")
    field(page, "Name").fill("Mercia")
    field(page, "Gold").fill("12.5")
    page.get_by_role("button", name="Add this power").click()
    expect(page.locator("#flash")).to_contain_text("Mercia joined")
    assert tw.json("show g Mercia")["stock"] == {"gold": 12.5}


def test_what_belongs_to_the_other_kind_is_shown_with_its_fault_and_kept(builder):
    page = builder()
    paste(page, 'name = "A"\nmembers = 5\nadvantages = ["Scroungers"]')
    expect(field(page, "Members")).to_have_value("5")
    field(page, "Name").fill("B")
    assert written(page) == {"kind": "nation", "name": "B", "members": 5, "advantages": ["Scroungers"]}
    expect(part(page, "People").locator(".fault")).to_be_visible()
    field(page, "Members").fill("")
    expect(field(page, "Members")).to_be_hidden()


def test_a_pasted_sheet_s_faults_are_shown_in_the_form(builder):
    page = builder("after-ether")
    sheet = 'name = "A"\nratings = { population = -120, economy = "400" }'
    paste(page, sheet)
    expect(part(page, "Ratings").locator(".entry .fault")).to_be_visible()
    page.locator("#mend").click()
    expect(field(page, "Population")).to_be_focused()
    expect(field(page, "Economy")).to_have_value("400")

    paste(page, f"{sheet}  # mine")
    expect(page.locator("#builder > .fault")).to_contain_text("Line 2")
    page.locator("#mend").click()
    expect(page.locator(":focus")).to_contain_text("Line 2")


def test_a_row_with_only_its_name_has_the_number_that_it_shows(builder):
    page = builder("after-ether")
    for noun, name in (("track", "XP"), ("caster", "Merlin")):
        page.get_by_role("button", name=f"Add a {noun}").click()
        page.keyboard.type(name)
    field(page, "Credits").fill("2,5")
    assert written(page) == {"tracks": {"XP": 0}, "casters": {"Merlin": 1}, "stock": {"credits": "2,5"}}


@pytest.fixture
def cut_off(builder):
    """A form that was edited while the server could not write its text."""
    page = builder("after-ether")
    paste(page, AURELIA)
    expect(field(page, "Economy")).to_have_value("400")
    assert written(page)["name"] == "Aurelia"
    page.route("**/api/entries/file?*", lambda route: route.abort())
    field(page, "Name").first.fill("Veyra")
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")
    return page


def test_a_sheet_is_not_sent_without_the_form_s_last_edit(cut_off):
    with cut_off.expect_event("requestfailed"):
        press(cut_off, "Add this power")
    cut_off.unroute_all()
    press(cut_off, "Add this power")
    told(cut_off).to_contain_text("Veyra joined")


def test_an_edit_that_never_reached_the_server_outlives_its_page(cut_off):
    page = cut_off.context.new_page()
    address = cut_off.url
    cut_off.close()
    page.goto(address)
    expect(field(page, "Name").first).to_have_value("Veyra")
    assert written(page)["name"] == "Veyra"


def test_such_an_edit_is_offered_if_the_text_has_changed_since(cut_off):
    cut_off.locator("textarea[name=text]").evaluate(
        """area => {
            area.value = 'name = "Other"';
            area.dispatchEvent(new Event("input", { bubbles: true }));
        }"""
    )
    cut_off.unroute_all()
    cut_off.reload()
    expect(field(cut_off, "Name").first).to_have_value("Other")
    press(cut_off, "Use this one instead")
    expect(field(cut_off, "Name").first).to_have_value("Veyra")


def test_a_reload_that_overtakes_the_save_still_opens_on_the_draft(builder):
    page = builder()

    def deliver_after_the_save(route):
        without_the_draft = route.fetch()
        time.sleep(1.5)  # the page that is being left saves meanwhile
        route.fulfill(response=without_the_draft)

    page.route(page.url, deliver_after_the_save, times=1)
    page.get_by_role("textbox", name="Name", exact=True).fill("Hub")
    page.reload()
    expect(page.get_by_role("textbox", name="Name", exact=True)).to_have_value("Hub")
