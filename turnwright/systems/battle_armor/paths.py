"""Where a unit ends up when it makes toward another."""

from itertools import product

from turnwright.battles.events import Point
from turnwright.battles.geometry import straight_line, toward
from turnwright.systems.battle_armor.fight import Fight


def closing(fight: Fight, start: Point, goal: Point, hexes: int, longest: bool) -> Point:
    """A point in base contact, by the shortest way or the longest, or failing that as near as it can get."""
    reach, contact = hexes * fight.rules.field.hex, fight.rules.field.contact
    if fight.in_contact(start, goal) and not longest:
        return start
    if straight_line(start, goal) <= reach + contact:
        around = product(*(range(axis - contact, axis + contact + 1) for axis in goal))
        touching = [(x, y) for x, y in around if (x, y) != goal and fight.in_contact((x, y), goal)]
        if reached := [point for point in touching if straight_line(start, point) <= reach]:
            return (max if longest else min)(reached, key=lambda point: _square(start, point))
    return toward(start, goal, reach, straight_line)


def _square(a: Point, b: Point) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
