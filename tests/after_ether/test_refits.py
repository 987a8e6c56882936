import pytest

from tests.after_ether.support import done, fleet, force, paid, refused, rule


def plans(box):
    return [(project["cost"], project["turns"]) for project in box.show()["projects"]]


def yard(old, new, **options):
    return fleet("Old = 2", f'Old = "{old}", New = "{new}"', **options)


@pytest.mark.parametrize(
    ("old", "new", "plan"),
    [
        ("Mecha", "Mecha, +Armor", (10, 1)),
        ("Mecha, +Armor", "Mecha, +Melee", (10, 1)),  # an exchange is one modification
        ("Mecha, -Armor", "Mecha, +Melee, +ECM", (20, 2)),
        ("Crack Infantry", "Crack Infantry, +2 Armor", (10, 2)),
        ("Battlesuits", "Battlesuits, +Armor", (5, 1)),
        ("Large Warship", "Large Warship, +Armor", (10, 3)),  # x3 adds 2 quarters, and no IP
        ("Small Carrier", "Small Carrier, 2 collars", (10, 1)),
    ],
)
def test_the_price_of_a_refit(old, new, plan):
    box = yard(old, new, industry=0)
    done(box, "refit 1 Old to New")
    assert plans(box) == [plan]


def test_a_refit_may_be_set_to_bear_the_multiplier():
    box = yard("Large Warship", "Large Warship, +Armor", settings={"refit__multiplied": "true"})
    assert done(box, "refit 1 Old to New")[0].price == {"ip": 30}


@pytest.mark.parametrize(
    ("new", "reason"),
    [("Strikers", "not the type"), ("Mecha, Elite", "not the type"), ("Mecha", "nothing to refit")],
)
def test_refusals(new, reason):
    assert reason in refused(yard("Mecha", new), "refit 1 Old to New")


def test_a_batch_in_the_yards_is_neither_refitted_again_nor_sent():
    box = yard("Mecha", "Mecha, +3 Armor")
    assert "only 0 batches" in refused(box, "refit 2 Old to New\nrefit 1 Old to New")
    assert "only 0 batches" in refused(box, "send 1 Old to Borealis")


def test_a_refit_follows_its_batch_and_keeps_its_losses():
    box = yard("Mecha", "Mecha, +2 Armor")
    done(box, "refit 2 Old to New")
    rule(box, "lose Aurelia 25 units of Old")
    assert len(paid(box)) == 1
    done(box, "form Guard\nmerge Fleet into Guard")
    assert (force(box, "Guard")["units"], box.show()["load"]) == ({"New": 15}, 25)


def test_a_repair_costs_the_share_that_was_lost():
    box = fleet("Mecha = 1")
    rule(box, "lose Aurelia 7 units of Mecha")
    done(box, "repair 1 Mecha")
    assert plans(box) == [(6, 2)]  # 7/20 of 15 IP and of 3 quarters, rounded up
    box.run()
    assert force(box)["units"] == {"Mecha": 20}
    assert "waiting for repair" in refused(box, "repair 1 Mecha")


def test_further_losses_cancel_a_repair():
    box = fleet("Mecha = 1")
    rule(box, "lose Aurelia 10 units of Mecha")
    done(box, "repair 1 Mecha")
    rule(box, "lose Aurelia 5 units of Mecha")
    box.run()
    assert (paid(box), force(box)["units"]) == ([], {"Mecha": 5})


def test_losses_keep_their_share_when_the_batch_size_changes():
    box = fleet("Mecha = 1")
    rule(box, "lose Aurelia 15 units of Mecha\nset units.Mecha.batch = 8")
    assert force(box)["units"] == {"Mecha": 2}
    assert done(box, "repair 1 Mecha")[0].price == {"ip": 12}  # 6/8 of 15, rounded up
