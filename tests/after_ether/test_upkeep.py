from decimal import Decimal

import pytest

from tests.after_ether.support import done, fleet, force, refused, rule, stock


def burnt(batches, tempo, **settings):
    box = fleet(batches, ether=0, ether_stock=1000, settings=settings)
    done(box, f"tempo Fleet {tempo}")
    return 1000 - stock(box, "ether")


def warned(box, start):
    return [message for message in box.warnings() if message.startswith(start)]


@pytest.mark.parametrize(
    ("tempo", "ether"),
    [("idle", 0), ("active", 2), ("patrol", 3), ("battle", 6), ("battle 5", 8), ("priority", 15)],
)
def test_ether_goes_by_tempo_rounded_up(tempo, ether):
    assert burnt("Mecha = 10", tempo) == ether  # a footprint of 150


@pytest.mark.parametrize(
    ("kind", "ether"), [('"Levy Infantry"', 30), ("Bunkers", 30), ("Minefield", 0), ("Walls", 3)]
)
def test_a_lighter_load_does_not_always_save_ether(kind, ether):
    assert burnt(f"{kind} = 20", "priority") == ether


def test_very_low_upkeep_may_be_set_to_save_ether():
    assert burnt("Bunkers = 20", "priority", upkeep__very_low_saves_ether="true") == 8  # 7.5


@pytest.mark.parametrize("tempo", ["battle 6", "battle 3.5", "patrol 3"])
def test_a_rate_must_suit_its_tempo(tempo):
    assert "the rate of" in refused(fleet("Mecha = 1"), f"tempo Fleet {tempo}")


@pytest.mark.parametrize(("burns", "left"), [("false", 100), ("true", 98)])
def test_a_batch_burns_nothing_in_the_quarter_of_its_delivery(burns, left):
    box = fleet("", ether=0, ether_stock=100, settings={"upkeep__new_batches_burn": burns})
    box.run("tempo Fleet priority\nbuild 1 Mecha into Fleet", turns=3)
    assert stock(box, "ether") == left
    box.run()
    assert stock(box, "ether") == left - 2


def test_the_later_force_slows_down_for_want_of_ether():
    box = fleet("Castle = 20", extra="forces.First.batches = { Castle = 20 }", ether=20)
    done(box, "tempo Fleet battle\ntempo First battle")
    assert stock(box, "ether") == 2  # 20 - 3 x 4 - 3 x 2
    assert warned(box, "Out of") == ["Out of ether: Fleet could not pay for rate 4, and ran at rate 2."]
    assert force(box)["rate"] == 4


def test_a_nation_in_debt_for_ether_burns_none():
    box = fleet("Mecha = 1", ether=0, ether_stock=-5)
    done(box, "tempo Fleet active")
    assert stock(box, "ether") == -5
    assert warned(box, "Out of") == ["Out of ether: Fleet could not pay for rate 1, and ran at rate 0."]


def test_a_warning_names_the_quarter_in_which_ether_runs_out():
    box = fleet("Castle = 20", ether=2, ether_stock=25)
    done(box, "tempo Fleet battle")  # 12 out and 2 in: 15, 5, -5
    assert len(warned(box, "Ether will run out in 1001-Q3")) == 1


@pytest.mark.parametrize(("logistics", "warnings"), [(22.5, 0), (22, 1)])
def test_only_a_load_above_logistics_is_flagged(logistics, warnings):
    box = fleet('"Levy Infantry" = 3', logistics=logistics)
    box.run()
    assert (box.show()["load"], len(warned(box, "Overload"))) == (Decimal("22.5"), warnings)


def test_a_force_follows_a_change_in_its_tempos_rates():
    box = fleet("Mecha = 1")
    done(box, "tempo Fleet patrol")
    rule(box, "set tempo.patrol = { least = 3, most = 3, usual = 3 }")
    assert force(box)["rate"] == 3
