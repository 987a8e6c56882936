"""Doctrine's estimate of what one unit can do to another."""

from collections.abc import Iterator
from typing import NamedTuple

from turnwright.systems.mobs.commands import ACTIONS
from turnwright.systems.mobs.damage import can_wound, weigh
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.hooks import Weapon
from turnwright.systems.mobs.weapons import main_weapon, weapon_of, why_barred

_BEFORE_THE_MAIN_ATTACK = (
    "Raid",
    "Positron Concentration",
    "Positron Torpedoes",
    "Anti-Submarine Charges",
    "Cruise Missile",
    "Guided Missiles",
    "Carpet Bombing",
    "Incendiary Busters",
    "Air-to-Ground Loadout",
    "Anti-Armor",
)
_AFTER_IT = ("Positron Cannon", "Bolter Cannon")


class Shot(NamedTuple):
    order: str
    weapon: Weapon


def arsenal(fight: Fight, mob: Mob) -> list[Shot]:
    """The attacks that a mob has left, in the order in which doctrine makes them."""
    if mob.block:
        return [Shot("attack", main_weapon(fight, mob, name)) for name in mob.block.attacks]
    main = Shot("attack", main_weapon(fight, mob))
    shots = [*_tactics(fight, mob, _BEFORE_THE_MAIN_ATTACK), main, *_tactics(fight, mob, _AFTER_IT)]
    return [shot for shot in shots if shot.weapon.dice]


def wounds(fight: Fight, mob: Mob, weapon: Weapon, enemy: Mob, away: int) -> bool:
    return (
        weapon.least_range <= away <= weapon.range
        and not why_barred(fight, mob, weapon, enemy)
        and can_wound(fight, weigh(fight, mob, weapon, enemy, away))
    )


def striking_distance(fight: Fight, mob: Mob, shots: list[Shot], enemy: Mob) -> int | None:
    """How near a mob must come for one of its attacks to be able to hurt an enemy, if any can."""
    point_blank = fight.squares(fight.rules.field.point_blank)
    for _, weapon in sorted(shots, key=lambda shot: shot.order != "attack"):
        for away in (weapon.range, point_blank):
            if wounds(fight, mob, weapon, enemy, away):
                return away
    return None


def any_threat(fight: Fight, attackers: list[Mob], targets: list[Mob]) -> bool:
    for mob in attackers:
        shots = arsenal(fight, mob)
        if any(striking_distance(fight, mob, shots, each) is not None for each in targets):
            return True
    return False


def _tactics(fight: Fight, mob: Mob, names: tuple[str, ...]) -> Iterator[Shot]:
    has = fight.profile(mob).has
    for name in names:
        if name in has and ACTIONS[name].uses_left(fight, mob) != 0:
            yield Shot(name, weapon_of(fight, mob, name))
