"""Nations whose forces all stand at Prime."""

from tests.after_ether.support import sheet

AURELIA = sheet(
    """
    aptitudes = { shields = 1 }
    designs = { Lancer = "Small Warship, +Weaponry, +Armor" }
    forces.Fleet.batches = { Lancer = 2 }
    """,
    ether_stock=100,
)
BOREALIS = sheet('forces.Pickets.batches = { "Patrol Ships" = 2, "Medium Warship" = 1 }', "Borealis")
CYGNUS = sheet("forces.Guard.batches = { Dogfighters = 1 }", "Cygnus")


def rule(tw, lines, status=0):
    return tw("gm g -", f"because: a test\n{lines}", status)


def at_war(tw, *sheets):
    """The game `g`, in which Aurelia is at war with Borealis."""
    tw.start(*sheets or (AURELIA, BOREALIS))
    rule(tw, "relation Aurelia to Borealis is war")
    return tw


def force(tw, power="Aurelia", name="Fleet"):
    return tw.json(["show", "g", power])["forces"][name]
