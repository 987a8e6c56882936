"""What a unit can still do, given its damage."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from turnwright.common.numbers import divide_up
from turnwright.common.wording import counted
from turnwright.systems.battle_armor.anatomy import LEGS, LOCATIONS, VITALS, Location
from turnwright.systems.battle_armor.rulebook import Component, Rules
from turnwright.systems.battle_armor.units import Fighter, Mech, Squad

Gait = Literal["walk", "run", "jump"]
Terms = dict[str, int]  # modifiers, by what each is for


def speed(rules: Rules, unit: Fighter, gait: Gait) -> int:
    """In hexes."""
    if isinstance(unit, Squad):
        return {"walk": rules.squad.walk, "run": 0, "jump": rules.squad.jump}[gait]
    if is_toppled(rules, unit):
        return 0
    if len(unit.legs) == 1:
        return min(unit.walk, 1) if gait == "walk" else 0
    slowed = sum(component.slows for _, component in _wrecked(rules, unit))
    walk = max(unit.walk - slowed, min(unit.walk, 1))
    return {"walk": walk, "run": walk + divide_up(walk, 2), "jump": unit.jump}[gait]


def arms_of(rules: Rules, unit: Fighter) -> list[str]:
    """The weapons that it could fire, each as often as it has it."""
    if isinstance(unit, Squad):
        return [unit.weapon, rules.squad.launcher] if unit.salvos else [unit.weapon]
    return [weapon.name for weapon in unit.weapons]


def unsteadiness(rules: Rules, mech: Mech) -> Terms:
    """What its damage adds to a piloting roll."""
    terms = Counter({"a lost leg": rules.falls.lost_leg * (len(LEGS) - len(mech.legs))})
    for name, component in _wrecked(rules, mech):
        terms[f"its {name}"] += component.piloting
    return +terms


def stiffness(rules: Rules, mech: Mech, location: Location, at: Literal["shots", "blows"]) -> Terms:
    """What the damage to a limb adds to its attacks."""
    added = sum(getattr(component, at) for _, component in _wrecked(rules, mech, location))
    return {f"its damaged {LOCATIONS[location]}": added}


def poor_aim(rules: Rules, mech: Mech) -> Terms:
    """What its damage adds to every shot."""
    return {f"its {name}": each.aim * hits for name, each, hits in _tally(rules, mech) if each.aim}


def blindness(rules: Rules, mech: Mech) -> str | None:
    """Why it can fire nothing, if it cannot."""
    for name, component, hits in _tally(rules, mech):
        if component.blinds and hits >= component.blinds:
            return f"it has taken {counted(hits, 'critical hit')} to its {name}"
    return None


def wrecked_joint(rules: Rules, mech: Mech, limb: Location) -> str | None:
    """The joint for want of which a limb can strike no blow, where the rules ask for one."""
    joints = (name for name, component in _wrecked(rules, mech, limb) if component.joint)
    return next(joints, None) if rules.blows.need_joints else None


def is_toppled(rules: Rules, mech: Mech) -> bool:
    """Whether it can never stand again."""
    return not mech.legs or any(hits >= (each.topples or hits + 1) for _, each, hits in _tally(rules, mech))


def fatal_damage(rules: Rules, unit: Fighter) -> str | None:
    """Why it cannot fight on, if it cannot."""
    if isinstance(unit, Squad):
        return None if unit.troopers else "its last trooper is dead"
    lost = [f"its {LOCATIONS[location]} is gone" for location in VITALS if not unit.has(location)]
    lost += [
        f"its {name} has taken {counted(hits, 'critical hit')}"
        for name, component, hits in _tally(rules, unit)
        if component.destroys and hits >= component.destroys
    ]
    return lost[0] if lost else None


def _wrecked(rules: Rules, mech: Mech, within: Location | None = None) -> Iterator[tuple[str, Component]]:
    """The wrecked components of the locations that it still has."""
    for part in mech.criticals:
        if part.name in rules.components and mech.has(part.location) and within in (None, part.location):
            yield part.name, rules.components[part.name]


def _tally(rules: Rules, mech: Mech) -> Iterator[tuple[str, Component, int]]:
    for name, hits in Counter(part.name for part in mech.criticals if part.name in rules.components).items():
        yield name, rules.components[name], hits
