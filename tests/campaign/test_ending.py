"""The GM ends a campaign, and opens its secrets."""

import pytest

from tests.campaigns import CAMPAIGNS, in_every_campaign
from turnwright.events.dice import commitment


@pytest.mark.parametrize(
    ("words", "winners"),
    [("", []), (" won by nobody", []), (" won by Borealis and aurelia", ["Aurelia", "Borealis"])],
)
def test_an_ended_game_runs_no_more_turns(tw, words, winners):
    tw.start()("gm g -", f"end game{words}: we are done")
    shown = tw.json("show g")
    assert (shown["ended"], shown["winners"]) == (True, winners)
    tw("run g", status=1)
    tw("gm g -", "end game: again", status=1)
    tw("verify g")


def test_secrets_open_only_when_the_gm_opens_those_of_an_ended_game(tw):
    tw.start()("gm g -", "note: the butler did it\nset books.open = false: a dark game")
    promised = tw.json("show g")["commitment"]
    tw("run g")
    tw("gm g -", "open secrets", status=1)
    tw("gm g -", "end game: we are done")
    assert "butler" not in str(tw.json("log g --as Aurelia"))
    assert "seeds" not in tw.json("log g")
    tw("show g Borealis --as Aurelia", status=1)
    tw("gm g -", "open secrets")
    log = tw.json("log g --as Aurelia")
    assert "butler" in str(log)
    assert [commitment(each["seed"]) for each in log["seeds"].values()][:1] == [promised]
    assert tw.json("show g Borealis --as Aurelia")["name"] == "Borealis"


@in_every_campaign
def test_the_gm_eliminates_a_power_and_names_the_winner(tw, system):
    tw(f"new g --rules {system}")
    for name in ("Moor", "Fen", "Heath"):
        tw("join g -", CAMPAIGNS[system].sheet(name))
    tw("gm g -", "eliminate Fen: its capital fell")
    tw("submit g Fen -", "pass", status=1)
    tw("run g")
    tw("gm g -", "end game won by Heath: the last word")
    shown = tw.json("show g")
    assert (list(shown["eliminated"]), shown["winners"]) == (["Fen"], ["Heath"])
    for command in ("bulletin g", "report g Moor", "report g Fen"):
        text = tw(command).text
        assert "Heath has won" in text
        assert "Your orders for" not in text
    assert ("Final standings" in tw("bulletin g").text) == (system == "homebrew")


def test_reports_rank_the_nations_and_say_who_moved(tw):
    tw("new g --rules homebrew --set victory.score=farms --set victory.visibility=public")
    for name, farms in (("Moor", 9), ("Fen", 3)):
        tw("join g -", f'name = "{name}"\nratings.farms = {farms}')
    tw("run g")
    tw("gm g -", "adjust Fen farms to 12: new land")
    tw("run g")
    for command in ("bulletin g", "report g Moor"):
        assert "1 Fen 12 up 1 2 Moor 9 down 1" in tw(command).text


@pytest.mark.parametrize("visibility", ["public", "gm"])
def test_a_report_shows_the_working_of_its_own_score_if_it_shows_scores(tw, visibility):
    tw(f"new g --rules homebrew --set victory.score=farms*2 --set victory.visibility={visibility}")
    for name, farms in (("Moor", 9), ("Fen", 3)):
        tw("join g -", f'name = "{name}"\nratings.farms = {farms}')
    tw("run g")
    report = tw("report g Moor").text
    assert ("Your score is farms*2 = 9*2 = 18." in report) == (visibility == "public")
    assert "3*2" not in report


def test_a_score_that_names_a_derived_figure_is_spelled_out(tw):
    tw("new g --rules homebrew --set derived.score=farms*2")
    tw("join g -", 'name = "Moor"\nratings.farms = 9')
    tw("run g")
    assert "Your score is farms*2 = 9*2 = 18." in tw("report g Moor").text
    assert "Your score is farms*2." in tw("rules g --game").text


def test_the_last_bulletin_is_written_with_the_time_lapse(tw, tmp_path):
    tw("new g --rules homebrew")
    tw("join g -", 'name = "Moor"')
    tw("gm g -", "retire Moor: no report is needed\nend game: we are done")
    tw("reports g out")
    [time_lapse] = (tmp_path / "out").glob("*.gif")
    assert "bulletin" in time_lapse.name
    assert time_lapse.read_bytes().startswith(b"GIF89a")
