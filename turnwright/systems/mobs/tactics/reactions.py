"""What an air mob's move sets off."""

from collections.abc import Iterable

from turnwright.battles.events import Point
from turnwright.common.problems import require
from turnwright.events.base import Event, Step
from turnwright.processors.context import Events
from turnwright.systems.mobs.attack import strike, toll
from turnwright.systems.mobs.commands import MobCommand, action
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.hooks import ROUND_ENDS, WATCHING, Reaction
from turnwright.systems.mobs.massed import scaled, worn
from turnwright.systems.mobs.points import ATTACK
from turnwright.systems.mobs.sight import Lookout
from turnwright.systems.mobs.weapons import effect_on, hides_from, main_weapon, weapon_of, why_barred

_WATCH, _FIRED = "watching the sky", "tracking its last target"


@action("Automatic Response", "", ATTACK, also=["Automated Response", "Eyes on the Sky"])
def automatic_response(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    require(not mob.under(_WATCH), f"{mob.name} is already {_WATCH}")
    tactic = "Eyes on the Sky" if fight.has(mob, "Eyes on the Sky") else "Automatic Response"
    watch = fight.for_a_round(_WATCH, mob, amount=fight.rules.tactics[tactic].amount, hidden=True)
    return [fight.happened(f"{mob.name} watches the sky until its next turn.", mob.plus(watch), secret=True)]


@WATCHING.of(_WATCH)
def respond(fight: Fight, watcher: Mob, mover: Mob, squares: list[Point]) -> Reaction | None:
    (watch,), fired = watcher.under(_WATCH), watcher.under(_FIRED)
    step = _comes_into_range(fight, watcher, mover, squares)
    if step is None or len(fired) >= watch.amount or mover.name in [each.about for each in fired]:
        return None

    def happen() -> Events:
        note = Condition(_FIRED, watch.until, watch.turn, about=mover.name, hidden=True)
        yield fight.happened(
            f"{watcher.name} responds.", fight[watcher.name].plus(note, stacks=True), secret=True
        )
        yield from strike(
            fight, watcher.name, weapon_of(fight, watcher, "Automatic Response"), fight[mover.name]
        )

    return Reaction(step, happen)


@action("Combat Air Patrol", "", "patrol", free=True)
def order_patrol(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    return [fight.happened(f"{mob.name} patrols, as it does without an order.", by=mob, secret=True)]


@WATCHING.of("Combat Air Patrol")
def combat_air_patrol(fight: Fight, watcher: Mob, mover: Mob, squares: list[Point]) -> Reaction | None:
    name = "Combat Air Patrol"
    ready = fight.this_round[watcher.name, "interception"] < fight.rules.tactics[name].amount
    step = _comes_into_range(fight, watcher, mover, squares) if ready else None
    if step is None:
        return None

    def happen() -> Events:
        fight.this_round[watcher.name, "interception"] += 1
        yield from strike(fight, watcher.name, weapon_of(fight, watcher, name), fight[mover.name])

    return Reaction(step, happen)


@WATCHING.of("Anti-Air Guns")
def guns_on_the_move(fight: Fight, ship: Mob, mover: Mob, squares: list[Point]) -> Reaction | None:
    reach = _reach_of_guns(fight, ship, mover)
    step = next((step for step, at in enumerate(squares) if step and distance(ship.at, at) <= reach), None)
    return None if step is None else Reaction(step, lambda: _flak(fight, ship, mover.name), evadable=False)


@ROUND_ENDS.of("Anti-Air Guns")
def guns_at_the_rounds_end(fight: Fight, ship: Mob) -> Events:
    for enemy in fight.enemies(ship):
        if distance(ship.at, enemy.at) <= _reach_of_guns(fight, ship, enemy):
            yield from _flak(fight, ship, enemy.name)


def _comes_into_range(fight: Fight, watcher: Mob, mover: Mob, squares: list[Point]) -> int | None:
    """The first step at which an air mob that was out of range, or out of sight, can be attacked."""
    if not fight.has(mover, "Air") or watcher.under("reloading"):
        return None
    weapon, lookout = main_weapon(fight, watcher), Lookout(fight, watcher.side)
    if why_barred(fight, watcher, weapon, mover) or distance(watcher.at, mover.at) > weapon.range + len(
        squares
    ):
        return None
    exposed = [distance(watcher.at, at) <= weapon.range and lookout.sees(mover, at) for at in squares]
    return next((step for step in range(1, len(squares)) if exposed[step] and not exposed[step - 1]), None)


def _reach_of_guns(fight: Fight, ship: Mob, mob: Mob) -> int:
    """Against a mob that they cannot hit, less than any distance."""
    reach = fight.rules.tactics["Anti-Air Guns"].reach
    if not reach or not fight.has(mob, "Air") or not effect_on(fight, ship, mob):
        return -1
    return -1 if hides_from(mob, ship) else fight.squares(reach)


def _flak(fight: Fight, ship: Mob, name: str) -> Events:
    mob, power = fight[name], fight.rules.tactics["Anti-Air Guns"].power
    loss, scaling = scaled(fight, ship, mob, power)
    hurt = worn(mob, loss)
    fight.sides_that_fired.add(ship.side)
    text = f"{ship.name}'s Anti-Air Guns hit {name}: {toll(mob, hurt)}."
    yield fight.happened(
        text, hurt, by=ship, working=[Step("tactics", f"{power} power, with no roll"), *scaling]
    )
