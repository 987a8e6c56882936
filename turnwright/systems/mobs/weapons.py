"""What a mob attacks with, and what it may attack."""

from msgspec.structs import replace

from turnwright.battles.events import Point
from turnwright.common.problems import Refusal
from turnwright.systems.mobs import hooks
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.hooks import Weapon

Aim = Mob | Point


def point_of(aim: Aim) -> Point:
    return aim.at if isinstance(aim, Mob) else aim


def main_weapon(fight: Fight, mob: Mob, name: str | None = None) -> Weapon:
    """A mob's chart at its present power, or one of an E-Scale unit's attacks. It may have no dice."""
    if mob.block and mob.block.attacks:
        name = name or next(iter(mob.block.attacks))
        own = mob.block.attacks[name]
        return Weapon(name, own.damage, own.penetration, 0, own.range, blast=own.blast, skill=own.skill)
    if mob.block:
        return Weapon("", "", 0, 0, 0)
    _, dice, penetration, shock, _ = fight.profile(mob).row
    kind = fight.rules.types[mob.type]
    weapon = Weapon("", dice, penetration, shock, fight.squares(kind.range), fight.squares(kind.least_range))
    for piece in hooks.ARMING.at(fight, mob):
        weapon = piece(fight, mob, weapon)
    return weapon


def weapon_of(fight: Fight, mob: Mob, name: str) -> Weapon:
    """A tactic's own weapon if it has dice, or else the mob's with the tactic's figures added."""
    tactic, base = fight.rules.tactics[name], main_weapon(fight, mob)
    if tactic.dice:
        base = Weapon("", tactic.dice, 0, 0 if tactic.shock else base.shock, base.range)
    return replace(
        base,
        name=name,
        bonus=tactic.damage,
        penetration=base.penetration + tactic.penetration,
        shock=base.shock + tactic.shock,
        range=fight.squares(tactic.reach) if tactic.reach else base.range,
        blast=base.blast + tactic.blast,
        qualities=base.qualities + tactic.qualities,
        against=tactic.against,
    )


def why_barred(fight: Fight, attacker: Mob, weapon: Weapon, target: Mob) -> str:
    """Why a weapon cannot strike a unit of this kind, if it cannot."""
    own, other = fight.profile(attacker).has, fight.profile(target).has
    if "Submarine" in own and "Naval" not in other:
        return f"{attacker.name} can attack only naval mobs"
    if "Air" in other and ("Bomber" in own or not (attacker.block or "Air" in own or "Anti-Air" in own)):
        return f"{attacker.name} cannot attack air mobs"
    if weapon.against and not any(kind in weapon.against for kind in _kinds(fight, target)):
        return f"{weapon.name} is only for these targets: {', '.join(weapon.against)}"
    return ""


def check_range(attacker: Mob, weapon: Weapon, aim: Aim) -> None:
    away, what = distance(attacker.at, point_of(aim)), aim.name if isinstance(aim, Mob) else "that point"
    if away > weapon.range:
        raise Refusal(f"{what} is {away} squares away, and the range is {weapon.range}")
    if away < weapon.least_range:
        raise Refusal(f"{what} is {away} squares away, inside the least range of {weapon.least_range}")


def check_aim(fight: Fight, attacker: Mob, weapon: Weapon, aim: Aim) -> None:
    if not weapon.dice:
        raise Refusal(f"{attacker.name} has no attack")
    if not isinstance(aim, Mob) and not weapon.blast:
        raise Refusal("only an attack with a blast can be aimed at a point")
    if isinstance(aim, Mob) and (why := why_barred(fight, attacker, weapon, aim)):
        raise Refusal(why)
    check_range(attacker, weapon, aim)


def victims(fight: Fight, attacker: Mob, weapon: Weapon, aim: Aim) -> list[Mob]:
    if not weapon.blast:
        return [aim] if isinstance(aim, Mob) and not fight[aim.name].out else []
    centre = point_of(aim)
    return [
        mob
        for mob in fight.standing()
        if mob.name != attacker.name and distance(mob.at, centre) <= weapon.blast
        if not why_barred(fight, attacker, weapon, mob)
        if "water only" not in weapon.qualities or fight.ground.terrain(mob.at) in ("water", None)
    ]


def _kinds(fight: Fight, mob: Mob) -> tuple[str, ...]:
    if mob.block:
        return ("E-Scale", "AT Field") if mob.block.ats else ("E-Scale",)
    if fight.has(mob, "Air"):
        return ("air",)
    if fight.has(mob, "Submarine"):
        return ("submarine",)
    return ("ship",) if fight.has(mob, "Naval") else ("ground",)
