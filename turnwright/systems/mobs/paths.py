"""The ways across the field that are open to a mob."""

import heapq
from collections.abc import Callable
from itertools import product

from turnwright.battles.events import Point
from turnwright.common.numbers import divide_up
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.sight import can_see

_STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
_MOST_SQUARES = 20_000  # looked at in one search


def speed(fight: Fight, mob: Mob) -> int:
    if mob.block:
        return divide_up(mob.block.speed, 2) if mob.under("slowed") else mob.block.speed
    return fight.squares(fight.rules.types[mob.type].speed)


def entry_cost(fight: Fight, mob: Mob, terrain: str | None) -> int | None:
    """The movement that a square of some terrain takes, or None if the mob cannot enter it."""
    if terrain is None or fight.has(mob, "Air") or fight.has(mob, "Hoverer"):
        return 1
    if fight.has(mob, "Naval") or fight.has(mob, "Submarine"):
        return 1 if terrain == "water" else None
    slowing = (
        fight.rules.field.cover_slows and not fight.has(mob, "Infantry")
        if terrain == "cover"
        else terrain != "open"
    )
    return fight.rules.field.slow_ground if slowing else 1


class Ways:
    """A search from where a mob stands, with so much movement to spend."""

    def __init__(self, fight: Fight, mob: Mob, movement: int) -> None:
        self.fight, self.mob, self.movement = fight, mob, movement
        near = [
            each
            for each in fight.enemies(mob)
            if distance(each.at, mob.at) <= movement and can_see(fight, mob, each)
        ]
        self.engaged = [each for each in near if distance(each.at, mob.at) <= 1]
        self.taken = {each.at: each for each in near if fight.has(each, "Air") == fight.has(mob, "Air")}

    def cost(self, point: Point) -> int | None:
        if any(distance(point, enemy.at) <= 1 for enemy in self.engaged):
            return None
        return entry_cost(self.fight, self.mob, self.fight.ground.terrain(point))

    def to(self, goal: Point) -> list[Point] | None:
        """The squares of a way to the goal, after the mob's own."""
        path = self.toward(goal, 0)
        return path if path and path[-1] == goal else None

    def toward(self, goal: Point, within: int) -> list[Point]:
        """A way to within some squares of the goal, or else as near as can be."""
        straight = _line(self.mob.at, goal, min(max(distance(self.mob.at, goal) - within, 0), self.movement))
        if all(self.cost(point) == 1 for point in straight) and not (straight and straight[-1] in self.taken):
            return straight
        return self._search(lambda point: max(distance(point, goal) - within, 0), goal)

    def _search(self, left: Callable[[Point], int], goal: Point) -> list[Point]:
        start = best = self.mob.at
        reached: dict[Point, tuple[int, Point]] = {start: (0, start)}
        frontier = [(left(start), 0, 0, start)]
        while frontier and left(best) and len(reached) < _MOST_SQUARES:
            _, _, spent, here = heapq.heappop(frontier)
            if left(here) < left(best) and here not in self.taken:
                best = here
            for dx, dy in _STEPS if spent == reached[here][0] else ():
                there = here[0] + dx, here[1] + dy
                total = spent + (self.cost(there) or self.movement + 1)
                promising = left(there) - (self.movement - total) < left(best)
                if total <= self.movement and promising and total < reached.get(there, (total + 1,))[0]:
                    reached[there] = total, here
                    off_line = abs(there[0] - goal[0]) + abs(there[1] - goal[1])
                    heapq.heappush(frontier, (total + left(there), off_line, total, there))
        path = []
        while best != start:
            path.append(best)
            best = reached[best][1]
        return path[::-1]


def _line(start: Point, end: Point, steps: int) -> list[Point]:
    length = distance(start, end)
    return [
        (
            start[0] + (2 * n * (end[0] - start[0]) + length) // (2 * length),
            start[1] + (2 * n * (end[1] - start[1]) + length) // (2 * length),
        )
        for n in range(1, steps + 1)
    ]
