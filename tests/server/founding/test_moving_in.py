"""A spreadsheet through the API, and through its page."""

from base64 import b64encode

from playwright.sync_api import expect

from tests.importers.spreadsheets.support import CSV, workbook

MOVE_IN = "/api/games/g/move-in"


def encoded(text):
    return b64encode(text.encode()).decode()


def test_a_preview_records_nothing_and_a_file_joins_once_or_not_at_all(web):
    web.host.post("/api/games", name="g", rules="after-ether")
    file = encoded(CSV.replace("Credits", "Ether"))
    assert web.host.post(f"{MOVE_IN}/preview", file=file)["columns"][3]["how"] == "unclear"
    assert "may mean" in web.host.post(MOVE_IN, 422, file=file)["problems"][0]["message"]
    assert web.host.get("/api/games/g")["powers"] == []
    for _ in range(2):
        assert web.host.post(MOVE_IN, 200, "one-key", file=file, columns={"Ether": "credits"})["joined"]
    assert web.host.get("/api/games/g/powers/Aurelia")["stock"]["credits"] == 2500
    assert "already joined" in str(web.host.post(MOVE_IN, 422, file=encoded(CSV)))


def test_what_is_no_file_is_refused(web):
    web.start()
    web.gm.post(f"{MOVE_IN}/preview", 400, file="a")
    assert "nothing in the file" in str(web.gm.post(f"{MOVE_IN}/preview", 422, file=""))
    assert "limit of 1,000,000" in str(web.gm.post(f"{MOVE_IN}/preview", 422, file=encoded("x" * 1_000_001)))


def test_a_gm_chooses_a_tab_corrects_a_column_and_lets_the_powers_join(tw, served, browse, tmp_path):
    tw("new g --rules after-ether")
    rows = [
        ["Nation", "Pop", "Economy", "Ether", "Fame"],
        ["<b>Vale</b>", 20, 30, 7, 2],
        ["Wold", 5, 6, 0, 1],
        ["Sum", 1, 1, 1, 1],
    ]
    (tmp_path / "nations.xlsx").write_bytes(workbook(Old=rows[:2], New=rows))
    page = browse(served["link"], phone=True)
    page.goto(f"{served['url']}/games/g/desk")
    page.get_by_role("link", name="Move in from a spreadsheet").click()
    page.get_by_label("A CSV, xlsx, ods or xls file").set_input_files(tmp_path / "nations.xlsx")
    expect(page.get_by_text("could each hold the nations")).to_be_visible()
    page.get_by_role("combobox", name="Tab").select_option("New")
    expect(page.get_by_text("may mean ratings.ether or stock.ether")).to_be_visible()
    expect(page.get_by_role("button", name="Let them join")).to_be_disabled()
    page.get_by_label("D · Ether").select_option("stock.ether")
    page.get_by_label("E · Fame").select_option("tracks.Fame")
    expect(page.get_by_role("columnheader", name="Fame")).to_be_visible()
    expect(page.get_by_role("table").get_by_text("<b>Vale</b>")).to_be_visible()
    page.get_by_role("checkbox", name="Sum").check()
    expect(page.get_by_text("3 powers can join").first).to_be_visible()
    rows[1][3] = 8  # the file is mended and chosen again, and the choices above still hold
    mended = {"name": "nations.xlsx", "mimeType": "", "buffer": workbook(Old=rows[:2], New=rows)}
    page.get_by_label("A CSV, xlsx, ods or xls file").set_input_files(mended)
    expect(page.get_by_role("cell", name="8", exact=True)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Let them join").click()
    expect(page.get_by_text("3 powers joined g.")).to_be_visible()
    vale = tw.json("show g <b>Vale</b>")
    assert (vale["ratings"]["population"], vale["stock"]["ether"], vale["tracks"]) == (20, 8, {"Fame": 2})
