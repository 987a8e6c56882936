"""Tactics of ships and submarines. A carrier's are in the battle file and in the payment of CP."""

from collections.abc import Iterable
from itertools import chain

from turnwright.common.problems import Refusal
from turnwright.events.base import Event
from turnwright.processors.context import Events
from turnwright.systems.mobs.attack import strike
from turnwright.systems.mobs.commands import MobCommand, action
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.hooks import ATTACKING, DEFENDING, SHIELDING, Blow, Weapon
from turnwright.systems.mobs.movement import find_path, travel
from turnwright.systems.mobs.points import ATTACK, MOVE
from turnwright.systems.mobs.tactics.parts import special_attack
from turnwright.systems.mobs.weapons import check_aim, weapon_of

special_attack("Cruise Missile")
special_attack("Anti-Submarine Charges", "Anti-Sub Charges")
special_attack("Guided Missiles")
special_attack("Positron Torpedoes")


@DEFENDING.of("Armor Plating")
def armor_plating(fight: Fight, blow: Blow) -> None:
    blow.armor["Armor Plating"] = fight.rank(blow.target, "Armor Plating")


@action("Bolter Cannon", "{target:enemy}", ATTACK, free=True, stacks=False)
def bolter_cannon(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return _cannon(fight, mob, weapon_of(fight, mob, "Bolter Cannon"), order.target_mob)


@action("Positron Cannon", "{target:enemy}", ATTACK, free=True, stacks=False)
def positron_cannon(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return _cannon(fight, mob, weapon_of(fight, mob, "Positron Cannon"), order.target_mob)


@ATTACKING.of("Anti-Air Computers")
def anti_air_computers(fight: Fight, blow: Blow) -> None:
    if fight.has(blow.target, "Air"):
        blow.halved = False


@action("Defensive Screen", "", "screen", free=True)
def defensive_screen(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    screening = mob.plus(fight.for_a_round("screening", mob, hidden=True))
    return [fight.happened(f"{mob.name} screens the capital ships near it.", screening, secret=True)]


@SHIELDING.of("screening")
def screen(fight: Fight, destroyer: Mob, ship: Mob, damage: int) -> int:
    reach = fight.rules.tactics["Defensive Screen"].reach
    near = reach is not None and distance(destroyer.at, ship.at) <= fight.squares(reach)
    return min(damage, destroyer.power) if near and fight.has(ship, "Capital Ship") else 0


@action("Advanced Radar", "", ATTACK)
def advanced_radar(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    sweeping = _recharging(fight, mob, "Advanced Radar").plus(
        Condition("sweeping with radar", fight.number, hidden=True)
    )
    return [fight.happened(f"{mob.name} sweeps the field with radar.", sweeping, secret=True)]


@action("Hide!", "[[to] {point}]", ATTACK, MOVE)
def hide(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    reach = fight.squares(fight.rules.tactics["Hide!"].reach or (0, 0))
    slipping = (
        travel(fight, mob.name, find_path(fight, mob, order.point, reach), quietly=True)
        if order.point
        else ()
    )
    hidden = mob.plus(Condition("hiding", hidden=True))
    return chain([fight.happened(f"{mob.name} hides.", hidden, secret=True)], slipping)


@ATTACKING.of("Torpedo Guidance Systems")
def torpedo_guidance(fight: Fight, blow: Blow) -> None:
    if "Vulnerable" in blow.damage:
        blow.pierced = "Torpedo Guidance"


def _recharging(fight: Fight, mob: Mob, name: str) -> Mob:
    """The mob once it has used something that then needs some rounds to itself."""
    for waiting in mob.under(f"without its {name}"):
        when = "for the rest of the battle" if waiting.until is None else f"until round {waiting.until + 1}"
        raise Refusal(f"{mob.name}'s {name} is out of use {when}")
    return mob.plus(
        Condition(f"without its {name}", fight.number + fight.rules.tactics[name].amount, hidden=True)
    )


def _cannon(fight: Fight, mob: Mob, weapon: Weapon, target: Mob) -> Iterable[Event]:
    fired = _recharging(fight, mob, weapon.name)
    check_aim(fight, mob, weapon, target)

    def shot() -> Events:
        yield fight.happened(f"{mob.name} fires its {weapon.name}.", fired, secret=True)
        if set((yield from strike(fight, mob.name, weapon, target))) == {1}:
            broken = fight[mob.name].plus(Condition(f"without its {weapon.name}", hidden=True))
            yield fight.happened(f"{mob.name}'s {weapon.name} breaks down.", broken, secret=True)

    return shot()
