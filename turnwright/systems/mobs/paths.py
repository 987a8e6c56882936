"""The ways across the field that are open to a mob."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import product

from turnwright.battles.events import Point
from turnwright.common.numbers import divide_up
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.rulebook import TERRAIN
from turnwright.systems.mobs.sight import Lookout

_STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
_MOST_SQUARES = 50_000  # looked at in the search for an ordered move
_MOST_DETOUR = 1_500  # and in the search for a way round something


def speed(fight: Fight, mob: Mob) -> int:
    if mob.block:
        return divide_up(mob.block.speed, 2) if mob.under("slowed") else mob.block.speed
    return fight.squares(fight.rules.types[mob.type].speed) if mob.speed is None else mob.speed


def entry_cost(fight: Fight, mob: Mob, terrain: str | None) -> int | None:
    """The movement that a square of some terrain takes, or None if the mob cannot enter it."""
    has, rules = fight.profile(mob).has, fight.rules.field
    if terrain is None or "Air" in has or "Hoverer" in has:
        return 1
    if "Naval" in has or "Submarine" in has:
        return 1 if terrain == "water" else None
    if terrain == "open" or (terrain == "cover" and ("Infantry" in has or not rules.cover_slows)):
        return 1
    return rules.slow_ground


class Ways:
    """Paths from where a mob stands, each without that square. Any movement left pays for one more step."""

    def __init__(self, fight: Fight, mob: Mob, movement: int) -> None:
        self.start, self.movement, self._ground = mob.at, movement, fight.ground
        kinds = TERRAIN if fight.ground.ground else ()
        self._costs = {terrain: entry_cost(fight, mob, terrain) for terrain in (None, *kinds)}
        beside = [each for each in fight.enemies(mob) if distance(each.at, mob.at) == 1]
        self.engaged = list(filter(Lookout(fight, mob.side).sees, beside))
        self._shunned = {(each.at[0] + dx, each.at[1] + dy) for each in self.engaged for dx, dy in _STEPS}

    def to(self, goal: Point, within: int = 0) -> list[Point] | None:
        """A path to within some squares of the goal, if one move can get there."""
        path = self._walk(_line(self.start, goal, within))
        if self._short(path, goal, within):
            path = self._search(goal, within, self.movement, 1, _MOST_SQUARES)
        return None if self._short(path, goal, within) else path

    def toward(self, goal: Point, within: int) -> list[Point]:
        """One move's worth of a longer way: straight while that is open, and else round what bars it."""
        line = _line(self.start, goal, within)
        return self._walk(line) or self._walk(self._search(goal, within, None, 3, _MOST_DETOUR))

    def _cost(self, point: Point) -> int | None:
        return None if point in self._shunned else self._costs[self._ground.terrain(point)]

    def _short(self, path: list[Point], goal: Point, within: int) -> bool:
        return distance(path[-1] if path else self.start, goal) > within

    def _walk(self, squares: Iterable[Point]) -> list[Point]:
        """As many of the squares as one move covers, or none if one of those is barred."""
        path, left = list[Point](), self.movement
        for point in squares:
            if left <= 0:
                break
            if (cost := self._cost(point)) is None:
                return []
            path.append(point)
            left -= cost
        return path

    def _search(self, goal: Point, within: int, budget: int | None, haste: int, most: int) -> list[Point]:
        """A* to the goal, or as near as can be. More haste finds a way sooner, if not the cheapest."""
        best, nearest = self.start, distance(self.start, goal)
        reached: dict[Point, tuple[int, Point]] = {best: (0, best)}
        frontier = [(0, 0, 0, best)]
        while frontier and nearest > within and len(reached) < most:
            _, _, spent, here = heapq.heappop(frontier)
            if spent > reached[here][0] or (
                budget is not None and spent + distance(here, goal) - within > budget
            ):
                continue
            for there in ((here[0] + dx, here[1] + dy) for dx, dy in _STEPS):
                cost, away = self._cost(there), distance(there, goal)
                if cost is not None and (there not in reached or spent + cost < reached[there][0]):
                    reached[there] = spent + cost, here
                    askew = abs(there[0] - goal[0]) + abs(there[1] - goal[1])
                    heapq.heappush(frontier, (spent + cost + haste * away, askew, spent + cost, there))
                    best, nearest = (there, away) if away < nearest else (best, nearest)
        path = []
        while best != self.start:
            path.append(best)
            best = reached[best][1]
        return path[::-1]


def _line(start: Point, end: Point, within: int) -> Iterator[Point]:
    (x, y), dx, dy, length = start, end[0] - start[0], end[1] - start[1], distance(start, end)
    for n in range(1, length - within + 1):
        yield x + (2 * n * dx + length) // (2 * length), y + (2 * n * dy + length) // (2 * length)
