"""Tactics against E-Scale units, and the conditions that they leave."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from turnwright.common.numbers import divide_up
from turnwright.common.problems import require
from turnwright.events.base import Event, Step
from turnwright.processors.context import Events
from turnwright.systems.mobs.attack import fire
from turnwright.systems.mobs.commands import MobCommand, action
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.hooks import ATTACKING, DEFENDING, TURN_BEGINS, Blow
from turnwright.systems.mobs.movement import travel, ways_of
from turnwright.systems.mobs.paths import speed
from turnwright.systems.mobs.points import ATTACK, MOVE
from turnwright.systems.mobs.tactics.parts import at_a_price
from turnwright.systems.mobs.weapons import check_range, main_weapon, weapon_of

_ENEMY = "{target:enemy}"


@action("Maser Buildup", _ENEMY, ATTACK)
def maser_buildup(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return _afflict(fight, mob, "Maser Buildup", order.target_mob, fight.for_a_round("scorched", mob))


@DEFENDING.of("scorched")
def scorched(fight: Fight, blow: Blow) -> None:
    blow.armor["Maser Buildup"] = -fight.rules.tactics["Maser Buildup"].amount


@action("Under Foot", _ENEMY + " {amount}", MOVE)
def under_foot(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    name, giant = "Under Foot", order.target_mob
    _check_stake(fight, mob, name, giant, order.amount)
    path = ways_of(fight, mob, speed(fight, mob)).to(giant.at, 1)
    require(path is not None, f"{mob.name} cannot reach {giant.name} in one move")
    slowed = giant.plus(
        Condition("slowed", fight.number + divide_up(order.amount, 2), fight.turn_of(mob)), stacks=True
    )
    caught = fight.happened(
        f"{mob.name} gets under the feet of {giant.name}, which is slowed.", slowed, by=mob
    )
    moving = travel(fight, mob.name, path) if path else ()
    return at_a_price(fight, mob, name, order.amount, chain(moving, [caught]))


@action("Positron Concentration", _ENEMY, ATTACK)
def positron_concentration(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    weapon = weapon_of(fight, mob, "Positron Concentration")
    return fire(
        fight,
        mob,
        replace(weapon, penetration=weapon.penetration + divide_up(mob.power, 2)),
        order.target_mob,
    )


@action("Massed Firepower", _ENEMY, ATTACK)
def massed_firepower(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    harried = Condition("short of a reaction", fight.number)
    return _afflict(fight, mob, "Massed Firepower", order.target_mob, harried, stacks=True)


@action("Dive Bomb", _ENEMY, ATTACK)
def dive_bomb(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return _afflict(
        fight, mob, "Dive Bomb", order.target_mob, fight.for_a_round("distracted", mob), "intelligence"
    )


@ATTACKING.of("distracted")
def distracted(fight: Fight, blow: Blow) -> None:
    blow.skill["Dive Bomb"] = -fight.rules.tactics["Dive Bomb"].amount


@action("One More Pass", _ENEMY, ATTACK)
def one_more_pass(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return _afflict(fight, mob, "One More Pass", order.target_mob, Condition("entangled"), "strength")


@TURN_BEGINS.of("entangled")
def struggle(fight: Fight, giant: Mob) -> Events:
    return _break_free(fight, giant, "entangled")


@action("Bakelite Drop", _ENEMY, ATTACK)
def bakelite_drop(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return _afflict(
        fight, mob, "Bakelite Drop", order.target_mob, fight.for_a_round("spattered with bakelite", mob)
    )


@ATTACKING.of("spattered with bakelite")
def spattered(fight: Fight, blow: Blow) -> None:
    if blow.weapon.range <= 1:
        blow.skill["Bakelite Drop"] = -fight.rules.tactics["Bakelite Drop"].amount


@action("Bakelite Flood", _ENEMY, ATTACK)
def bakelite_flood(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return _afflict(fight, mob, "Bakelite Flood", order.target_mob, Condition("set in bakelite"), stacks=True)


@ATTACKING.of("set in bakelite")
def set_in_bakelite(fight: Fight, blow: Blow) -> None:
    if blow.weapon.range <= 1:
        layers = len(blow.attacker.under("set in bakelite"))
        blow.skill["Bakelite Flood"] = -fight.rules.tactics["Bakelite Flood"].amount * layers


@TURN_BEGINS.of("set in bakelite")
def crack_the_bakelite(fight: Fight, giant: Mob) -> Events:
    return _break_free(fight, giant, "set in bakelite")


@action("Quark Discharge", _ENEMY + " {amount}", ATTACK)
def quark_discharge(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    name = "Quark Discharge"
    require(order.target_mob.block and order.target_mob.block.ats, f"{order.target_mob.name} has no AT Field")
    _check_stake(fight, mob, name, order.target_mob, order.amount)
    drained = fight.for_a_round("drained", mob, amount=order.amount * fight.rules.tactics[name].amount)
    return _afflict(fight, mob, name, order.target_mob, drained, stacks=True, price=order.amount)


@DEFENDING.of("drained")
def drained(fight: Fight, blow: Blow) -> None:
    blow.deflection["Quark Discharge"] = -sum(each.amount for each in blow.target.under("drained"))


def _afflict(
    fight: Fight,
    mob: Mob,
    name: str,
    giant: Mob,
    condition: Condition,
    test: str = "",
    stacks: bool = False,
    price: int = 0,
) -> Iterable[Event]:
    """Put an E-Scale enemy under a condition, unless it passes a test."""
    require(giant.block, f"{name} is for E-Scale enemies")
    check_range(mob, main_weapon(fight, mob), giant)

    def events() -> Events:
        if test and fight.blind:
            return
        passed, steps = _test(fight, giant, test) if test else (False, [])
        opening = f"{mob.name} uses {name} on {giant.name}, which"
        if passed:
            yield fight.happened(f"{opening} withstands it.", by=mob, on=giant, working=steps)
        else:
            yield fight.happened(
                f"{opening} is {condition.name}.", giant.plus(condition, stacks), by=mob, working=steps
            )

    return at_a_price(fight, mob, name, price or fight.rules.tactics[name].power, events())


def _break_free(fight: Fight, giant: Mob, condition: str) -> Events:
    passed, steps = _test(fight, giant, "strength")
    text = f"{giant.name} is {'no longer' if passed else 'still'} {condition}."
    yield fight.happened(text, giant.minus(condition) if passed else giant, working=steps)


def _test(fight: Fight, giant: Mob, characteristic: str) -> tuple[bool, list[Step]]:
    score: int = getattr(giant.block, characteristic)
    (face,) = fight.roll(giant.name, characteristic, 1, 100)
    return face <= score, [
        Step("stat_block", f"d100 shows {face}, against {characteristic.capitalize()} {score}")
    ]


def _check_stake(fight: Fight, mob: Mob, name: str, giant: Mob, stake: int) -> None:
    least = fight.rules.tactics[name].power
    require(giant.block, f"{name} is for E-Scale enemies")
    require(least <= stake <= mob.power, f"{name} takes from {least} to {mob.power} power")
