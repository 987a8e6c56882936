"""Every command answers or refuses at every event, even in mid-turn or before the game is set up."""

import pytest

from tests.battles.conftest import FORD
from tests.support import AURELIA

COMMANDS = (
    "show g --at {n}",
    "show g {power} --at {n}",
    "show g --at {n} --as {power}",
    "diff g {n} now",
    "report g {power} --at {n}",
    "explain g {power} {field} --at {n}",
    "replay g --from {n}",
    "fork g fork{n} --at {n}",
    "run fork{n}",
    "verify fork{n}",
    "battle map g --at {n}",
)


def campaign(tw):
    tw.start(AURELIA)
    tw("submit g Aurelia -", "build 1 Lancer\nform Guard")
    return "Aurelia", "load"


def battle(tw):
    tw("battle open g - --seed test", FORD)
    return "red", "units.Tanks.power"


@pytest.mark.parametrize("begin", [campaign, battle])
def test_no_point_gives_a_traceback(tw, begin):
    power, field = begin(tw)
    tw("run g")
    last = tw.json("show g")["event"]
    for n in sorted({*range(1, 15), *range(15, last, 6), last - 2, last - 1}):
        for command in COMMANDS:
            assert tw(command.format(n=n, power=power, field=field), status=None).status in (0, 1)


@pytest.mark.parametrize(
    "command",
    [
        "status g",
        "inbox g",
        "summary g",
        "reports g out",
        "csv g accounts -",
        "run g --dry-run --power red",
        "rules g --game",
    ],
)
def test_the_gms_other_commands_work_on_a_battle(tw, command):
    battle(tw)
    assert tw(command).out


def test_a_battle_has_no_sheet_to_mend(tw):
    battle(tw)
    assert "no sheets" in tw("mend g red --sheet - --reason slip", 'name = "red"', status=1).text
