"""Tactics of infantry, AC suits, air defense and artillery."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from turnwright.battles.events import spot
from turnwright.common.problems import require
from turnwright.events.base import Event
from turnwright.processors.context import Events
from turnwright.systems.mobs.attack import fire, strike, toll
from turnwright.systems.mobs.commands import MobCommand, action, once_a_round
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.hooks import ATTACKING, DEFENDING, TURN_BEGINS, Blow
from turnwright.systems.mobs.points import ATTACK, MOVE
from turnwright.systems.mobs.tactics.parts import at_a_price, special_attack
from turnwright.systems.mobs.weapons import check_aim, check_range, point_of, weapon_of

special_attack("Anti-Armor", "Special Loadout")


@action("Trench Warfare", "", MOVE)
def trench_warfare(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    require(not mob.under("dug in"), f"{mob.name} is already dug in")
    return [fight.happened(f"{mob.name} digs in.", mob.plus(Condition("dug in")))]


@DEFENDING.of("dug in")
def dug_in(fight: Fight, blow: Blow) -> None:
    blow.armor["trenches"] = fight.rules.tactics["Trench Warfare"].amount


@ATTACKING.of("Massed Firepower Loadout")
def massed_firepower_loadout(fight: Fight, blow: Blow) -> None:
    if not blow.target.block:
        blow.damage["Massed Firepower"] = fight.rules.tactics["Massed Firepower Loadout"].damage


@action("Sustained Assault", "{target:enemy}", ATTACK, free=True)
def sustained_assault(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    name = "Sustained Assault"
    once_a_round(fight, mob, name)
    assault = fire(fight, mob, weapon_of(fight, mob, name), order.target_mob)
    return at_a_price(fight, mob, name, fight.rules.tactics[name].power, assault)


@action("Raid", "{target:enemy}", ATTACK, free=True)
def raid(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    once_a_round(fight, mob, "Raid")
    require(fight.actions[mob.name][-1:] == [(MOVE,)], "a Raid must come straight after a move")
    return fire(fight, mob, weapon_of(fight, mob, "Raid"), order.target_mob)


@action("Rapid Strike", "{target:enemy} [and|, {second:enemy}]", ATTACK)
def rapid_strike(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    first, second = order.target_mob, order.second or order.target_mob
    require(
        first is not second or first.block,
        "name two targets, as in `A and B`: only an E-Scale one can be hit twice",
    )
    return _on_borrowed_power(fight, mob, "Rapid Strike", first, second)


@action("Aerial Salvo", "{target:enemy}", ATTACK)
def aerial_salvo(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return _on_borrowed_power(fight, mob, "Aerial Salvo", order.target_mob)


@action("Pinning Bombardment", "{target:aim}", ATTACK)
def pinning_bombardment(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    require(
        all(ATTACK not in done for done in fight.actions[mob.name]),
        f"{mob.name} has already attacked this round",
    )
    weapon, point = weapon_of(fight, mob, "Pinning Bombardment"), point_of(order.aim)
    check_range(mob, weapon, order.aim)
    caught = [
        each
        for each in fight.standing()
        if each is not mob and fight.has(each, "Ground") and distance(each.at, point) <= weapon.blast
    ]
    pinned = fight.for_a_round("pinned", mob)
    return [
        fight.happened(f"{mob.name} bombards {spot(point)}.", by=mob),
        *(fight.happened(f"{each.name} is pinned for a round.", each.plus(pinned)) for each in caught),
    ]


@action("Barrage", "{target:aim}", ATTACK)
def barrage(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    point = point_of(order.aim)
    check_aim(fight, mob, weapon_of(fight, mob, "Barrage"), point)
    laid = mob.plus(Condition("laying a barrage", fight.number + 1, point=point, hidden=True), stacks=True)
    return [
        fight.happened(f"{mob.name} lays a barrage on {spot(point)}, to fall next round.", laid, secret=True)
    ]


@TURN_BEGINS.of("laying a barrage")
def barrage_falls(fight: Fight, mob: Mob) -> Events:
    for laid in mob.under("laying a barrage"):
        if laid.point and laid.until == fight.number:
            yield from strike(fight, mob.name, weapon_of(fight, mob, "Barrage"), laid.point)


def _on_borrowed_power(fight: Fight, mob: Mob, name: str, *targets: Mob) -> Iterable[Event]:
    """Attacks for which the mob first spends power, which comes back when the battle ends."""
    power = fight.rules.tactics[name].power
    require(mob.power > power, f"{name} needs more than {power} power")
    weakened = replace(mob, power=mob.power - power, spent=mob.spent + power)
    attacks = [fire(fight, weakened, weapon_of(fight, weakened, name), target) for target in targets]
    return chain(
        [fight.happened(f"{mob.name} spends power on {name}: {toll(mob, weakened)}.", weakened)], *attacks
    )
