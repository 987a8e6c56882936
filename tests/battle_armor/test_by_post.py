"""The example battle, as its GM and players meet it at the command line."""

import pytest

from tests.docs.runner import DOCS, ROOT
from turnwright.orders.forms import usage
from turnwright.reports.formats import FORMATS
from turnwright.systems.battle_armor.commands import COMMANDS

EXAMPLE = ROOT / "turnwright" / "demo" / "battles" / "elementals.toml"


@pytest.fixture
def ambush(tw):
    tw("battle open b - --seed test", EXAMPLE.read_text(encoding="utf-8"))
    for side in ("clan", "lance"):
        tw(
            f"battle submit b {side} -",
            EXAMPLE.with_name(f"elementals-{side}.txt").read_text(encoding="utf-8"),
        )
    return tw


def test_a_battle_is_reported_proved_replayed_and_rewound(ambush):
    ambush("battle run b")
    after_one = ambush.json("show b")["units"]
    assert after_one["Charlie"]["salvos"] == 1
    for format in FORMATS:
        assert "Hunchback" in ambush(f"battle report b Clan --format {format}").out
    ambush("gm b -", "damage Griffin rear CT by 12: a mine")
    ambush("run b --turns 2")
    ambush("verify b")
    assert ambush.json("replay b")["identical"]
    damage = ambush.json("show b")["units"]["Griffin"]["damage"]
    assert ambush.json("explain b Clan units.Griffin.damage")["value"] == damage >= 12
    ambush("rewind b --to round-1 --reason test")
    assert ambush.json("show b")["units"]["Hunchback"] == after_one["Hunchback"]


def test_a_side_sees_the_enemys_deeds_and_never_its_lines(ambush):
    ambush("battle submit b Lance - --add", "Griffin: kick Alpha", status=1)
    ambush("battle run b")
    seen = ambush("log b --as Clan").out + ambush("battle report b Clan").out
    assert "Griffin fires its PPC" in seen
    assert "everything" not in seen
    assert "kick Alpha" not in seen


def test_each_faulty_ruling_says_why(ambush):
    faults = [
        ("damage Griffin tail by 3", "no location 'tail'"),
        ("damage Alpha head by 3", "no suit called 'head'"),
        ("damage Charlie trooper 5 by 3", "trooper 5 is dead"),
        ("damage Griffin head by 5000", "runs from 0 to 1000"),
        ("damage Griffon head by 5", "did you mean 'Griffin'"),
        ("armor Alpha trooper 1 to 11", "runs from 0 to 10"),
        ("repair Griffin gyro", "no critical hit on 'gyro'"),
        ("repair Alpha gyro", "no critical hit on 'gyro'"),
        ("adjust Griffin damage by 3", "which `damage` and `armor` change"),
        ("clear Griffin of prone", "no condition 'prone'"),
    ]
    problems = ambush.json("gm b -", "\n".join(f"{order}: a test" for order, _ in faults), status=1)[
        "problems"
    ]
    for (_, message), problem in zip(faults, problems, strict=True):
        assert message in problem["message"]


def test_the_page_has_every_order():
    page = (DOCS / "battle-armor.md").read_text(encoding="utf-8")
    assert [kind for kind in COMMANDS.handlers if f"`{usage(kind.forms[0]).split()[0]}" not in page] == []
