"""Reading a line as `UNIT: ACTION`, and carrying lines out."""

from collections.abc import Callable, Collection, Generator, Iterable, Mapping
from contextlib import suppress
from typing import Any

from turnwright.battles.combat import Command, Orders, Round, UnitLine
from turnwright.battles.events import U, Unit
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.stances import STANCES, Stance
from turnwright.events.base import Cause, Event, because
from turnwright.events.orders import OrderJudged, Verdict
from turnwright.orders.endings import unstopped
from turnwright.orders.line_reader import parse_order
from turnwright.orders.post import uncomment
from turnwright.processors.context import Events
from turnwright.processors.verdicts import verdict_on


def read_stance(text: str) -> Stance:
    return STANCES[STANCES.index(names.choose(text, STANCES, "stance"))]


def read_line(cause: Cause, units: Mapping[str, Unit], sides: Collection[str]) -> UnitLine:
    """A line as the order of a unit of one of these sides."""
    name, colon, action = uncomment(cause.text).partition(":")
    if not colon or not action.strip():
        raise Refusal("write an order as `UNIT: ACTION`")
    own = [unit.name for unit in units.values() if unit.side in sides]
    unit = units[names.choose(name, own, "unit of yours called" if len(sides) == 1 else "unit")]
    return UnitLine(unit.side, unit.name, action.strip(), cause)


def is_among(line: UnitLine, round: Round[Any], kinds: tuple[type[Command], ...]) -> bool:
    """Whether a line has the verb of one of these kinds of command. It may still be refused when it runs."""
    return round.combat.commands.grammar.has_verb(line.action, lambda kind: issubclass(kind, kinds))


def carry_out(lines: Iterable[UnitLine], round: Round[Any]) -> Events:
    """An order that is illegal when its time comes is refused with the reason, and costs nothing."""
    for line in lines:
        round.orderer = line.side
        yield from because(line.cause, _judged(line, round))
    round.orderer = None


def in_listed_order(round: Round[U], orders: Orders, doctrine: Callable[[Any, U], Events]) -> Events:
    """A round in which each unit acts in its turn, by its lines or else by doctrine."""
    for name in list(round.units):
        unit = round[name]
        if round.is_led(unit, orders):
            yield from carry_out([line for line in orders[unit.side] if line.unit == name], round)
        elif not unit.out and round.enemies(unit):
            yield from by_doctrine(doctrine(round, unit))


def by_doctrine(events: Iterable[Event]) -> Events:
    return because(Cause("phase", "doctrine"), events)


def first_legal(wishes: Iterable[Command], round: Round[Any]) -> Generator[Event, None, bool]:
    """For doctrine: carry out the first of these that is not refused, and say whether there was one."""
    for wish in wishes:
        with suppress(Refusal):
            yield from round.combat.commands.carry_out(wish, round)
            return True
    return False


def _judged(line: UnitLine, round: Round[Any]) -> Events:
    book = round.combat.commands
    try:
        round[line.unit].check_standing()
        try:
            reading = parse_order(line.action, book.grammar, round, unit=line.unit)
        except Refusal:
            reading = parse_order(unstopped(line.action), book.grammar, round, unit=line.unit)
        receipt = yield from book.carry_out(reading.order, round)
        verdict = verdict_on(f"{line.unit}: {reading.echo}", receipt)
    except Refusal as refusal:
        verdict = Verdict("refused", line.cause.text, str(refusal))
    yield OrderJudged(line.side, verdict)
