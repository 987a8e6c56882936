"""The movement phase. All forces move at once, and each stops where it meets an enemy."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from turnwright.campaign.diplomacy.state import enemies_of
from turnwright.campaign.forces.events import ForceMoved, Leg
from turnwright.campaign.forces.state import AnyForce, military_of
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.travel import AnyMovement
from turnwright.common.problems import Refusal
from turnwright.events.orders import Warned
from turnwright.processors.context import AnyContext, Events
from turnwright.projections.state import Power


@dataclass(eq=False)
class _Marcher:
    """A force as the turn goes by, whether it moves or not."""

    power: str
    force: AnyForce
    enemies: frozenset[str]
    place: str  # the last that it entered
    ahead: tuple[Leg, ...] = ()
    outcome: ForceMoved | Warned | None = None  # if it meets no one
    times: tuple[Fraction, ...] = ()  # when it enters each place that it would reach this turn
    is_stopped: bool = False

    def is_hostile_to(self, other: "_Marcher") -> bool:
        return other.power in self.enemies and bool(self.force.batches and other.force.batches)

    def is_heading_for(self, place: str) -> bool:
        return bool(self.ahead) and not self.is_stopped and self.ahead[0].to == place

    @property
    def has_left(self) -> bool:
        """A force on a starway is in no place. One that marches is in a place until it enters the next."""
        if self.is_stopped:
            return False
        return self.ahead[0].length is not None if self.ahead else self.force.between and not self.times

    @property
    def precedence(self) -> tuple[int, str, str]:
        return -len(self.force.batches), self.power, self.force.name


def march(movement: AnyMovement, context: AnyContext) -> Events:
    powers = context.state.in_play()
    if not chart_of(context).has_borders:
        for power in powers:
            yield from movement.travel(power, context)
        return
    marchers = [each for power in powers for each in _plan(power, movement, context)]
    _stop_at_meetings([each for each in marchers if each.enemies])
    for each in marchers:
        if isinstance(each.outcome, ForceMoved) and each.is_stopped:
            yield ForceMoved(each.power, each.force.name, each.place, met_enemy=True)
        elif each.outcome:
            yield each.outcome


def _plan(power: Power, movement: AnyMovement, context: AnyContext) -> Iterator[_Marcher]:
    military, enemies = military_of(power), frozenset(enemies_of(context.world, power.name))
    chart = chart_of(context)
    for force in military.forces.values():
        marcher = _Marcher(power.name, force, enemies, chart.known(force.location) or force.location)
        if force.route and force.name not in military.held:
            try:
                marcher.outcome = movement.advance(force.name, power, context)
            except Refusal as refusal:
                why = f"{force.name} could not travel: {refusal}."
                marcher.outcome = Warned(power.name, why, for_gm=force.between)
            else:
                if enemies and (ahead := movement.route_now(force.name, power, context)):
                    reached = len(ahead) - len(marcher.outcome.route)
                    marcher.ahead = ahead
                    marcher.times = tuple(movement.timetable(force.name, ahead, power, context)[:reached])
        yield marcher


def _stop_at_meetings(marchers: list[_Marcher]) -> None:
    """Enemies that begin the turn together have already met, and either may leave."""
    at: dict[str, list[_Marcher]] = {}
    for each in marchers:
        at.setdefault(each.place, []).append(each)
    steps = sorted(
        ((time, each) for each in marchers for time in each.times),
        key=lambda step: (step[0], step[1].precedence),
    )
    for _, together in groupby(steps, key=lambda step: step[0]):
        arrivals = [each for _, each in together if _step(each, at)]
        for arrival in arrivals:
            for other in at[arrival.place]:
                if arrival.is_hostile_to(other) and (other in arrivals or not other.has_left):
                    arrival.is_stopped = other.is_stopped = True


def _step(marcher: _Marcher, at: dict[str, list[_Marcher]]) -> bool:
    """Enter the next place, unless stopped. An enemy that was about to come the other way is caught there."""
    if marcher.is_stopped:
        return False
    origin, place = marcher.place, marcher.ahead[0].to
    for other in at.setdefault(place, []):
        if marcher.is_hostile_to(other) and other.is_heading_for(origin):
            other.is_stopped = True
    at[origin].remove(marcher)
    at[place].append(marcher)
    marcher.place, marcher.ahead = place, marcher.ahead[1:]
    return True
