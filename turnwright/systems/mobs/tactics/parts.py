"""What several tactics are made of."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from msgspec import structs

from turnwright.common.problems import Refusal
from turnwright.events.base import Event
from turnwright.processors.table import Events
from turnwright.systems.mobs.attack import Aim, check_aim, main_weapon, strike
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.hooks import Weapon


def weapon_of(fight: Fight, mob: Mob, name: str) -> Weapon:
    """A tactic's own weapon if it has dice, or else the mob's with the tactic's figures added."""
    tactic, main = fight.rules.tactics[name], main_weapon(fight, mob)
    reach = fight.squares(tactic.reach) if tactic.reach else main.range
    if tactic.dice:
        return Weapon(
            name, tactic.dice, tactic.penetration, tactic.shock or main.shock, reach, blast=tactic.blast
        )
    return replace(
        main,
        name=name,
        extras=((name, tactic.damage),),
        penetration=main.penetration + tactic.penetration,
        shock=main.shock + tactic.shock,
        blast=main.blast + tactic.blast,
    )


def fire(fight: Fight, mob: Mob, weapon: Weapon, aim: Aim) -> Iterable[Event]:
    check_aim(fight, mob, weapon, aim)
    return strike(fight, mob.name, weapon, aim)


def spend(fight: Fight, mob: Mob, name: str) -> Mob:
    """The mob once it has spent the power that a tactic borrows until the battle ends."""
    power = fight.rules.tactics[name].power
    require(mob.power > power, f"{name} needs more than {power} power")
    return structs.replace(mob, power=mob.power - power, spent=mob.spent + power)


def at_a_price(fight: Fight, mob: Mob, name: str, power: int, events: Iterable[Event]) -> Iterable[Event]:
    """Some events, and then the damage that the tactic does to its user."""

    def price() -> Events:
        if power and not (now := fight[mob.name]).out:
            hurt = now.losing(power)
            yield fight.happened(f"{name} costs {mob.name} {power} power: {now.power} → {hurt.power}.", hurt)

    return chain(events, price())


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)
