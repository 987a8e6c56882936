"""What several tactics are made of."""

from collections.abc import Iterable

from turnwright.events.base import Event
from turnwright.processors.context import Events
from turnwright.systems.mobs.attack import fire, toll
from turnwright.systems.mobs.commands import MobCommand, action
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.points import ATTACK
from turnwright.systems.mobs.weapons import weapon_of


def special_attack(name: str, *also: str) -> None:
    """Register an attack that its figures in the rulebook describe in full."""

    @action(name, "{target:aim}", ATTACK, also=also)
    def attack(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
        return fire(fight, mob, weapon_of(fight, mob, name), order.aim)


def at_a_price(fight: Fight, mob: Mob, name: str, power: int, events: Iterable[Event]) -> Events:
    """Some events, and then the damage that the tactic does to its user."""
    yield from events
    if power and not (now := fight[mob.name]).out:
        hurt = now.losing(power)
        yield fight.happened(f"{name} costs {mob.name} {power} power: {toll(now, hurt)}.", hurt)
