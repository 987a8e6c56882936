"""Moving, and what a move sets off."""

from msgspec.structs import replace

from turnwright.battles.events import Point, spot
from turnwright.common.problems import Refusal
from turnwright.processors.context import Events
from turnwright.systems.mobs import hooks
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.paths import Ways, entry_cost

_HOLDING = ("pinned", "entangled")


def ways_of(fight: Fight, mob: Mob, movement: int) -> Ways:
    if mob.is_immobile:
        raise Refusal(f"{mob.name} is immobile")
    if held := [name for name in _HOLDING if mob.under(name)]:
        raise Refusal(f"{mob.name} is {held[0]}, and cannot move")
    return Ways(fight, mob, movement)


def find_path(fight: Fight, mob: Mob, goal: Point, movement: int) -> list[Point]:
    """A way to a square, or a refusal that says what bars it."""
    ways, away, terrain = ways_of(fight, mob, movement), distance(mob.at, goal), fight.ground.terrain(goal)
    if not away:
        raise Refusal(f"{mob.name} is already at {spot(goal)}")
    if away > movement:
        raise Refusal(f"{spot(goal)} is {away} squares away, and {mob.name} moves {movement}")
    if entry_cost(fight, mob, terrain) is None:
        raise Refusal(f"{spot(goal)} is not water")
    if beside := [enemy.name for enemy in ways.engaged if distance(enemy.at, goal) <= 1]:
        raise Refusal(f"{mob.name} is beside {beside[0]}, and cannot move to another square beside it")
    if (path := ways.to(goal)) is None:
        raise Refusal(
            f"no way to {spot(goal)} is open within a move of {movement}, for the terrain or the enemy"
        )
    return path


def travel(
    fight: Fight, name: str, path: list[Point], evading: bool = False, quietly: bool = False
) -> Events:
    """Follow a path, stopping for each reaction on the way."""
    mob = fight[name]
    squares = [mob.at, *path]
    watchers = () if fight.blind else fight.enemies(mob)
    found = (piece(fight, each, mob, squares) for each, piece in hooks.WATCHING.among(fight, watchers))
    reactions = [each for each in found if each and not (evading and each.evadable)]
    ended = ["dug in"] if quietly else ["dug in", "hiding"]
    for step in sorted({len(path), *(reaction.step for reaction in reactions)}):
        moved = replace(fight[name].minus(*ended), at=squares[step])
        yield fight.happened(f"{name} moves to {spot(moved.at)}.", moved)
        for reaction in reactions:
            if reaction.step == step and not fight[name].out:
                yield from reaction.happen()
        if fight[name].out:
            return
