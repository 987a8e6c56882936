"""Battles that are fought and settled with the turn, where a rulebook or the GM asks for that."""

from collections.abc import Callable, Generator, Iterable, Sequence

from msgspec.structs import replace

from turnwright.campaign.map.retreats import retreat_orders
from turnwright.campaign.war import meetings
from turnwright.campaign.war.accounts import BattleFought
from turnwright.campaign.war.state import battles_in
from turnwright.campaign.war.warfare import AnyWarfare, Contingent, Decision
from turnwright.common.problems import Refusal
from turnwright.events.base import Cause, Event, PowerEvent, Step, because
from turnwright.events.orders import Flagged
from turnwright.orders.clauses import without_comment
from turnwright.orders.gm import Ruling
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.reading import read_order
from turnwright.processors.ruling_files import carry_out_ruling

Fight = Callable[[str, Sequence[Contingent], AnyWarfare, AnyContext], Generator[Event, None, Decision]]


def fight_battles(warfare: AnyWarfare, by_doctrine: Fight, context: AnyContext) -> Events:
    """A battle that cannot be fought, such as one that is too large, is left to the GM."""
    called = {place for place, turn in battles_in(context).called.items() if turn == context.turn}
    only_if_called = context.rules.battles_decided_by == "gm"
    if only_if_called and not called:
        return
    formulas = warfare.formulas_in(context)
    for place, forces in meetings.battlefields(context).items():
        if only_if_called and place not in called:
            continue
        sides = meetings.sides_of({each.power for each in forces}, context.world)
        contingents = [Contingent(sides[each.power], each) for each in forces]
        cause = Cause("phase", f"the battle at {place}")
        try:
            if formulas:
                decision = yield from because(cause, formulas.fight(place, contingents, context))
            else:
                decision = yield from because(cause, by_doctrine(place, contingents, warfare, context))
        except Refusal as refusal:
            yield Flagged(f"The battle at {place} was not fought, and is left to you: {refusal}")
            continue
        yield BattleFought(place, sides, decision.winner, cause=cause)
        for power in sides:
            yield from _settle(power, decision, warfare, cause, context)
        if decision.winner:
            beaten = [party for party in decision.parties if sides[party.power] != decision.winner]
            yield from _carry_out(retreat_orders(beaten, context), cause, context)


def _settle(power: str, decision: Decision, warfare: AnyWarfare, cause: Cause, context: AnyContext) -> Events:
    parties = [party for party in decision.parties if party.power == power]
    try:
        orders = list(warfare.aftermath(parties, decision.tolls, context))
    except Refusal as refusal:
        yield Flagged(f"{power}'s losses in {cause.text} are left to you: {refusal}")
        return
    for event in _carry_out(orders, cause, context):
        yield _with_working(event, power, decision.working.get(power, ()))


def _with_working(event: Event, power: str, working: tuple[Step, ...]) -> Event:
    if working and isinstance(event, PowerEvent) and event.power == power:
        return replace(event, working=(*event.working, *working))
    return event


def _carry_out(orders: Iterable[str], cause: Cause, context: AnyContext) -> Events:
    """The orders that the GM would be offered to settle the battle with, so that both ways end alike."""
    book = context.engine.rulings
    for line in [line for line in orders if not line.startswith("#")]:
        try:
            order = read_order(without_comment(line, book.grammar), book, context)[0].order
            assert isinstance(order, Ruling)
            yield from carry_out_ruling(replace(order, reason=cause.text), cause, context)
        except Refusal as refusal:
            yield Flagged(f"After {cause.text}, `{line}` is left to you: {refusal}")
