"""War, peace and alliance."""

import pytest

from tests.after_ether.support import refused, rule, ruling_refused
from tests.campaign.war.support import AURELIA, BOREALIS, CYGNUS
from tests.support import Sandbox
from turnwright.events.base import PUBLIC, audience_of


def three(relation="peace"):
    box = Sandbox(AURELIA, BOREALIS, CYGNUS)
    if relation != "peace":
        rule(box, f"relation Aurelia to Borealis is {relation}")
    return box


def relation(box):
    ours, theirs = box.show()["relations"], box.show("Borealis")["relations"]
    assert ours.get("Borealis") == theirs.get("Aurelia")
    return ours.get("Borealis", "peace")


def told(box, audience):
    return [event.tell() for event in box.events if event.audience == audience and not event.routine]


@pytest.mark.parametrize("powers", [("Aurelia", "Borealis"), ("Borealis", "Aurelia")])
@pytest.mark.parametrize(
    ("before", "one", "other", "after"),
    [
        ("peace", "declare war on {}", "pass", "war"),
        ("peace", "declare war on {}", "declare war on {}", "war"),
        ("peace", "declare war on {}", "offer alliance to {}", "war"),
        ("peace", "offer alliance to {}", "pass", "peace"),
        ("peace", "offer alliance to {}", "accept alliance with {}", "alliance"),
        ("war", "offer peace to {}", "pass", "war"),
        ("war", "offer peace to {}", "offer peace to {}", "peace"),
        ("alliance", "end alliance with {}", "pass", "peace"),
        ("alliance", "end alliance with {}", "declare war on {}", "war"),
    ],
)
def test_it_makes_no_difference_who_acts_first(powers, before, one, other, after):
    box = three(before)
    box.submit(one.format(powers[1]), powers[0])
    box.run(other.format(powers[0]), powers[1])
    assert relation(box) == after
    assert len(told(box, PUBLIC)) == (before != after)
    if before != after:
        assert not any(box.show(power)[key] for power in powers for key in ("offers_made", "offers_received"))


def test_an_offer_is_private_and_stands_until_it_is_met():
    box = three("war")
    box.run("offer peace to Borealis")
    assert any("Aurelia offers peace" in text for text in told(box, audience_of("Borealis")))
    assert told(box, PUBLIC) == told(box, audience_of("Cygnus")) == []
    box.run(turns=2)
    box.run("offer peace to Aurelia", "Borealis")
    assert told(box, PUBLIC) == ["Aurelia and Borealis are now at peace."]


def test_an_offer_withdrawn_as_it_is_accepted_is_not_met():
    box = three()
    box.run("offer alliance to Borealis")
    box.submit("offer alliance to Aurelia", "Borealis")
    box.run("withdraw offer to Borealis")
    assert relation(box) == "peace"
    assert box.show("Borealis")["offers_received"] == {}
    assert box.show()["offers_received"] == {"Borealis": "alliance"}


@pytest.mark.parametrize(
    ("before", "order", "reason"),
    [
        ("war", "declare war on Borealis", "you are at war with Borealis"),
        ("war", "offer alliance to Borealis", "you are at war with Borealis"),
        ("peace", "offer peace to Borealis", "you are at peace with Borealis"),
        ("peace", "end alliance with Borealis", "you are at peace with Borealis"),
        ("peace", "withdraw offer to Borealis", "no offer"),
        ("peace", "declare war on Aurelia", "two different powers"),
        ("peace", "stance Fleet panic", "no stance 'panic'"),
    ],
)
def test_refusals(before, order, reason):
    assert reason in refused(three(before), order)


def test_the_gms_word_ends_offers():
    box = three()
    box.run("offer alliance to Borealis")
    rule(box, "relation Borealis to Aurelia is war")
    assert box.show()["offers_made"] == box.show("Borealis")["offers_received"] == {}
    assert "already at war" in ruling_refused(box, "relation Aurelia to Borealis is war")


def test_enemies_sight_each_other_and_the_gm_is_called_once():
    box = three()
    box.run("declare war on Borealis")
    assert box.show("Borealis")["sightings"] == {
        "Aurelia": {"Fleet": {"turn": "1001-Q1", "place": "Prime", "batches": {"Small Warship": 2}}}
    }
    assert box.show("Cygnus")["sightings"] == {}
    (call,) = (event for event in box.events if "meets" in event.tell())
    assert (call.audience, call.tell().partition(",")[0]) == ("gm", "Aurelia meets Borealis at Prime")


def test_a_force_that_has_left_is_not_met():
    box = three()
    box.run("declare war on Borealis\nmove Fleet to Elsewhere")
    assert box.show("Borealis")["sightings"] == {}


def test_open_books_show_relations_and_keep_intentions(tw):
    tw.start(AURELIA, BOREALIS, CYGNUS, options="--set books.open=true")
    tw("submit g Aurelia -", "declare war on Borealis\noffer alliance to Cygnus\nstance Fleet withdraw")
    tw("run g")
    bulletin = tw("bulletin g").text
    assert "Aurelia and Borealis are at war." in bulletin
    assert "offer" not in bulletin
    assert "withdraw" not in bulletin
