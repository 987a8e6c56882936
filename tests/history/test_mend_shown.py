"""Each player is shown what a mend changed for them, and nothing of anyone else's."""

import pytest

from tests.campaign.war.support import CYGNUS
from tests.notifications.test_notices import heard, listen, who
from tests.support import AURELIA, BOREALIS

MEND = "mend g Aurelia --turn 1001-Q1 --orders - --reason misread"
MEANT = "send 50 credits to Borealis\nevery turn: action: poison the wells"
CHANGES = {"Aurelia": "stock.credits: 1,000 → 950", "Borealis": "stock.credits: 200 → 250"}
POWERS = ("Aurelia", "Borealis", "Cygnus")


@pytest.fixture(params=["", "--set books.open=true"])
def game(tw, request):
    tw.start(AURELIA, BOREALIS, CYGNUS, options=request.param)("run g")
    return tw


@pytest.mark.parametrize("command", ["report g {0}", "show g {0} --as {0}", "log g --as {0}"])
def test_an_adopted_mend_shows_each_power_its_own_changes(game, command):
    game(f"{MEND} --adopt", MEANT)
    texts = {power: game(command.format(power)).text for power in POWERS}
    for power, change in CHANGES.items():
        assert who(texts, change) == {power}
    assert who(texts, "poison") == who(texts, "Aurelia's orders") == {"Aurelia"}


def test_open_books_do_not_show_them(tw):
    tw.start(options="--set books.open=true")("run g")
    tw(f"{MEND} --adopt", MEANT)
    assert "poison" not in tw("show g Aurelia --as Borealis").text


def test_the_page_drops_them_once_the_turn_has_run_and_its_report_has_them(game):
    game(f"{MEND} --adopt", MEANT)
    game("run g")
    assert CHANGES["Borealis"] not in game("show g Borealis").text
    assert CHANGES["Borealis"] in game("report g Borealis").text


def test_each_notice_has_its_own_powers_changes_from_the_last_mend_alone(game):
    game(f"{MEND} --adopt", "send 7 credits to Borealis")
    game(f"{MEND} --adopt", "pass")
    listen(game, "g", {"all": ""} | {power: f"--power {power}" for power in POWERS})
    game(f"{MEND} --adopt", MEANT)
    texts = heard(game)
    for power, change in CHANGES.items():
        assert who(texts, change) == {power}
    assert who(texts, "207") == set()


def test_a_settlement_tells_those_whom_it_touches_and_makes_only_the_war_public(game):
    listen(game, "g", {"all": ""} | {power: f"--power {power}" for power in POWERS})
    game(f"{MEND} --settle", f"{MEANT}\ndeclare war on Borealis")
    reports = {power: game(f"report g {power}").text for power in POWERS} | {"all": game("bulletin g").text}
    for texts in (heard(game), reports):
        assert who(texts, "misread") == {"Aurelia", "Borealis"}
        assert who(texts, "+50 credits") == {"Borealis"}
        assert who(texts, "poison") == {"Aurelia"}
        assert who(texts, "Aurelia and Borealis are now at war") == {*POWERS, "all"}
