"""Random battles, orders and house rules: nothing fails, and every battle ends."""

import random

import pytest

from tests.mobs.field import Battle, battle_file, field, giant, hulk, red
from turnwright.systems.mobs.commands import ACTIONS

RULES = field(T=red("Tank", 1), H=hulk()).game.context.rules
NUMBERS = ("damage", "penetration", "shock", "blast", "power", "amount", "uses", "cooldown")


def random_settings(rng):
    figures = [(f'tactics."{name}".{rng.choice(NUMBERS)}', rng.choice("0019")) for name in RULES.tactics]
    charts = [
        (
            f'types."{kind}".chart',
            str(
                [
                    [n, rng.choice(["", "1d6"]), 0, 9, name]
                    for n, name in enumerate(rng.sample(list(RULES.tactics), 12), 1)
                ]
            ),
        )
        for kind in RULES.types
    ]
    return [*figures, *charts, ("command.stacking", "0"), ("morale.die", "1")]


def random_unit(rng, side):
    place = {"side": side, "at": [rng.randint(0, 12), rng.randint(0, 12)]}
    if rng.random() < 0.15:
        return giant(**place, ats=rng.randint(0, 1), deflection=30)
    led = {"officer": "Red"} if side == "red" else {}
    return place | led | {"type": rng.choice(list(RULES.types)), "power": rng.choice([3, 15, 25, 50])}


def random_order(rng, battle, name, units):
    has = battle.game.system.combat.details(battle[name], battle.game.context)["tactics"]
    verb = rng.choice([each for each in ACTIONS if each in has or each in ("attack", "move", "rest")])
    target, point = rng.choice(units), f"{rng.randint(0, 12)},{rng.randint(0, 12)}"
    blanks = rng.choice(["", target, target, point, f"{target} 2", f"{target} and {rng.choice(units)}"])
    return f"{name}: {verb} {blanks}"


@pytest.mark.parametrize("seed", range(30))
def test_a_random_battle_ends(seed):
    rng = random.Random(seed)
    units = {f"U{n}": random_unit(rng, ("red", "blue", "green")[n % 3]) for n in range(rng.randint(3, 9))}
    land = (
        {"ground": "water", "terrain": {"cover": [[-9, -1, 20, -5]], "difficult": [[13, 0, 15, 9]]}}
        if seed % 3
        else {}
    )
    settings = [("battle.rounds", "8"), *(random_settings(rng) if seed % 4 == 0 else ())]
    battle = Battle(battle_file(units, rng.choice(["operational", "strategic"]), **land), settings)
    for _ in range(8):
        for side in () if battle.world.ended else rng.sample(list(battle.world.roster), 2):
            own = [name for name, unit in units.items() if unit["side"] == side]
            battle.send(
                side, "\n".join(random_order(rng, battle, rng.choice(own), list(units)) for _ in range(20))
            )
        if not battle.world.ended:
            battle.run()
    assert battle.world.ended
    for unit in map(battle.__getitem__, units):
        assert (unit.power == 0) == (unit.out == "destroyed")
        assert 1 <= unit.morale <= 5
        assert unit.shock >= 0
