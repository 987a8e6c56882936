"""The GM ends a campaign, and opens its secrets."""

import pytest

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
    assert [commitment(each["seed"]) for each in log["seeds"].values()] == [promised]
    assert tw.json("show g Borealis --as Aurelia")["name"] == "Borealis"
