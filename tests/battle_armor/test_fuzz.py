"""Random battles under random orders and doctrine: nothing fails, and the record sheets stay sound."""

import random

import pytest

from tests.battle_armor.table import PUBLISHED, mech, squad, table
from turnwright.systems.battle_armor.fitness import fatal_damage

ORDERS = [
    *("jump toward {unit}", "move toward {unit}", "run {point}", "jump {point}", "move {point} facing east"),
    *("stand up", "drop prone", "let go", "retreat", "fire at {unit}", "fire laser at {unit}"),
    *("fire SRMs at {unit}", "swarm {unit}", "swarm {unit}", "leg attack {unit}", "kick {unit}"),
    *("punch {unit} with both arms", "scrape", "scrape with both arms"),
]
WEAPONS = ["AC/20", "2 ML in LA", "SRM 6 in RL", "LRM 10", "flamer in H", "PPC"]
HARSH = [
    ("falls.after_damage", "5"),
    ("falls.after_criticals", "true"),
    ("falls.after_kicks", "true"),
    *PUBLISHED,
]


def random_unit(rng, side):
    x, y = rng.randint(0, 8), rng.randint(0, 8)
    if rng.random() < 0.5:
        return squad(x, y, side=side, troopers=rng.randint(1, 5))
    weapons = rng.sample(WEAPONS, rng.randint(0, 4))
    return mech(x, y, side=side, tons=20, jump=rng.choice([0, 4]), weapons=weapons, facing="north")


def random_order(rng, units, side):
    own = [name for name, unit in units.items() if unit["side"] == side]
    point = f"{rng.randint(0, 8)},{rng.randint(0, 8)}"
    return f"{rng.choice(own)}: {rng.choice(ORDERS).format(unit=rng.choice(list(units)), point=point)}"


@pytest.mark.parametrize("seed", range(12))
def test_a_random_battle_keeps_its_units_sound(seed):
    rng = random.Random(seed)
    units = {f"U{n}": random_unit(rng, ("red", "blue", "green")[n % 3]) for n in range(rng.randint(3, 7))}
    battle = table(
        [("battle.rounds", "8"), *rng.choice([[], HARSH]), ("mech.armor", rng.choice("02"))], **units
    )
    while not battle.world.ended:
        for side in rng.sample(list(battle.world.roster), rng.randint(0, 2)):
            battle.send(side, "\n".join(random_order(rng, units, side) for _ in range(15)))
        battle.run()
        for unit in map(battle.__getitem__, units):
            assert bool(fatal_damage(battle.game.context.rules, unit)) == (unit.out == "destroyed")
            if host := getattr(unit, "host", None):
                assert (battle[host].at, battle[host].out) == (unit.at, None)
            if hasattr(unit, "suits"):
                assert sum(unit.suits) + unit.damage == unit.suit * units[unit.name]["troopers"]
            else:
                assert min(*unit.armor.values(), *unit.structure.values()) >= 0
                assert unit.out or unit.prone or unit.legs
