"""The five actions that every mob has."""

from collections.abc import Iterable

from msgspec.structs import replace

from turnwright.common.numbers import divide_up
from turnwright.common.problems import Refusal
from turnwright.events.base import Event, Step
from turnwright.processors.table import Events
from turnwright.systems.mobs.attack import check_aim, main_weapon, strike
from turnwright.systems.mobs.commands import ATTACK, MOVE, MobCommand, action
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.morale import LEVELS, level, test_morale
from turnwright.systems.mobs.movement import find_path, travel
from turnwright.systems.mobs.paths import speed


@action("attack", "{target:aim} [with {weapon}]", ATTACK)
def attack(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    weapon = main_weapon(fight, mob, order.weapon)
    check_aim(fight, mob, weapon, order.aim)
    return strike(fight, mob.name, weapon, order.aim)


@action("move", "[to] {point}", MOVE)
def move(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    assert order.point is not None
    return travel(fight, mob.name, find_path(fight, mob, order.point, speed(fight, mob)))


@action("rest", "", "rest")
def rest(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    _check_safe(fight, mob, "rest")
    return _rest(fight, mob)


@action("reorganize", "", "reorganize", also=["reorganise"])
def reorganize(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    _check_safe(fight, mob, "reorganize")
    if "reorganize" in mob.uses:
        raise Refusal(f"{mob.name} has already reorganized in this battle")
    fresh, step = _reorganized(mob)
    return [
        fight.happened(f"{mob.name} reorganizes: power {fresh.power}, {level(fresh)}.", fresh, working=[step])
    ]


@action("retreat", "", "retreat")
def retreat(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    _check_safe(fight, mob, "retreat")
    if mob.block:
        return [fight.happened(f"{mob.name} retreats.", replace(mob, out="retreated"))]
    if "reorganize" in mob.uses:
        more = fight.rules.recovery.second_retreat
        gone, step = replace(mob, power=mob.power + more), Step("actions", f"+{more}, having reorganized")
    else:
        gone, step = _reorganized(mob)
    return [
        fight.happened(
            f"{mob.name} retreats, with power {gone.power}.", replace(gone, out="retreated"), working=[step]
        )
    ]


def is_safe(fight: Fight, mob: Mob) -> bool:
    return all(distance(mob.at, enemy.at) > fight.rules.field.too_close for enemy in fight.enemies(mob))


def _check_safe(fight: Fight, mob: Mob, what: str) -> None:
    if mob.block and what != "retreat":
        raise Refusal(f"an E-Scale unit cannot {what}")
    if not is_safe(fight, mob):
        raise Refusal(f"{mob.name} cannot {what} with an enemy within {fight.rules.field.too_close} squares")


def _rest(fight: Fight, mob: Mob) -> Events:
    if mob.shock:
        rested = replace(mob, shock=max(mob.shock - fight.rules.recovery.rest, 0))
        yield fight.happened(f"{mob.name} rests: shock {mob.shock} → {rested.shock}.", rested)
    elif not fight.blind:
        passed, step = test_morale(fight, mob)
        rested = replace(mob, morale=min(mob.morale + passed, len(LEVELS)))
        result = "passes" if passed else "fails"
        yield fight.happened(
            f"{mob.name} rests, and {result} a test: {level(rested)}.", rested, working=[step]
        )


def _reorganized(mob: Mob) -> tuple[Mob, Step]:
    losses = max(mob.full - mob.spent - mob.power, 0)
    fresh = replace(
        mob, power=mob.power + divide_up(losses, 2), shock=0, morale=min(mob.morale + 1, len(LEVELS))
    )
    return fresh.using("reorganize"), Step("actions", f"half of {losses} lost comes back, rounded up")
