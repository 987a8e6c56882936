"""Players' stories, nations' pages, and the chronicle as pages and as a saved site."""

import io
import re
from base64 import b64encode
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.support import AURELIA

G = "/api/games/g"
TALE = 'The Duke said: "go".\n\n# 3 squadron <script>alert(1)</script>'
POST = f"A private thought.\n[public story]\n{TALE}\n[/public story]\n[orders]\npass\n[/orders]"
FIRST = "1001-Q1"


@pytest.fixture
def table(web):
    web.start().ann.submit("Aurelia", POST)
    web.gm.request("PUT", f"{G}/public", {"public": True})
    return web


def png(colour="red"):
    file = io.BytesIO()
    Image.new("RGB", (6, 4), colour).save(file, "PNG")
    return file.getvalue()


def stories(who, game="g"):
    found = who.get(f"/api/games/{game}/stories", turn=FIRST)["stories"]
    return [(each["status"], each["text"]) for each in found]


def take_down(table, taken_down=True):
    story = table.gm.get(f"{G}/stories", turn=FIRST)["stories"][0]["id"]
    table.gm.request("PUT", f"{G}/stories/{story}", {"taken_down": taken_down})


def site(table):
    archive = ZipFile(io.BytesIO(table.gm.request("GET", f"{G}/chronicle/site").content))
    return {name: archive.read(name) for name in archive.namelist()}


def rewind(table):
    table.gm.post(f"{G}/rewind", to="start", reason="a slip", **table.gm.place())


def test_a_story_appears_with_the_results_and_the_rest_of_the_post_never_does(table):
    own = [("private", "A private thought.")]
    assert stories(table.ann) == stories(table.gm) == [("waiting", TALE), *own]
    assert stories(table.bo) == stories(table.stranger) == []
    table.gm.run()
    assert stories(table.ann) == stories(table.gm) == [("published", TALE), *own]
    assert stories(table.bo) == stories(table.stranger) == [("published", TALE)]
    chapter = table.stranger.page("/games/g/chronicle", turn=FIRST)
    for page in (chapter, table.stranger.page("/games/g/chronicle/nations/Aurelia")):
        assert "# 3 squadron &lt;script&gt;" in page
        assert "private thought" not in page
    assert "private thought" not in table.bo.page(f"{G}/export")


def test_held_results_are_in_no_chronicle_not_even_the_one_that_the_gm_saves(table):
    table.gm.post(f"{G}/run", hold=True, **table.gm.place())
    assert stories(table.bo) == []
    assert table.gm.get(f"{G}/chronicle")["turns"] == []
    table.stranger.page("/games/g/chronicle", 422, turn=FIRST)
    assert not any(b"Duke" in data for data in site(table).values())
    table.gm.post(f"{G}/update", text="## The thaw", **table.gm.place())
    assert table.bo.get(f"{G}/chronicle")["turns"] == [
        {"turn": FIRST, "headline": "The thaw", "storytellers": ["Aurelia"]}
    ]


def test_a_story_stays_down_through_a_fork_and_a_second_run_until_it_is_put_back(table):
    table.gm.run()
    take_down(table)
    assert stories(table.ann)[0] == ("taken down", TALE)
    for path in (f"{G}/stories", f"{G}/log", f"{G}/powers/Aurelia/page", f"{G}/bulletin"):
        assert "Duke" not in table.bo.page(path)
    assert not any(b"Duke" in data for data in site(table).values())
    table.gm.post(f"{G}/forks", name="copy", at=FIRST)
    assert stories(table.gm, "copy")[0] == ("taken down", TALE)
    rewind(table)
    table.gm.run()
    assert stories(table.bo) == []
    take_down(table, False)
    assert stories(table.bo) == [("published", TALE)]


def test_a_nations_page_outlives_a_rewind_and_refuses_a_stale_edit(table):
    page = f"{G}/powers/Aurelia/page"
    blank = table.ann.get(page)["version"]
    table.gm.run()
    table.ann.post(page, description=TALE, flag=b64encode(png()).decode(), version=blank)
    assert table.ann.post(page, 409, description="From my phone.", version=blank)["text"] == "From my phone."
    table.bo.post(page, 403, description="Fools.")
    rewind(table)
    assert table.stranger.get(page)["description"] == TALE
    flag = table.stranger.request("GET", f"{G}/powers/Aurelia/flag").content
    assert Image.open(io.BytesIO(flag)).getpixel((0, 0)) == (255, 0, 0)
    table.ann.post(page, 422, flag=b64encode(b"<svg onload='alert(1)'/>").decode())
    assert table.gm.post(page, remove_flag=True)["description"] == TALE
    table.stranger.request("GET", f"{G}/powers/Aurelia/flag", status=422)
    assert not table.gm.get(f"{G}/verify")["problems"]


def test_every_link_and_picture_of_a_saved_site_is_one_of_its_files(table):
    table.ann.post(f"{G}/powers/Aurelia/page", flag=b64encode(png()).decode())
    table.ann.post(f"{G}/powers/Aurelia/letters", to=["Borealis"], text="A secret letter.")
    table.gm.run()
    picture = table.gm.post(f"{G}/pictures", data=b64encode(png("blue")).decode())["markdown"]
    table.gm.post(f"{G}/update", text=f"## The thaw\n\n> {picture}", **table.gm.place())
    table.gm.run()
    files = site(table)
    pages = "".join(data.decode() for name, data in files.items() if name.endswith(".html"))
    assert set(re.findall(r'(?:href|src)="([^"]*)"', pages)) == set(files)
    assert len(files) == 1 + 1 + 2 + 2 + 2  # the style sheet, the contents, nations, turns and pictures
    assert not re.search("<script|private thought|secret letter", pages)


def test_saving_again_removes_an_undone_turn_and_another_site_is_left_alone(tw, tmp_path):
    folder = tmp_path / "site"
    tw.start(AURELIA)
    tw("run g")
    tw(f"chronicle g {folder}")
    (folder / "CNAME").write_text("mine")
    assert (folder / "turn-1.html").exists()
    tw("rewind g --to start --reason slip")
    tw(f"chronicle g {folder}")
    assert {each.name for each in folder.iterdir()} == {
        "CNAME",
        "chronicle.css",
        "index.html",
        "nation-1.html",
    }
    (folder / "chronicle.css").unlink()
    assert "another site" in tw.json(f"chronicle g {folder}", status=1)["problems"][0]["message"]
