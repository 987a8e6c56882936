"""Tactics of bombers and fighters."""

from collections.abc import Iterable
from dataclasses import replace

from turnwright.events.base import Event
from turnwright.systems.mobs.commands import ATTACK, MOVE, MobCommand, action
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.hooks import ARMING, Weapon
from turnwright.systems.mobs.movement import find_path, travel
from turnwright.systems.mobs.paths import speed
from turnwright.systems.mobs.tactics.parts import fire, require, weapon_of


@ARMING.of("Blast")
def blast(fight: Fight, mob: Mob, weapon: Weapon) -> Weapon:
    return replace(weapon, blast=fight.rank(mob, "Blast"))


@ARMING.of("Positron Warheads")
def positron_warheads(fight: Fight, mob: Mob, weapon: Weapon) -> Weapon:
    return replace(weapon, positron=True)


@action("Incendiary Busters", "{target:aim}", ATTACK)
def incendiary_busters(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    weapon = replace(weapon_of(fight, mob, "Incendiary Busters"), ignores_armor=True, ignites=True)
    return fire(fight, mob, weapon, order.aim)


@action("Carpet Bombing", "{target:aim}", ATTACK)
def carpet_bombing(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return fire(fight, mob, weapon_of(fight, mob, "Carpet Bombing"), order.aim)


@action("Air-to-Ground Loadout", "{target:enemy}", ATTACK)
def air_to_ground(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    require(order.enemy.block or fight.has(order.enemy, "Ground"), f"{order.enemy.name} is not on the ground")
    return fire(fight, mob, weapon_of(fight, mob, "Air-to-Ground Loadout"), order.enemy)


@action("Counter-Air Attack", "[to] {point}", MOVE, also=["Counter Air-Attack"])
def counter_air_attack(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    assert order.point is not None
    return travel(fight, mob.name, find_path(fight, mob, order.point, speed(fight, mob)), evading=True)
