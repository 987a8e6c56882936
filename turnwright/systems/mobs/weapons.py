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
    if mob.block or mob.targets == {}:
        return Weapon("", "", 0, 0, 0)
    _, dice, penetration, shock, _ = fight.profile(mob).row
    kind = fight.rules.types[mob.type]
    reach = fight.squares(kind.range) if mob.range is None else mob.range
    weapon = Weapon("", dice, penetration, shock, reach, fight.squares(kind.least_range))
    for piece in hooks.ARMING.at(fight, mob):
        weapon = piece(fight, mob, weapon)
    return weapon


def weapon_of(fight: Fight, mob: Mob, name: str) -> Weapon:
    """A tactic's own weapon if it has dice, or else the mob's with the tactic's figures added."""
    tactic, base = fight.rules.tactics[name], main_weapon(fight, mob)
    if tactic.dice and mob.targets != {}:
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
    if why := _why_beyond(fight, attacker, target):
        return why
    if attacker.ordnance == 0 and is_raid(fight, attacker, target):
        return f"{attacker.name} has spent its ordnance"
    if weapon.against and not any(kind in weapon.against for kind in _kinds(fight, target)):
        return f"{weapon.name} is only for these targets: {', '.join(weapon.against)}"
    return ""


def effect_on(fight: Fight, attacker: Mob, target: Mob) -> int:
    """The percentage of its damage that a mob deals to a unit of this kind and size."""
    if (targets := attacker.targets) is None:
        return 100
    kind = "ground" if target.block else _kinds(fight, target)[0]
    effect = targets.get(kind, targets.get("ship", 0) if kind == "submarine" else 0)
    if target.umbral:
        effect = effect * targets.get("umbral", 100) // 100
    if target.size != attacker.size:
        effect = effect * targets.get("larger" if target.size > attacker.size else "smaller", 100) // 100
    return effect


def hides_from(target: Mob, attacker: Mob) -> bool:
    return target.umbral and not (attacker.umbral or attacker.block or "umbral" in (attacker.targets or ()))


def is_raid(fight: Fight, attacker: Mob, target: Mob) -> bool:
    """Whether an attack reaches out of the attacker's element, and so takes ordnance if that is limited."""
    if attacker.umbral:
        return not target.umbral
    return fight.has(attacker, "Air") != fight.has(target, "Air")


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


def _why_beyond(fight: Fight, attacker: Mob, target: Mob) -> str:
    """A mob's own list of targets takes the place of what its traits allow."""
    if hides_from(target, attacker):
        return f"{attacker.name} cannot attack umbral mobs"
    if attacker.targets is not None:
        if effect_on(fight, attacker, target):
            return ""
        return f"{attacker.name} cannot attack {_kinds(fight, target)[0]} targets"
    own, other = fight.profile(attacker).has, fight.profile(target).has
    if "Submarine" in own and "Naval" not in other:
        return f"{attacker.name} can attack only naval mobs"
    if "Air" in other and ("Bomber" in own or not (attacker.block or "Air" in own or "Anti-Air" in own)):
        return f"{attacker.name} cannot attack air mobs"
    return ""


def _kinds(fight: Fight, mob: Mob) -> tuple[str, ...]:
    if mob.block:
        return ("E-Scale", "AT Field") if mob.block.ats else ("E-Scale",)
    if fight.has(mob, "Air"):
        return ("air",)
    if fight.has(mob, "Submarine"):
        return ("submarine",)
    return ("ship",) if fight.has(mob, "Naval") else ("ground",)
