"""A GM and three players, from the token to a hand-over, with no browser and no link."""

from tests.discord.standin.people import File
from tests.support import AURELIA, BOREALIS

CYGNUS = """
name = "Cygnus"
ratings = { population = 60, economy = 200, trade = 50, industry = 40, logistics = 300 }
stock = { credits = 300 }
"""
ROOMS = ("g", "gm", "aurelia", "borealis", "cygnus")
PLOT = "bribe the harbour master"


def test_a_game_from_set_up_to_a_hand_over(table, tw, time):
    gm, ann, bob, cy, dee = table.gm, table.ann, table.bob, table.cy, table.dee
    tw.start(AURELIA, BOREALIS)
    tw("map generate g --places 12 --adopt")

    assert "Its channels are ready" in table.set_up().text
    gm("gm seat", player=ann, power="Aurelia")
    gm("gm seat", player=bob, power="borealis")
    assert "The sheet of Cygnus is with the GM" in cy.fill(cy("apply"), CYGNUS).text
    table.settle()
    assert "Cygnus joined g" in gm.press("Approve", table.channel("gm")).text
    table.settle()
    assert {name: table.readers(name) for name in ROOMS} == {
        "g": {"gwen", "ann", "bob", "cy", "dee"},
        "gm": {"gwen"},
        "aurelia": {"gwen", "ann"},
        "borealis": {"gwen", "bob"},
        "cygnus": {"gwen", "cy"},
    }

    # The first turn: orders in a form, as a file and from a message, and the GM runs it.
    orders = f"offer Borealis 100 credits for nothing\nconquer the moon\naction: {PLOT}"
    echo = ann.fill(ann("orders"), orders).text
    assert "2 lines sound, 1 refused" in echo
    assert "conquer the moon" in echo
    assert "1 line sound" in bob("orders", file=File("orders.txt", b"pass")).text
    sent = cy.mark("Send as orders", cy.at("cygnus").say("expand trade 5"))
    assert "Cygnus is ready" in cy.press("Ready", sent).text
    gm.fill(gm.press("Approve", gm("gm inbox")), "He takes the money.")
    status = gm("gm status")
    assert "3 of 3 powers in, 1 ready" in status.text
    assert "ran 1001-Q1" in gm.press("Run it", status).text
    table.settle()
    assert "He takes the money." in table.channel("aurelia").text
    for name in ("g", "aurelia", "borealis", "cygnus"):
        pictures = [data for each in table.channel(name).messages for data in each.files.values()]
        assert [data[:4] for data in pictures] == [b"\x89PNG"]

    # The second: a deal is accepted with a button, the late player is reminded, and the deadline runs it.
    gm("gm deadline", at="in 2 days")
    assert "1 line sound" in bob.press("Accept", table.channel("borealis")).text
    ann("ready")
    time.serve_until("2027-01-07 12:00")
    table.settle()
    pinged = {name: set().union(*(each.pinged for each in table.channel(name).messages)) for name in ROOMS}
    assert pinged == {"g": set(), "gm": set(), "aurelia": set(), "borealis": set(), "cygnus": {"cy"}}
    time.serve_until("2027-01-08 12:00")
    table.settle()
    assert tw.json("show g")["turn"] == "1001-Q3"
    assert "was struck" in table.channel("borealis").text
    assert "100" in bob("why", figure="credits").text

    gm.fill(gm("gm publish"), "# A gift\n\nAurelia is **generous**.")
    table.settle()
    assert "Aurelia is **generous**." in table.channel("g").text

    # Dee takes Cygnus over, and Cy is left with what anyone has.
    assert "That ends the seat of cy" in gm("gm handover", power="Cygnus", to=dee).text
    table.settle()
    assert table.readers("cygnus") == {"gwen", "dee"}
    assert "Cygnus" in dee("report").text
    assert "you have no seat" in cy("report").text

    assert [name for name in ROOMS if PLOT in table.channel(name).text] == ["aurelia"]
    assert table.world.general.messages == []
    assert table.waiting() == {}
    tw("verify g")
