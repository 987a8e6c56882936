"""What a person does on a page, and sees there."""

from playwright.sync_api import expect

_PAGES_OF_TABS = {
    "Desk": ["Rulings"],
    "Nation": ["Report"],
    "Orders": ["Deals", "Designer"],
    "World": ["Map", "Battles", "Chronicle", "Stories"],
    "Game": ["People", "Deadlines", "Rules", "History"],
}


def tab(page, name):
    """Go to a tab, or to a page by way of its tab."""
    page.wait_for_load_state()
    link = page.get_by_role("navigation").get_by_role("link", name=name, exact=True)
    for above, pages in _PAGES_OF_TABS.items():
        if name in pages and not link.count():
            tab(page, above)
    link.last.click()
    page.wait_for_load_state()


def press(page, name):
    page.wait_for_load_state()
    page.get_by_role("button", name=name, exact=True).first.click()


def run_turn(page):
    """Run the open turn from the desk, with no update."""
    tab(page, "Desk")
    press(page, "Run and show the results at once")
    expect(page.get_by_role("heading", name="What happened")).to_be_visible()


def told(page):
    """What a page says of the act that led to it."""
    return expect(page.locator("#flash:visible, .told:not(:empty)"))


def editor(page):
    return page.locator("form[data-check] textarea[name=text]")


def write(page, line):
    editor(page).fill(editor(page).input_value() + line + "\n")


def tile(page, name):
    return page.locator(".tile", has=page.get_by_text(name, exact=True)).first


def link_of(tw, served, name, power):
    return tw.json(["invite", "g", name, "--power", power, "--url", served["url"]])["link"]


def text_of(area):
    """What a form has written in its text area, once the server has caught up with the last edit."""
    expect(area).not_to_have_attribute("aria-busy", "true")
    return area.input_value()
