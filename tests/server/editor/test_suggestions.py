"""One tap in the editor accepts a suggestion, or turns a line into an action."""

from playwright.sync_api import expect

from tests.server.browsing import editor, link_of, press, tab

POST = """[orders]
- biuld 2 Lancers
- **send** 5 credits to Borelais
- expand trade 5; expand ether 2
- Spend 50 credits on a festival
[/orders]"""
MENDED = """[orders]
- build 2 Lancers
- **send** 5 credits to Borealis
- expand trade 5
- expand ether 2
- [action]Spend 50 credits on a festival[/action]
[/orders]"""


def test_each_tap_mends_its_own_line_and_leaves_the_rest_as_typed(tw, served, browse):
    ann = browse(link_of(tw.start(), served, "Ann", "Aurelia"), phone=True)
    tab(ann, "Orders")
    editor(ann).fill(POST)
    taps = [
        "build 2 Lancers",
        "send 5 credits to Borealis",
        "expand trade 5 expand ether 2",
        "Make it an action",
    ]
    for done, tap in enumerate(taps):
        expect(ann.locator(".verdict")).to_have_text(f"{len(taps) - done} to mend")
        press(ann, tap)
    expect(ann.locator(".verdict")).to_have_text("No faults")
    expect(editor(ann)).to_have_value(MENDED)
