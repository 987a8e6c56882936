import pytest

# At the strategic scale tanks and infantry see 4 squares and fire 3. The Ghost's guns reach 20.
FORD = """
system = "mobs"
scale = "strategic"
officers.Vey = { side = "red", leadership = 5 }
[units]
Tanks = { side = "red", officer = "Vey", type = "Tank", power = 15, at = [0, 0] }
Rifles = { side = "blue", type = "Infantry", power = 25, at = [3, 0], loadout = "Anti-Armor" }
Ghost = { side = "blue", type = "Mobile Artillery", power = 15, at = [12, 0] }
"""


def units(tw, options=""):
    return tw.json(f"show b {options}")["units"]


def play(tw, red="pass", blue="pass", gm=None):
    """One round. A check may refuse what the round allows, so its exit code is no matter here."""
    if gm:
        tw("gm b -", f"because: a test\n{gm}")
    for side, orders in (("red", red), ("blue", blue)):
        if orders:
            faults = tw.json(f"battle check b {side} -", orders, status=None)["problems"]
            tw(f"battle submit b {side} -", orders, status=1 if faults else 0)
    return tw("battle run b")


@pytest.fixture
def ford(tw):
    tw.write("ford.toml", FORD)
    tw("battle open b ford.toml --seed test")
    return tw
