from pathlib import Path

import pytest

from tests.campaign.map.support import EAST, HEAD, LINE, WEST
from tests.server.conftest import web  # noqa: F401
from tests.story.test_pictures import picture
from turnwright.reports.formats import FORMATS

STORY = '## The thaw\n\nWar came **early**: #1 said "no".\n\n<script>alert(1)</script>\n'
OUTDATED = "written before the turn was corrected"


@pytest.fixture
def told(tw):
    """1001-Q1 has run, and has an update with a picture."""
    tw.start()("submit g Aurelia -", "send 10 credits to Borealis")
    tw("run g")
    Path("post/art").mkdir(parents=True)
    Path("post/art/our flag.png").write_bytes(picture())
    tw(["publish", "g", tw.write("post/update.md", STORY + "\n![The flag](art/our%20flag.png)")])
    return tw


def is_told(tw, game="g"):
    page = tw(f"bulletin {game} --turn 1001-Q1 --format html").out
    return "The thaw" in page and 'src="data:image/png' in page


def test_the_draft_has_what_is_public_and_the_bulletin_only_the_places_that_changed(tw):
    tw(["new", "g", "--rules", tw.write("r.toml", f'{HEAD}[victory]\nscore = "PLACES()"\n{LINE}')])
    for sheet in (WEST, EAST):
        tw("join g -", sheet)
    tw("gm g -", 'because: war\nrelation West to East is war\nset battle.decided_by = "doctrine"')
    tw("submit g West -", "secret action: poison the wells\nmove Van to Cedar")
    tw("submit g East -", "move Guard to Cedar")
    tw("run g")
    tw("gm g -", "because: a gift\naward Birch to West\ntell East: a private word\nnote: a spy")
    tw("run g")
    draft = tw("update g").out
    assert not [secret for secret in ("poison", "private word", "spy") if secret in draft]
    for part in ("## Battles", "![The map](picture:map)", "| Birch | West | no one |", "## Rankings"):
        assert part in draft
    assert "Elm" not in tw("bulletin g").out

    tw("publish g -", draft)
    assert tw("bulletin g --format html").out.count("<img") == 1


def test_the_bulletin_repeats_only_what_the_update_has_changed_or_left_out(tw):
    tw("new g --rules homebrew")
    tw("join g -", 'name = "Moor"')
    tw("run g")
    draft = tw("update g").out
    tw("publish g -", draft)
    bulletin = tw("bulletin g").text
    assert (bulletin.count("Moor joined the game."), bulletin.count("Rank Power Score")) == (1, 1)
    assert tw("chronicle g --turn 1921-Spring").text.count("Rank Power Score") == 1

    tw("publish g -", draft.replace("Moor joined the game.", "A new flag flies."))
    bulletin = tw("bulletin g").text
    assert (bulletin.count("Moor joined the game."), bulletin.count("Rank Power Score")) == (1, 1)


def test_the_update_leads_the_bulletin_in_every_format_and_the_dice_are_in_its_footer(told):
    for format in FORMATS:
        text = told(f"bulletin g --format {format}").out
        assert text.index("The thaw") < text.index("News") < text.index("Seed of 1001-Q1")
        assert format in ("text", "bbcode") or "<script>" not in text.replace("\\<", "")
    assert told.json("bulletin g")["report"]["footer"].startswith("Seed of 1001-Q1: ")
    assert is_told(told)
    told("run g")
    assert "The thaw" not in told("bulletin g").out


def test_the_folder_of_reports_has_the_pictures_that_the_bulletin_names(told):
    told("reports g out --format markdown")
    [file] = Path("out").glob("*.png")
    assert f"![The flag]({file.name})" in Path("out/1001-Q1-bulletin.md").read_text()


def test_a_correction_needs_no_file_for_a_picture_that_it_keeps(told):
    text = told("update g --published").out
    told("publish g -", text.replace("early", "late"))
    assert "War came late" in told("bulletin g").out
    assert is_told(told)


def test_a_picture_that_is_missing_or_is_none_is_named_with_its_line(told):
    told.write("notes.txt", "no picture")
    assert (
        "line 3: the picture 'gone.png' cannot be found" in told("publish g -", "a\n\n![](gone.png)", 1).text
    )
    assert "line 1: 'notes.txt': this is not a PNG" in told("publish g -", "![](notes.txt)", 1).text
    assert is_told(told)


def test_a_turn_that_has_not_run_has_no_update(tw):
    assert "1001-Q1 has not run yet" in tw.start()("publish g -", STORY, 1).text


def test_it_outlives_a_rewind_a_fork_a_replay_and_an_export(told):
    told("run g")
    told("fork g f --at 1001-Q1")
    told("replay g --into r")
    told("rewind g --to 1001-Q1 --reason slip")
    told("export g g.jsonl")
    told("import g.jsonl --name i")
    for game in "gfri":
        assert is_told(told, game)
        assert OUTDATED not in told(f"bulletin {game} --turn 1001-Q1").text
        told(f"verify {game}")
    told("export g b.jsonl --as Borealis")
    told("verify --file b.jsonl")


def test_the_log_does_not_call_it_undone_after_a_rewind(told):
    told("rewind g --to 1001-Q1 --reason slip")
    logged = told.json("log g --kind update_published")["events"]
    assert [(each["text"], each["undone"]) for each in logged] == [
        ("The update for 1001-Q1 was published.", False)
    ]


def test_it_outlives_its_own_turn_and_then_says_that_it_may_be_out_of_date(told):
    told("mend g Aurelia --orders - --turn 1001-Q1 --reason slip --adopt", "send 20 credits to Borealis")
    assert is_told(told)
    assert OUTDATED in told("bulletin g").text
    told("publish g post/update.md")
    assert OUTDATED not in told("bulletin g").text

    told("rewind g --to start --reason slip")
    assert not is_told(told)
    assert "The thaw" in told("update g --published").out


def test_of_two_gms_who_publish_at_once_the_second_gets_both_texts(web):  # noqa: F811
    web.start().gm.run()
    seen = {"version": web.gm.get("/api/games/g/update")["version"], **web.gm.place()}
    assert "Mine" in str(web.gm.post("/api/games/g/update/preview", text="Mine")["report"])
    assert "update" not in web.ann.get("/api/games/g/bulletin")
    web.host.post("/api/games/g/update", text="Theirs", **seen)
    refused = web.gm.post("/api/games/g/update", 409, text="Mine", **seen)
    assert (refused["text"], refused["published"]) == ("Mine", "Theirs")
    assert web.ann.get("/api/games/g/bulletin")["update"] == "Theirs"
