"""A round: moves, then rallies, then the removal of blast markers."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from turnwright.battles.combat import Command, Orders, shows
from turnwright.battles.orders import by_doctrine, carry_out, first_legal, is_among
from turnwright.common.wording import counted
from turnwright.events.base import Cause, Step, because
from turnwright.processors.context import Events
from turnwright.systems.troop_quality.detachment import MOST_MARKERS, Detachment, quality
from turnwright.systems.troop_quality.orders import Move, Rally, Special, Tabletop
from turnwright.systems.troop_quality.rulebook import Level


class _Roll(NamedTuple):
    rule: str
    roller: str
    level: Level
    why: str


def play(round: Tabletop, orders: Orders) -> Events:
    lines = [line for own in orders.values() for line in own]
    moves_first = sorted(lines, key=lambda line: not is_among(line, round, (Move,)))
    yield from carry_out(moves_first, round)
    for unit in round.standing():
        if not round.is_led(unit, orders):
            yield from by_doctrine(_follow_doctrine(round, unit))
    if not round.blind:
        yield from because(Cause("phase", "the round's end"), _end_round(round))


def _follow_doctrine(round: Tabletop, unit: Detachment) -> Events:
    stance = round.stance(unit)
    if stance == "hold" or (stance == "attack" and unit.markers >= round.rules.doctrine.pressed):
        yield from first_legal([Special(unit=unit.name)], round)
    for _ in range(round.rules.supreme.rallies if "supreme" in unit.leaders else 0):
        yield from first_legal(_neediest(round, unit), round)


def _neediest(round: Tabletop, unit: Detachment) -> Iterator[Command]:
    for friend in sorted([*round.allies(unit), unit], key=lambda each: -each.markers):
        yield Rally(unit=unit.name, friend=friend.name)


def _end_round(round: Tabletop) -> Events:
    for unit in round.standing():
        if unit.markers:
            yield from _remove_markers(round, unit)
        if unit.special and not round.called_special(unit):
            yield round.happened(
                f"{unit.name} is no longer on {unit.special.name}.", replace(round[unit.name], special=None)
            )


def _remove_markers(round: Tabletop, unit: Detachment) -> Events:
    rules, left, steps = round.rules, unit.markers, []
    for roll in _rolls(round, unit):
        if left <= 0 and not rules.removal.summed:
            break
        faces = round.roll(roll.roller, roll.rule, 1, rules.removal.die)
        modifier = getattr(rules.levels, roll.level)
        left -= faces[0] + modifier
        sum_ = f"{faces[0]} {'-' if modifier < 0 else '+'} {abs(modifier)} = {faces[0] + modifier}"
        steps.append(
            Step(roll.rule, f"{roll.why}, as {roll.level}: {shows(faces, rules.removal.die)}, {sum_}")
        )
    left = min(max(left, 0), MOST_MARKERS)
    change = counted(abs(left - unit.markers), "marker")
    text = f"{unit.name} {'gains' if left > unit.markers else 'removes'} {change}: {unit.markers} → {left}."
    yield round.happened(text, replace(unit, markers=left), working=steps)


def _rolls(round: Tabletop, unit: Detachment) -> Iterator[_Roll]:
    yield _Roll("removal", unit.name, quality(unit, round.rules), "its own roll")
    if round.called_special(unit):
        yield _Roll("special", unit.name, round.special_level(unit), "the special order")
    if rallier := round.rallied_by.get(unit.name):
        yield _Roll("supreme", rallier, quality(round[rallier], round.rules), f"the rally by {rallier}")
