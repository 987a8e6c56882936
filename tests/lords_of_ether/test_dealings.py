import pytest

from tests.after_ether.support import done, refused, rule, stock
from tests.lords_of_ether.support import game, nation, transtellar

RUDE = {"disadvantages": ["Undiplomatic"]}
SMOOTH = {"advantages": ["Diplomatic"], "areas": [{"name": "Hub"}]}
KIN = {"advantages": ["Special Relationship (dwarves, Borealis)"]}


@pytest.mark.parametrize(
    ("sender", "recipient", "price"),
    [
        (nation(), nation("Borealis"), 20),
        (nation(**RUDE), nation("Borealis"), 40),
        (nation(), nation("Borealis", **RUDE), 40),
        (nation(**RUDE), nation("Borealis", **RUDE), 40),
        (nation(**KIN), nation("Borealis", **RUDE), 20),
        (nation(**KIN, **RUDE), nation("Borealis", **RUDE), 40),
        (nation(advantages=["Special Relationship (elves)"]), nation("Borealis", **RUDE), 40),
        (transtellar(**SMOOTH), nation("Borealis", home="Hub", **RUDE), 20),
        (transtellar(**SMOOTH), nation("Borealis", home="Far", **RUDE), 40),
        (transtellar(**SMOOTH), nation("Borealis", **RUDE), 20),
        (nation(home="Hub", **RUDE), transtellar("Borealis", **SMOOTH), 20),
    ],
)
def test_what_it_costs_to_send_wealth(sender, recipient, price):
    box = game(sender, recipient)
    wealth, ether = done(box, "send 20 wealth to Borealis\nsend 5 ether to Borealis")
    assert (wealth.price, ether.price) == ({"wealth": price}, {"ether": 5})
    assert stock(box, "wealth", "Borealis") == 250 + box.show("Borealis")["monthly"]["wealth"] + 20


def test_a_deal_is_no_way_round_the_surcharge():
    box = game(nation(), nation("Borealis", **RUDE))
    done(box, "offer Borealis 30 wealth for 10 ether")
    done(box, "accept deal with Aurelia", "Borealis")
    assert (stock(box, "wealth"), stock(box, "wealth", "Borealis")) == (350 - 60, 350 + 30)


def test_a_grudge_is_undiplomatic_toward_one_power():
    box = game(nation())
    box.join(nation("Cygnus"))
    rule(box, "grant Aurelia Grudge (Cygnus)")
    verdicts = done(box, "send 5 wealth to Borealis\nsend 5 wealth to Cygnus")
    assert [verdict.price["wealth"] for verdict in verdicts] == [5, 10]


def test_a_check_foresees_the_surcharge(tw):
    tw("new g --rules lords-of-ether")
    tw("join g -", nation())
    tw("join g -", nation("Borealis", **RUDE))
    assert "needs 400 wealth" in tw("check g Aurelia -", "send 200 wealth to Borealis", status=1).text


def test_units_change_hands_unless_a_flaw_forbids_it():
    box = game(nation(military=20, designs={"Line": "4 PP"}, forces={"Army": {"batches": {"Line": 3}}}))
    done(box, "send 1 batch of Line to Borealis")
    assert (box.show("Borealis")["batches"], box.show("Borealis")["drafted"]) == ({"Line": 1}, 10_000)
    rule(box, "grant Borealis Not Invented Here")
    assert "Not Invented Here" in refused(box, "send 1 batch of Line to Borealis")
    rule(box, "grant Aurelia Patent Office")
    assert "Patent Office" in refused(box, "send 1 batch of Line to Borealis")


@pytest.mark.parametrize(
    ("title", "status"),
    [
        ("Orders for Aurelia, March 1000", 0),
        ("Aurelia 1000-3", 0),
        ("Aurelia, 03/1000", 0),
        ("Orders for Aurelia, Apr 1000", 1),
        ("Aurelia, 1000-04", 1),
        ("Aurelia and its 1001 orders\n[orders]", 0),
    ],
)
def test_a_title_names_its_month_in_any_usual_way(tw, title, status):
    tw("new g --rules lords-of-ether --start 1000-03")
    tw("join g -", nation())
    tw("check g Aurelia -", f"{title}\npass\n" + "[/orders]" * ("[" in title), status=status)


def test_a_mended_sheet_is_settled(tw):
    areas = [{"name": "Hub"}, {"name": "Rim"}]
    keys = {"traits": ["Networked"], "military": 20, "designs": {"Line": "4 PP"}}
    wanted = transtellar(
        areas=[*areas, {"name": "Deep", "host": "Far"}],
        advantages=["Mystical Members (associates)"],
        associates={"Far": 6},
        fusions=[{"physics": 1, "mental": 1}],
        forces={"Guard": {"garrison": True, "batches": {"Line": 2}}},
        **keys,
    )
    for name, sheet in (("g", transtellar(areas=areas, disadvantages=["Pariah"], **keys)), ("right", wanted)):
        tw(f"new {name} --rules lords-of-ether")
        tw(f"join {name} -", sheet)
        tw(f"run {name} --turns 2")
    tw("mend g Aurelia --sheet - --reason slip --settle", wanted)
    settled, right = (tw.json(f"show {name} Aurelia") for name in ("g", "right"))
    for key in (
        "stock",
        "monthly",
        "advantages",
        "disadvantages",
        "fusions",
        "associates",
        "forces",
        "ratings",
    ):
        assert settled[key] == right[key]
    assert [area["holds"] for area in settled["areas"].values()] == [
        a["holds"] for a in right["areas"].values()
    ]
