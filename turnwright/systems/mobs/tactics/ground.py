"""Tactics of infantry, AC suits, air defense and artillery."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from turnwright.battles.events import spot
from turnwright.events.base import Event
from turnwright.processors.table import Events
from turnwright.systems.mobs.attack import check_aim, check_range, point_of, strike
from turnwright.systems.mobs.commands import ATTACK, MOVE, MobCommand, action, once_a_round
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.hooks import ATTACKING, DEFENDING, TURN_BEGINS, Blow
from turnwright.systems.mobs.tactics.parts import at_a_price, fire, require, spend, weapon_of


@action("Trench Warfare", "", MOVE)
def trench_warfare(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    require(not mob.under("dug in"), f"{mob.name} is already dug in")
    return [fight.happened(f"{mob.name} digs in.", mob.plus(Condition("dug in")))]


@DEFENDING.of("dug in")
def dug_in(fight: Fight, blow: Blow) -> None:
    blow.armor["trenches"] = fight.rules.tactics["Trench Warfare"].amount


@action("Anti-Armor", "{target:enemy}", ATTACK, also=["Special Loadout"])
def anti_armor(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    require(not order.enemy.block, "Anti-Armor is for attacks on mobs")
    return fire(fight, mob, weapon_of(fight, mob, "Anti-Armor"), order.enemy)


@ATTACKING.of("Massed Firepower Loadout")
def massed_firepower_loadout(fight: Fight, blow: Blow) -> None:
    if not blow.target.block:
        blow.damage["Massed Firepower"] = fight.rules.tactics["Massed Firepower Loadout"].damage


@action("Sustained Assault", "{target:enemy}", ATTACK, free=True)
def sustained_assault(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    name = "Sustained Assault"
    once_a_round(fight, mob, name)
    assault = fire(fight, mob, weapon_of(fight, mob, name), order.enemy)
    return at_a_price(fight, mob, name, fight.rules.tactics[name].power, assault)


@action("Raid", "{target:enemy}", ATTACK, free=True)
def raid(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    once_a_round(fight, mob, "Raid")
    require(fight.actions[mob.name][-1:] == [(MOVE,)], "a Raid must come straight after a move")
    return fire(fight, mob, weapon_of(fight, mob, "Raid"), order.enemy)


@action("Rapid Strike", "{target:enemy} [and|, {second:enemy}]", ATTACK)
def rapid_strike(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    first, second = order.enemy, order.second or order.enemy
    require(
        first is not second or first.block,
        "name two targets, as in `A and B`: only an E-Scale one can be hit twice",
    )
    weakened = spend(fight, mob, "Rapid Strike")
    weapon = weapon_of(fight, weakened, "Rapid Strike")
    return chain(
        _spent(fight, mob, weakened, "Rapid Strike"),
        fire(fight, weakened, weapon, first),
        fire(fight, weakened, weapon, second),
    )


@action("Aerial Salvo", "{target:enemy}", ATTACK)
def aerial_salvo(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    require(fight.has(order.enemy, "Air"), "an Aerial Salvo is for air mobs")
    weakened = spend(fight, mob, "Aerial Salvo")
    weapon = replace(weapon_of(fight, weakened, "Aerial Salvo"), ignores_swarm=True)
    return chain(_spent(fight, mob, weakened, "Aerial Salvo"), fire(fight, weakened, weapon, order.enemy))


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
    laid = mob.plus(Condition("laying a barrage", fight.number + 1, point=point, hidden=True))
    return [
        fight.happened(f"{mob.name} lays a barrage on {spot(point)}, to fall next round.", laid, secret=True)
    ]


@TURN_BEGINS.of("laying a barrage")
def barrage_falls(fight: Fight, mob: Mob) -> Events:
    (laid,) = mob.under("laying a barrage")
    if laid.point and laid.until == fight.number:
        yield from strike(fight, mob.name, weapon_of(fight, mob, "Barrage"), laid.point)


def _spent(fight: Fight, mob: Mob, weakened: Mob, name: str) -> list[Event]:
    return [fight.happened(f"{mob.name} spends power on {name}: {mob.power} → {weakened.power}.", weakened)]
