"""One order of the GM's for every power in play."""

import pytest

from tests.support import AURELIA, BOREALIS, Sandbox
from turnwright.common.problems import Refusal

POWERS = ("Aurelia", "Borealis", "Cinder")


@pytest.fixture
def three():
    return Sandbox(AURELIA, BOREALIS, BOREALIS.replace("Borealis", "Cinder"))


def credits(game):
    return [game.show(power)["stock"]["credits"] for power in POWERS]


def test_it_reaches_each_power_in_play(three):
    three.gm("retire Cinder: gone\ngive everyone 10 credits: a good year")
    assert credits(three) == [510, 10, 0]


def test_it_is_refused_for_all_if_it_fails_for_one(three):
    with pytest.raises(Refusal, match="for Borealis"):
        three.gm("lose everyone 1 Lancer from Home Fleet: a storm")
    assert three.show()["batches"] == {"Lancer": 4}


def test_a_power_that_the_line_names_is_left_out(three):
    three.gm("bind everyone to pay Cinder 5 credits a turn: tribute")
    three.run()
    assert credits(three) == [995, 195, 210]


def test_the_word_is_only_text_after_the_colon(three):
    assert three.gm("tell Aurelia: everyone knows").data["orders"][0]["message"] == "goes in Aurelia's report"


def test_everyone_cannot_be_renamed(three):
    with pytest.raises(Refusal, match="for one power"):
        three.gm("rename everyone as Zenith")
