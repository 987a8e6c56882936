"""Tactics of bombers and fighters."""

from collections.abc import Iterable

from msgspec.structs import replace

from turnwright.events.base import Event
from turnwright.systems.mobs.commands import MobCommand, action
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.hooks import ARMING, Weapon
from turnwright.systems.mobs.movement import find_path, travel
from turnwright.systems.mobs.paths import speed
from turnwright.systems.mobs.points import MOVE
from turnwright.systems.mobs.tactics.parts import special_attack

special_attack("Incendiary Busters")
special_attack("Carpet Bombing")
special_attack("Air-to-Ground Loadout")


@ARMING.of("Blast")
def blast(fight: Fight, mob: Mob, weapon: Weapon) -> Weapon:
    return replace(weapon, blast=fight.rank(mob, "Blast"))


@ARMING.of("Positron Warheads")
def positron_warheads(fight: Fight, mob: Mob, weapon: Weapon) -> Weapon:
    return replace(weapon, qualities=(*weapon.qualities, "positron"))


@action("Counter-Air Attack", "[to] {point}", MOVE, also=["Counter Air-Attack"])
def counter_air_attack(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    assert order.point is not None
    return travel(fight, mob.name, find_path(fight, mob, order.point, speed(fight, mob)), evading=True)
