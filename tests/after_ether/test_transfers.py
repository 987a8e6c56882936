import pytest

from tests.after_ether.support import done, fleet, force, game, refused, rule, stock
from tests.support import Sandbox
from turnwright.common import limits

LANCER = 'Lancer = "Small Warship, +Armor"'


def test_what_is_sent_arrives_too_late_to_be_spent_that_quarter():
    box = game()
    box.submit("action (300 credits): a feast", "Borealis")
    done(box, "send 500 credits to Borealis")
    assert (stock(box, "credits"), stock(box, "credits", "Borealis")) == (5000, 200 + 500)


def test_batches_change_hands_where_they_stand_with_their_losses():
    box = fleet("Lancer = 2", LANCER)
    rule(box, "lose Aurelia 1 unit of Lancer\nadjust Borealis armor to 2")
    done(box, "send 2 Lancer to Borealis")
    received = force(box, "Reserve at Prime", "Borealis")
    assert (received["location"], received["units"]) == ("Prime", {"Lancer": 7})
    assert (box.show()["load"], received["load"]) == (0, 2 * (15 + 5 + 2))
    assert done(box, "build 1 Lancer", "Borealis")[0].price == {"ip": 44}


def test_a_received_design_is_numbered_only_if_its_name_means_something_else():
    box = fleet("Lancer = 2", LANCER)
    rule(box, "design Borealis lancer = Mecha")
    done(box, "send 1 Lancer to Borealis\nsend 1 Lancer to Borealis")
    assert box.show("Borealis")["batches"] == {"Lancer 2": 2}


def test_made_up_names_stay_within_the_limit():
    name = "L" * limits.NAME_LENGTH
    box = fleet(f"{name} = 1", f'{name} = "Mecha, +Armor"')
    rule(box, f"design Borealis {name} = Mecha\nplace Aurelia Fleet at {name}")
    done(box, f"send 1 {name} to Borealis")
    assert force(box, f"Reserve at {name[:-11]}", "Borealis")["batches"] == {f"{name[:-2]} 2": 1}


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("send 1 influence to Borealis", "cannot be sent"),
        ("send 1 Lancer to Aurelia", "to itself"),
        ("send 1 Lancr to Borealis", "did you mean 'Lancer'"),
        ("send 5 credts to Borealis", "did you mean 'credits'"),
        ("send 3 Lancer to Borealis", "only 2 batches"),
    ],
)
def test_refusals(order, reason):
    assert reason in refused(fleet("Lancer = 2", LANCER), order)


def test_nothing_is_sent_to_a_retired_nation():
    box = fleet("Mecha = 1")
    rule(box, "retire Borealis")
    assert "is retired" in refused(box, "send 1 Mecha to Borealis")


def test_the_recipient_may_come_first():
    game = Sandbox()
    game.run("send Borealis 50 credits\ngive Borealis 1 Lancer")
    assert (game.show("Borealis")["stock"]["credits"], game.show("Borealis")["batches"]) == (
        250,
        {"Lancer": 1},
    )
