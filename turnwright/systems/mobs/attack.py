"""An attack, from its roll to the morale test that follows."""

from collections.abc import Generator, Iterable
from fractions import Fraction

from msgspec.structs import replace

from turnwright.battles.events import spot
from turnwright.common.dice_notation import read_dice
from turnwright.events.base import Event, Step
from turnwright.systems.mobs import hooks
from turnwright.systems.mobs.damage import damage_of, pierces_fields, shock_of, weigh, worked
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.hooks import Blow, Weapon
from turnwright.systems.mobs.massed import WHOLE, in_points, scaled, shock_by_share, worn
from turnwright.systems.mobs.morale import steady_or_break
from turnwright.systems.mobs.sight import Lookout
from turnwright.systems.mobs.weapons import Aim, check_aim, is_raid, point_of, victims, why_barred


def fire(fight: Fight, mob: Mob, weapon: Weapon, aim: Aim) -> Iterable[Event]:
    """Check an attack now, and give what happens when it is made."""
    check_aim(fight, mob, weapon, aim)
    return strike(fight, mob.name, weapon, aim)


def strike(fight: Fight, name: str, weapon: Weapon, aim: Aim) -> Generator[Event, None, tuple[int, ...]]:
    """Make an attack that is known to be legal, and give the faces of its dice. One roll serves a blast."""
    if fight[name].under("hiding"):
        yield fight.happened(f"{name} comes out of hiding.", fight[name].minus("hiding"))
    attacker = fight[name]
    if weapon.blast:  # said whatever is there, so that it gives away nothing unseen
        yield fight.happened(f"{name} strikes around {spot(point_of(aim))}.", by=attacker, secret=True)
    if fight.blind or not weapon.dice or not (struck := victims(fight, attacker, weapon, aim)):
        return ()
    dice, purpose = read_dice(weapon.dice), "blast" if weapon.blast else f"damage to {struck[0].name}"
    faces = fight.roll(name, purpose, dice.number, dice.sides)
    fight.sides_that_fired.add(attacker.side)
    part = Fraction(1, len(struck)) if attacker.is_massed else WHOLE
    for target in struck:
        if not fight[target.name].out:
            left = yield from _land(
                fight, _assisted(fight, attacker, weapon, fight[target.name]), faces, part
            )
            while left and (further := _next_target(fight, attacker, weapon, target)):
                left = yield from _land(fight, _assisted(fight, attacker, weapon, further), faces, left)
    if attacker.ordnance and any(is_raid(fight, attacker, target) for target in struck):
        lighter = replace(fight[name], ordnance=attacker.ordnance - 1)
        yield fight.happened(f"{name} has ordnance {lighter.ordnance} left.", lighter)
    return faces


def toll(before: Mob, after: Mob) -> str:
    return f"{before.power} → {after.power}" + (", destroyed" if after.out else "")


def _assisted(fight: Fight, attacker: Mob, weapon: Weapon, target: Mob) -> Blow:
    blow = weigh(fight, attacker, weapon, target, distance(attacker.at, target.at))
    for ally, assist in hooks.ASSISTING.among(fight, fight.allies(attacker)):
        assist(fight, ally, blow)
    return blow


def _next_target(fight: Fight, attacker: Mob, weapon: Weapon, fallen: Mob) -> Mob | None:
    """Where the rest of a massed mob's attack goes: to the nearest enemy in the same element."""
    others = (
        enemy
        for enemy in Lookout(fight, attacker.side).enemies()
        if weapon.least_range <= distance(attacker.at, enemy.at) <= weapon.range
        if is_raid(fight, attacker, enemy) == is_raid(fight, attacker, fallen)
        if not why_barred(fight, attacker, weapon, enemy)
    )
    return min(others, key=lambda enemy: distance(fallen.at, enemy.at), default=None)


def _land(
    fight: Fight, blow: Blow, faces: tuple[int, ...], part: Fraction
) -> Generator[Event, None, Fraction | None]:
    """Part of an attack strikes one target. A massed mob gets back the part that the target did not need."""
    attacker, weapon, tests = blow.attacker, blow.weapon, list[Step]()
    target = blow.target.without(*blow.used_up)
    opening = f"{attacker.name} attacks {target.name}" + (f" with {weapon.name}" if weapon.name else "")
    if failure := _missed(fight, blow, tests) or _deflected(fight, blow, tests):
        yield fight.happened(f"{opening}, and {failure}.", target, by=attacker, working=tests)
        return None
    damage, steps = damage_of(fight, blow, faces)
    loss, scaling = scaled(fight, attacker, target, damage, part)
    shields = _shields(fight, target, loss // 100)
    steps += (*scaling, *(Step("tactics", f"{ally.name} takes {taken} of it") for ally, taken in shields))
    whole, loss = loss, loss - 100 * sum(taken for _, taken in shields)
    hurt, result, shock = target, "no damage", 0
    if loss:
        hurt = worn(target.minus("entangled") if target.conditions else target, loss)
        shock = shock_by_share(fight, target, hurt) if target.is_massed else shock_of(fight, blow)
        hurt = replace(hurt, shock=target.shock + shock)
        result = f"{in_points(loss)} damage, {toll(target, hurt)}"
    if shock and not hurt.out:
        result += f", shock {target.shock} → {hurt.shock}"
    if hurt.block and "ignites" in weapon.qualities:
        hurt = hurt.plus(Condition("on fire"))
    changed = [hurt, *(ally.losing(taken) for ally, taken in shields)]
    yield fight.happened(f"{opening}: {result}.", *changed, by=attacker, working=tests + steps)
    if shock:
        yield from steady_or_break(fight, hurt)
    surplus = loss - target.hundredths
    return part * Fraction(surplus, whole) if attacker.is_massed and surplus > 0 else None


def _missed(fight: Fight, blow: Blow, steps: list[Step]) -> str:
    """Mobs always hit. An E-Scale unit tests its skill."""
    skill = {"": blow.weapon.skill} | blow.skill
    if not blow.attacker.block or sum(skill.values()) >= 100:
        return ""
    (face,) = fight.roll(blow.attacker.name, f"skill against {blow.target.name}", 1, 100)
    steps.append(Step("stat_block", f"d100 shows {face}, against skill {worked(skill)}"))
    return "misses" if face > sum(skill.values()) else ""


def _deflected(fight: Fight, blow: Blow, steps: list[Step]) -> str:
    block = blow.target.block
    if not block or not block.ats:
        return ""
    if pierces_fields(blow):
        chance = {"": block.deflection} | blow.deflection
        (face,) = fight.roll(blow.target.name, f"deflection of {blow.attacker.name}", 1, 100)
        steps.append(Step("stat_block", f"d100 shows {face}, against deflection {worked(chance)}"))
        if face > sum(chance.values()):
            return ""
    return "is deflected by the AT Field"


def _shields(fight: Fight, target: Mob, damage: int) -> list[tuple[Mob, int]]:
    shields = []
    for ally, piece in hooks.SHIELDING.among(fight, fight.allies(target)):
        if taken := piece(fight, ally, target, damage):
            shields.append((ally, taken))
            damage -= taken
    return shields
