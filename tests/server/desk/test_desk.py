"""Nothing that is typed on the desk is lost, and its update takes pictures."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.server.browsing import press

REPLY = 'They are "delighted": #1.\n\n<script>alert(1)</script>'


def reply(page):
    return page.get_by_label("What comes of it")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_reply_outlives_a_reload_a_cut_another_device_a_deadline_and_a_changed_action(web, served, browse):
    web.start().ann.submit("Aurelia", "action: send flowers")
    link = f"{served['url']}/k/{web.gm.key}"
    laptop = browse(link)
    laptop.route("**/api/**", lambda route: route.abort())
    reply(laptop).fill(REPLY)
    laptop.get_by_label("Its effects").fill("give Aurelia 5 credits")
    press(laptop, "Answer now")
    expect(laptop.get_by_text("The server cannot be reached").first).to_be_visible()
    laptop.unroute("**/api/**")
    laptop.reload()
    expect(reply(laptop)).to_have_value(REPLY)
    expect(laptop.get_by_text("Draft saved")).to_be_visible()

    web.ann.submit("Aurelia", "action: send roses")
    press(laptop, "Answer now")
    expect(laptop.locator("#judging")).to_contain_text("has been changed, withdrawn or answered")
    expect(reply(laptop)).to_have_value("")
    expect(laptop.locator(".unsent")).to_contain_text(re.compile("send flowers.*delighted"))
    press(laptop, "Use it here")
    expect(laptop.get_by_text("Draft saved")).to_be_visible()

    web.gm.run()  # as a deadline would, with no page
    phone = browse(link, phone=True)
    expect(reply(phone)).to_have_value(REPLY)
    assert fits(phone)
    reply(phone).fill("From the phone.")
    expect(phone.get_by_text("Draft saved")).to_be_visible()
    reply(laptop).fill("From the laptop.")
    expect(laptop.locator(".unsent")).to_contain_text("From the phone.")

    press(phone, "Answer now")
    expect(phone.locator("#judging")).to_contain_text("Recorded")
    expect(phone.locator(".unsent")).to_contain_text("From the laptop.")
    assert web.ann.get("/api/games/g/powers/Aurelia")["stock"]["credits"] == 500 + 500 + 5


def test_the_update_takes_a_picture_and_is_kept_until_it_is_published(web, served, browse):
    web.start().gm.post("/api/games/g/run", hold=True, **web.gm.place())
    page = browse(f"{served['url']}/k/{web.gm.key}", phone=True)
    story = page.get_by_label("The story of 1001-Q1")
    story.fill("A quiet spring.")
    Image.new("RGB", (900, 30), "red").save(picture := io.BytesIO(), "PNG")
    files = {"red.png": picture.getvalue(), "notes.png": b"not a picture"}
    page.locator("#picture").set_input_files(
        [{"name": name, "mimeType": "image/png", "buffer": data} for name, data in files.items()]
    )
    expect(page.locator("#picture-faults")).to_contain_text("notes.png: this is not", ignore_case=True)
    page.reload()
    expect(story).to_have_value(re.compile(r"A quiet spring.\s+!\[\]\(picture:\w+\)"))
    expect(page.locator("#bulletin img")).to_have_js_property("naturalWidth", 900)
    assert fits(page)

    press(page, "Publish")
    expect(page.get_by_role("heading", name="1001-Q1 is published")).to_be_visible()
    assert "A quiet spring." in web.ann.page("/games/g/bulletin")
    assert web.gm.get("/api/games/g/drafts")["drafts"] == {}
