import pytest

from tests.after_ether.support import done, fleet, force, refused, rule

OUTPOST = 'forces.Outpost = { location = "Rim", batches = { Mecha = 1 } }'


def test_a_force_is_formed_and_filled_in_one_turn():
    box = fleet("Mecha = 3")
    done(box, "form Guard\ntransfer 2 Mecha to Guard")
    assert (force(box)["batches"], force(box, "Guard")["batches"]) == ({"Mecha": 1}, {"Mecha": 2})


def test_an_empty_force_goes_to_its_first_batches():
    box = fleet("Mecha = 1", extra=OUTPOST)
    done(box, "form Guard\ntransfer 1 Mecha from Outpost to Guard")
    assert force(box, "Guard")["location"] == "Rim"


def test_a_renamed_force_keeps_its_tempo_and_its_place_in_line():
    box = fleet("Mecha = 1", extra=OUTPOST)
    done(box, "tempo Outpost patrol\nrename Outpost to Côte d'Or")
    assert list(box.show()["forces"]) == ["Côte d'Or", "Fleet"]
    assert force(box, "Côte d'Or")["tempo"] == "patrol"


def test_the_most_damaged_batch_is_scrapped_first():
    box = fleet("Mecha = 2")
    rule(box, "lose Aurelia 5 units of Mecha")
    done(box, "scrap 1 Mecha")
    assert (force(box)["units"], box.show()["load"]) == ({"Mecha": 20}, 15)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("form fleet", "already a force Fleet"),
        ("rename Outpost to FLEET", "already a force Fleet"),
        ("form Guard at Elsewhere", "no home, base or force of yours"),
        ("disband Fleet", "still has units"),
        ("merge Fleet into Fleet", "already in Fleet"),
        ("merge Outpost into Fleet", "Outpost is at Rim, but Fleet is at Prime"),
        ("scrap 1 Mecha", "say which force"),
        ("scrap 2 Mecha from Fleet", "only 1 batch"),
    ],
)
def test_refusals(order, reason):
    assert reason in refused(fleet("Mecha = 1", extra=OUTPOST), order)


def test_new_batches_form_another_reserve_if_the_first_has_left():
    box = fleet("", extra='forces.Reserve = { location = "Rim" }')
    box.run("build 1 Mecha", turns=3)
    assert (force(box, "Reserve 2")["location"], force(box, "Reserve")["batches"]) == ("Prime", {})
