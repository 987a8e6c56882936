"""The five actions that every mob has."""

from collections.abc import Iterable

from msgspec.structs import replace

from turnwright.common.numbers import divide_up
from turnwright.common.problems import Refusal, require
from turnwright.events.base import Event, Step
from turnwright.processors.context import Events
from turnwright.systems.mobs.attack import fire
from turnwright.systems.mobs.commands import MobCommand, action
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.morale import heartened, level, morale_test
from turnwright.systems.mobs.movement import find_path, travel
from turnwright.systems.mobs.paths import speed
from turnwright.systems.mobs.points import ATTACK, MOVE
from turnwright.systems.mobs.sight import Lookout
from turnwright.systems.mobs.weapons import main_weapon


@action("attack", "{target:aim} [with {weapon}]", ATTACK)
def attack(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return fire(fight, mob, main_weapon(fight, mob, order.weapon), order.aim)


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
    require(not mob.is_immobile, f"{mob.name} is immobile")
    _check_safe(fight, mob, "retreat")
    if mob.block or mob.is_massed:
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


def _check_safe(fight: Fight, mob: Mob, what: str) -> None:
    """Only an enemy in sight counts, or the refusal would give it away."""
    require(not mob.block or what == "retreat", f"an E-Scale unit cannot {what}")
    close = fight.rules.field.too_close
    near = (enemy for enemy in fight.enemies(mob) if distance(mob.at, enemy.at) <= close)
    if any(map(Lookout(fight, mob.side).sees, near)):
        raise Refusal(f"{mob.name} cannot {what} with an enemy within {close} squares")


def _rest(fight: Fight, mob: Mob) -> Events:
    if mob.shock:
        rested = replace(mob, shock=max(mob.shock - fight.rules.recovery.rest, 0))
        yield fight.happened(f"{mob.name} rests: shock {mob.shock} → {rested.shock}.", rested)
    elif not fight.blind:
        rested = heartened(mob) if (yield from morale_test(fight, mob)) else mob
        yield fight.happened(f"{mob.name} rests: {level(rested)}.", rested)


def _reorganized(mob: Mob) -> tuple[Mob, Step]:
    if mob.is_massed:
        calmed = replace(heartened(mob), shock=0)
        return calmed.using("reorganize"), Step("massed", "a massed mob regains no power")
    losses = max(mob.full - mob.spent - mob.power, 0)
    fresh = replace(heartened(mob), power=mob.power + divide_up(losses, 2), shock=0)
    return fresh.using("reorganize"), Step("actions", f"half of {losses} lost comes back, rounded up")
