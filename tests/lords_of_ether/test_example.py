"""Two nations and two transtellars, played through two years from the files in `examples`."""

from decimal import Decimal
from pathlib import Path

import pytest

from tests.support import Terminal

EXAMPLE = Path(__file__).parents[2] / "examples" / "lords-of-ether"
POWERS = {"ashmark": "Ashmark", "veyra": "Veyra", "wayfarers": "Wayfarers", "zenith": "Zenith Combine"}
MONTHS = [f"{year}-{month:02}" for year in (1000, 1001) for month in range(1, 13)]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """No line of the example may be refused, or `submit` would exit 1."""
    tw = Terminal(tmp_path_factory.mktemp("example") / "game.db")
    tw("new g --rules lords-of-ether --seed example")
    for month in MONTHS:
        folder = EXAMPLE / month
        for sheet in sorted(folder.glob("*.toml")):
            tw(["join", "g", sheet])
        if (folder / "gm.txt").exists():
            tw(["gm", "g", folder / "gm.txt"])
        if month == "1001-02":
            tw("battle engage g Greenhold --name greenhold")
            tw("battle run greenhold --to-end")
            tw("battle settle g greenhold")
        for stem, power in POWERS.items():
            if (orders := folder / f"{stem}.txt").exists():
                tw(["submit", "g", power, orders])
        tw("run g")
    return tw


def show(tw, power, at="now"):
    return tw.json(["show", "g", power, "--at", at])


def test_it_replays_and_verifies_with_the_mercenaries_dice(played):
    assert played.json("show g")["turn"] == "1002-01"
    assert played.json("replay g")["identical"]
    assert played.json("verify g")["rolls"] == 3  # after the first month, and as each year turned


def test_veyra_grows_on_its_fertility_spending(played):
    # Industry 40 is under a bonus of 50 and over half of it: 2%, doubled, on 100 + 50.
    assert show(played, "Veyra", "1000-12")["population"] == 106
    # Four test-tube births, then 4% again.
    assert show(played, "Veyra")["population"] == Decimal("114.4")


def test_ashmark_s_garrison_lightens_its_civil_order(played):
    # 20 units of soldiers guard the 20 of subjects, and 30 of security keep 30 of 120 citizens in line.
    assert show(played, "Ashmark", "1000-06")["civil_order_due"] == 120 - 30 * 6 // 12


def test_the_shadow_area_is_found_when_it_outgrows_its_host(played):
    # A quarter of Ashmark's 110 industry hides 14 points, and not 28.
    assert show(played, "Ashmark", "1001-05")["guests"] == {"Zenith Combine": ["Cinder"]}
    assert show(played, "Ashmark", "1001-06")["guests"] == {"Zenith Combine": ["Cinder", "Undermarket"]}
    assert "Undermarket" not in played("report g Ashmark --turn 1001-05").text


def test_the_nomads_move_or_overstay(played):
    areas = show(played, "Wayfarers")["areas"]
    assert {name: area["overstayed"] for name, area in areas.items()} == {"Far Reach": False, "Harrow": True}


def test_the_battle_costs_units(played):
    def units(at):
        forces = (
            show(played, "Ashmark", at)["forces"]["First Army"],
            show(played, "Veyra", at)["forces"]["Greenwatch"],
        )
        return sum(n for force in forces for n in force["units"].values())

    assert units("1001-02") < units("1001-01")


@pytest.mark.parametrize("power", POWERS.values())
def test_each_power_has_a_report_and_a_template_that_checks(played, power):
    assert f"{power}: 1001-12" in played(["report", "g", power]).text
    played(["check", "g", power, "-"], played(["template", "g", power]).out)


def test_a_figure_is_explained_back_to_its_rules(played):
    text = played("explain g Ashmark monthly.industry").text
    assert "Dissatisfied Population" in text
    assert "bonus, source" in text
