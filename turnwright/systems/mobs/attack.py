"""Who may attack what, and how an attack is worked out."""

from collections.abc import Generator, Mapping

from msgspec.structs import replace

from turnwright.battles.events import Point
from turnwright.common.dice_notation import read_dice
from turnwright.common.numbers import divide_up
from turnwright.common.problems import Refusal
from turnwright.events.base import Event, Step
from turnwright.processors.table import Events
from turnwright.systems.mobs import hooks
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.hooks import Blow, Weapon
from turnwright.systems.mobs.morale import level, test_if_shaken

Aim = Mob | Point


def point_of(aim: Aim) -> Point:
    return aim.at if isinstance(aim, Mob) else aim


def main_weapon(fight: Fight, mob: Mob, name: str | None = None) -> Weapon:
    """A mob's chart at its present power, or one of an E-Scale unit's attacks."""
    if mob.block and mob.block.attacks:
        name = name or next(iter(mob.block.attacks))
        own = mob.block.attacks[name]
        return Weapon(name, own.damage, own.penetration, 0, own.range, blast=own.blast, skill=own.skill)
    _, dice, penetration, shock, _ = fight.profile(mob).row
    if not dice:
        raise Refusal(f"{mob.name} has no attack")
    kind = fight.rules.types[mob.type]
    weapon = Weapon("", dice, penetration, shock, fight.squares(kind.range), fight.squares(kind.least_range))
    for piece in hooks.ARMING.at(fight, mob):
        weapon = piece(fight, mob, weapon)
    return weapon


def why_barred(fight: Fight, attacker: Mob, target: Mob) -> str:
    """Why one kind of unit cannot attack another, if it cannot."""
    if fight.has(attacker, "Submarine") and not fight.has(target, "Naval"):
        return f"{attacker.name} can attack only naval mobs"
    can_reach = attacker.block or fight.has(attacker, "Air") or fight.has(attacker, "Anti-Air")
    if fight.has(target, "Air") and (fight.has(attacker, "Bomber") or not can_reach):
        return f"{attacker.name} cannot attack air mobs"
    return ""


def check_range(attacker: Mob, weapon: Weapon, aim: Aim) -> None:
    away, what = distance(attacker.at, point_of(aim)), aim.name if isinstance(aim, Mob) else "that point"
    if away > weapon.range:
        raise Refusal(f"{what} is {away} squares away, and the range is {weapon.range}")
    if away < weapon.least_range:
        raise Refusal(f"{what} is {away} squares away, inside the least range of {weapon.least_range}")


def check_aim(fight: Fight, attacker: Mob, weapon: Weapon, aim: Aim) -> None:
    if not isinstance(aim, Mob) and not weapon.blast:
        raise Refusal("only an attack with a blast can be aimed at a point")
    if isinstance(aim, Mob) and (why := why_barred(fight, attacker, aim)):
        raise Refusal(why)
    check_range(attacker, weapon, aim)


def victims(fight: Fight, attacker: Mob, weapon: Weapon, aim: Aim) -> list[Mob]:
    if not weapon.blast:
        return [aim] if isinstance(aim, Mob) else []
    return [
        mob
        for mob in fight.standing()
        if mob.name != attacker.name and distance(mob.at, point_of(aim)) <= weapon.blast
        if not why_barred(fight, attacker, mob)
        if not weapon.water_only or fight.ground.terrain(mob.at) in ("water", None)
    ]


def strike(fight: Fight, name: str, weapon: Weapon, aim: Aim) -> Generator[Event, None, tuple[int, ...]]:
    """Make an attack that is known to be legal, and give the faces of its dice. One roll serves a blast."""
    if fight[name].under("hiding"):
        yield fight.happened(f"{name} comes out of hiding.", fight[name].minus("hiding"))
    if fight.blind:
        return ()
    attacker, dice = fight[name], read_dice(weapon.dice)
    struck = victims(fight, attacker, weapon, aim)
    faces = fight.roll(
        name, f"damage to {aim.name if isinstance(aim, Mob) else aim}", dice.number, dice.sides
    )
    if not struck:
        yield fight.happened(f"{name} attacks, and strikes nothing.", by=attacker, secret=True)
    for target in struck:
        if not fight[target.name].out:
            yield from _land(fight, _blow(fight, attacker, fight[target.name], weapon), faces)
    return faces


def _blow(fight: Fight, attacker: Mob, target: Mob, weapon: Weapon) -> Blow:
    morale = fight.rules.morale
    blow = Blow(
        attacker,
        target,
        weapon,
        distance(attacker.at, target.at) <= fight.squares(fight.rules.field.point_blank),
    )
    blow.damage |= {"its make": attacker.damage_bonus, **dict(weapon.extras)}
    if not attacker.block:
        blow.damage[level(attacker)] = morale.deals[attacker.morale - 1]
    if target.block:
        blow.armor[""] = target.block.ap
    else:
        blow.damage[f"the target's {level(target)}"] = morale.takes[target.morale - 1]
        blow.armor |= {"": fight.rules.types[target.type].ap, level(target): morale.armor[target.morale - 1]}
    blow.armor["its make"] = target.armor_bonus
    for piece in (*hooks.DEFENDING.at(fight, target), *hooks.ATTACKING.at(fight, attacker)):
        piece(fight, blow)
    for ally in fight.allies(attacker):
        for assist in hooks.ASSISTING.at(fight, ally):
            assist(fight, ally, blow)
    return blow


def _land(fight: Fight, blow: Blow, faces: tuple[int, ...]) -> Events:
    attacker, weapon, steps = blow.attacker, blow.weapon, list[Step]()
    target = blow.target.without(*blow.used_up)
    opening = f"{attacker.name} attacks {target.name}" + f" with {weapon.name}" * bool(weapon.name)
    if failure := _missed(fight, blow, steps) or _deflected(fight, blow, steps):
        yield fight.happened(f"{opening}, and {failure}.", target, by=attacker, working=steps)
        return
    damage = _damage(fight, blow, faces, steps)
    shields = _shields(fight, target, damage)
    for ally, taken in shields:
        steps.append(Step("tactics", f"{ally.name} takes {taken} of it"))
        damage -= taken
    shock = _shock(fight, blow) if damage else 0
    hurt = replace(target.minus("entangled") if damage else target, shock=target.shock + shock).losing(damage)
    if weapon.ignites and hurt.block:
        hurt = hurt.plus(Condition("on fire"))
    result = (
        f"{damage} damage, {target.power} → {hurt.power}" + f", shock {hurt.shock}" * bool(shock)
        if damage
        else "no damage"
    )
    changed = [hurt, *(ally.losing(taken) for ally, taken in shields)]
    yield fight.happened(
        f"{opening}: {result}{', destroyed' * bool(hurt.out)}.", *changed, by=attacker, working=steps
    )
    if shock:
        yield from test_if_shaken(fight, target.name)


def _missed(fight: Fight, blow: Blow, steps: list[Step]) -> str:
    """Mobs always hit. An E-Scale unit tests its skill."""
    skill = blow.weapon.skill + sum(blow.skill.values())
    if not blow.attacker.block or skill >= 100:
        return ""
    (face,) = fight.roll(blow.attacker.name, f"skill against {blow.target.name}", 1, 100)
    steps.append(
        Step("stat_block", f"d100 shows {face}, against skill {_sum({'': blow.weapon.skill} | blow.skill)}")
    )
    return "misses" if face > skill else ""


def _deflected(fight: Fight, blow: Blow, steps: list[Step]) -> str:
    block = blow.target.block
    if not block or not block.ats:
        return ""
    if blow.weapon.positron or blow.attacker.block:
        chance = {"": block.deflection} | blow.deflection
        (face,) = fight.roll(blow.target.name, f"deflection of {blow.attacker.name}", 1, 100)
        steps.append(Step("stat_block", f"d100 shows {face}, against deflection {_sum(chance)}"))
        if face > sum(chance.values()):
            return ""
    return "is deflected by the AT Field"


def _damage(fight: Fight, blow: Blow, faces: tuple[int, ...], steps: list[Step]) -> int:
    dice, rolled = read_dice(blow.weapon.dice), sum(faces)
    shown = f"{dice.number}d{dice.sides} shows {'+'.join(map(str, faces))}"
    if blow.rolled_twice:
        again = fight.roll(blow.attacker.name, f"damage to Tough {blow.target.name}", dice.number, dice.sides)
        rolled = min(rolled, sum(again))
        shown += f" and, for Tough, {'+'.join(map(str, again))}"
    terms = {
        "": rolled,
        "the weapon" if blow.attacker.block or blow.weapon.name else "the chart": dice.bonus,
    } | blow.damage
    steps.append(Step("attack", f"{shown}: {_sum(terms)}"))
    damage = max(sum(terms.values()), 0)
    if stopped := _armor(fight, blow, steps):
        damage = max(damage - stopped, 0)
        steps[-1] = replace(steps[-1], text=f"{steps[-1].text}, leaving {damage}")
    if blow.halved and damage and not (blow.weapon.blast or blow.weapon.ignores_swarm):
        damage = divide_up(damage, 2)
        steps.append(Step("traits", f"Swarm halves it to {damage}"))
    return damage


def _armor(fight: Fight, blow: Blow, steps: list[Step]) -> int:
    """How much of the damage is stopped."""
    target, terms = blow.target, dict(blow.armor)
    bypassed = blow.attacker.block and not target.block and not fight.has(target, "Capital Ship")
    if blow.weapon.ignores_armor or bypassed:
        terms = {}
    if blow.pierced:
        terms[blow.pierced] = -divide_up(max(sum(terms.values()), 0), 2)
    terms["penetration"] = -min(blow.weapon.penetration, max(sum(terms.values()), 0))
    stopped = max(sum(terms.values()), 0)
    if any(terms.values()):
        steps.append(Step("attack", f"AP {_sum({'': 0} | terms)}"))
    if target.block and target.block.toughness:
        steps.append(Step("stat_block", f"toughness {target.block.toughness}"))
        stopped += target.block.toughness
    return stopped


def _shields(fight: Fight, target: Mob, damage: int) -> list[tuple[Mob, int]]:
    shields = []
    for ally in fight.allies(target):
        for piece in hooks.SHIELDING.at(fight, ally):
            if taken := piece(fight, ally, target, damage):
                shields.append((ally, taken))
                damage -= taken
    return shields


def _shock(fight: Fight, blow: Blow) -> int:
    if blow.target.block:
        return 0
    if blow.attacker.block:
        rules = fight.rules.e_scale
        return rules.capital_ship_shock if fight.has(blow.target, "Capital Ship") else rules.shock
    return max(blow.weapon.shock + fight.rules.morale.shock[blow.attacker.morale - 1], 0)


def _sum(terms: Mapping[str, int]) -> str:
    """A sum that a player can check, from its unnamed first term: "7 + 5 for the chart = 12"."""
    rest = [f"{'+' if n > 0 else '-'} {abs(n)} for {why}" for why, n in terms.items() if why and n]
    return " ".join([str(terms[""]), *rest, *[f"= {sum(terms.values())}"] * bool(rest)])
