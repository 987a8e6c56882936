import pytest

from tests.after_ether.support import done, fleet, force, refused, rule

CASTERS = "casters = { Mira = 3, Pim = 1 }\n"


def host(design="Mecha", extra="", batches=2):
    return fleet(f"Host = {batches}", f'Host = "{design}"', CASTERS + extra)


@pytest.mark.parametrize(
    ("design", "order", "ether", "effect"),
    [
        ("Mecha", "2 Host with armor", 2, "armor +1 through 1001-Q1"),
        ("Mecha", "1 Host with armor 3 by Mira for a year", 6, "armor +3 through 1001-Q4"),
        ("Large Warship", "2 Host with armor 2 by Mira", 12, "armor +2 through 1001-Q1"),  # 2 x 2 x 3
        ("Mecha, +Armor", "1 Host with armor 3 by Mira", 3, "armor +2 through 1001-Q1"),
    ],
)
def test_price_and_effect(design, order, ether, effect):
    box = host(design)
    assert done(box, f"enchant {order}")[0].price == {"ether": ether}
    assert list(force(box)["enchantments"]) == [f"Host, {effect}"]


@pytest.mark.parametrize(
    ("design", "order", "reason"),
    [
        ("Mecha", "armor 2", "pool gives only level 1"),
        ("Mecha", "armor 2 by Pim", "only up to level 1"),
        ("Mecha", "armor 4 by Mira", "up to level 3"),
        ("Dogfighters", "mobility", "cannot use the mobility"),
        ("Mecha, +Umbral", "shields", "cannot use the shields"),
    ],
)
def test_refusals(design, order, reason):
    assert reason in refused(host(design), f"enchant 1 Host with {order}")


@pytest.mark.parametrize(
    ("design", "magic", "slots"), [("Mecha", 0, 1), ("Mecha", 1, 2), ("Mecha, +Casting Chambers", 1, 4)]
)
def test_magic_and_circuits_make_room(design, magic, slots):
    aptitudes = ["armor", "melee", "stealth", "sensors", "command"][: slots + 1]
    orders = "\n".join(f"enchant 1 Host with {aptitude} by Mira" for aptitude in aptitudes)
    assert f"each holds {slots}" in refused(host(design, f"aptitudes.magic = {magic}", 1), orders)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("armor", "melee by Mira"),
        ("armor by Mira", "melee"),
        ("armor", "melee"),
        ("ecm by Pim", "ecm by Mira"),
    ],
)
def test_the_pool_stands_alone_and_an_aptitude_is_raised_once(first, second):
    box = host("Mecha, +Casting Circuits", batches=1)
    assert "with room" in refused(box, f"enchant 1 Host with {first}\nenchant 1 Host with {second}")


def test_a_caster_has_thirteen_weeks_a_quarter():
    box = host("Castle", "aptitudes.magic = 1", 40)
    orders = "enchant 39 Host with armor by Pim\n"  # (2 + 1) x 13
    assert "has 0 left" in refused(box, orders + "enchant 1 Host with armor by Pim")
    done(box, orders)


def test_enchantments_lapse_or_are_expended():
    box = host()
    done(box, "enchant 1 Host with armor\nenchant 1 Host with melee for a year")
    box.run()
    assert force(box)["enchantments"] == {"Host, melee +1 through 1001-Q4": 1}
    rule(box, "expend Aurelia Fleet")
    assert force(box)["enchantments"] == {}
