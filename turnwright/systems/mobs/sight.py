"""What a side can see. Its mobs share all that they see."""

from functools import cached_property

from turnwright.battles.events import Point
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight

Area = tuple[int, int, int, int]  # left, right, bottom, top


def in_sight(fight: Fight, side: str) -> list[str]:
    return [mob.name for mob in Lookout(fight, side).enemies()]


class Lookout:
    """A side's eyes, for as long as none of its mobs changes."""

    def __init__(self, fight: Fight, side: str) -> None:
        self.fight, self.side = fight, side
        self.unfogged = fight.blind or fight.rules.books.open  # a rehearsal's field holds only what is seen
        self.operational = fight.ground.scale == "operational"

    def enemies(self) -> list[Mob]:
        return [
            mob
            for mob in self.fight.units.values()
            if mob.side != self.side and not mob.out and self.sees(mob)
        ]

    def sees(self, mob: Mob, at: Point | None = None) -> bool:
        """Whether an enemy is seen where it is, or would be at another square."""
        if self.unfogged or (mob.conditions and any(each.side == self.side for each in mob.under("tracked"))):
            return True
        if mob.conditions and mob.under("hiding"):
            return _within(at or mob.at, self._fields)
        if self.fight.has(mob, "Submarine"):
            return _within(at or mob.at, self._sonar) or self._radar
        return self.operational or _within(at or mob.at, self._vision) or self._radar

    @cached_property
    def _own(self) -> list[Mob]:
        return [mob for mob in self.fight.units.values() if mob.side == self.side and not mob.out]

    @cached_property
    def _radar(self) -> bool:
        return any(mob.under("sweeping with radar") for mob in self._own if mob.conditions)

    @cached_property
    def _vision(self) -> set[Area]:
        return {_around(mob.at, self._vision_of(mob)) for mob in self._own}

    @cached_property
    def _sonar(self) -> set[Area]:
        close = self.fight.squares(self.fight.rules.sight.submarines)
        listening = {self._sensed_by(mob) for mob in self._own if self.fight.has(mob, "ASW")}
        return {_around(mob.at, close) for mob in self._own} | listening | self._fields

    @cached_property
    def _fields(self) -> set[Area]:
        return {self._sensed_by(mob) for mob in self._own if mob.block and mob.block.ats}

    def _vision_of(self, mob: Mob) -> int:
        return mob.block.vision if mob.block else self.fight.rules.types[mob.type].vision

    def _sensed_by(self, mob: Mob) -> Area:
        factor = self.fight.rules.sight.operational_sonar if self.operational else 1
        return _around(mob.at, self._vision_of(mob) * factor)


def _around(centre: Point, squares: int) -> Area:
    return centre[0] - squares, centre[0] + squares, centre[1] - squares, centre[1] + squares


def _within(point: Point, areas: set[Area]) -> bool:
    x, y = point
    return any(True for left, right, bottom, top in areas if left <= x <= right and bottom <= y <= top)
