"""What open books show of another power, and what stays its own."""

import pytest

from tests.lords_of_ether.support import nation, transtellar
from tests.support import Sandbox
from turnwright.systems.after_ether.state import Batch, Force, Nation
from turnwright.systems.homebrew.state import Realm as Homeland
from turnwright.systems.lords_of_ether.state import Realm

OPEN = "--set books.open=true"


def seen_by_borealis(tw):
    commands = ("show g Aurelia --as Borealis", "diff g start now --as Borealis", "bulletin g")
    return " ".join(tw(f"{command} {style}").text for command in commands for style in ("", "--json"))


@pytest.mark.parametrize("kind", [Nation, Realm, Homeland])
def test_a_new_field_of_a_power_is_private(kind):
    class Scheming(kind):
        plot: str = ""

    assert Scheming("Aurelia", plot="poison").published() == Scheming("Aurelia")


def test_a_new_field_of_a_force_or_of_a_batch_is_private():
    class Cursed(Batch):
        curse: str = ""

    class Sealed(Force):
        orders: str = ""

    force = Sealed("Fleet", "Prime", {"1": Cursed("1", "Lancer", curse="rust")}, orders="strike at dawn")
    assert force.published() == Sealed("Fleet", "Prime", {"1": Cursed("1", "Lancer")})


def test_what_a_power_only_intends_leaves_its_open_books_as_they_were():
    scheming, idle = Sandbox(), Sandbox()
    scheming.run("stance Home Fleet withdraw\noffer alliance to Borealis\nevery turn: action: watch Borealis")
    idle.run()
    assert scheming.game.context["Aurelia"] != idle.game.context["Aurelia"]
    assert scheming.game.context["Aurelia"].published() == idle.game.context["Aurelia"].published()


def test_the_gms_reason_and_the_place_of_a_base_to_come_are_not_shown(tw):
    tw.start(options=OPEN)
    tw("gm g -", "modify Aurelia industry -10%: your heir is a traitor")
    tw("submit g Aurelia -", "expand logistics base at Xyzzy")
    tw("run g")
    own, seen = tw("show g Aurelia --json").text, seen_by_borealis(tw)
    for secret in ("traitor", "Xyzzy"):
        assert secret in own
        assert secret not in seen
    assert tw.json("show g Aurelia --as Borealis")["effective"]["industry"] == 200 - 20


def test_a_force_does_not_give_away_the_shadow_area_that_it_stands_at(tw):
    areas = [{"name": "Hub"}, {"name": "Den", "host": "Borealis", "shadow": True}]
    forces = {
        name: {"location": place, "batches": {"Line": 1}} for name, place in (("A", "Hub"), ("B", "Den"))
    }
    tw(f"new g --rules lords-of-ether {OPEN}")
    tw("join g -", nation("Borealis"))
    tw(
        "join g -",
        transtellar(
            traits=["Low Profile"], areas=areas, military=20, designs={"Line": "4 PP"}, forces=forces
        ),
    )
    assert list(tw.json("show g Aurelia --as Borealis")["forces"]) == ["A"]
    assert "Den" not in seen_by_borealis(tw)
