"""What falls due under deals. Both sides of a turn's payment are made, or neither is."""

from collections.abc import Generator
from decimal import Decimal

from turnwright.campaign.deals.events import DealPaid
from turnwright.campaign.deals.model import due
from turnwright.campaign.deals.parties import blame, close, oldest_first, seen, states_of, strike
from turnwright.campaign.deals.state import DealState
from turnwright.campaign.deals.treaties import Conveyance, undeliverable
from turnwright.campaign.economy.transfers import cost_of_sending
from turnwright.common.numbers import figure
from turnwright.common.wording import goods, label, listed
from turnwright.events.base import Event, Step
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change
from turnwright.processors.context import AnyContext, Events

Dues = dict[str, dict[str, Decimal]]  # by the party that pays


def make_payments(agreed: list[DealState], conveyance: Conveyance, context: AnyContext) -> Events:
    """Pay all that is due, oldest deal first. One payment may fund another, so failures are retried."""
    in_force = [deal_state for deal_state in oldest_first(context) if deal_state.struck]
    waiting = [*in_force, *agreed]
    moved = True
    while moved:
        moved, tried, waiting = False, waiting, []
        for deal_state in tried:
            paid = deal_state.paid
            if deal_state.struck:
                is_clear = yield from _catch_up(deal_state, context)
            else:
                is_clear = yield from _seal(deal_state, conveyance, context)
            moved |= is_clear or deal_state.paid != paid
            waiting += [] if is_clear else [deal_state]
    for deal_state in waiting:
        yield from _fail(deal_state, context)


def _seal(offer: DealState, conveyance: Conveyance, context: AnyContext) -> Generator[Event, None, bool]:
    """Strike an agreed deal, if both can pay what is due at once and hand over what they pledged."""
    if _short(offer, 0, context) or undeliverable(offer.deal, offer.terms, context):
        return False
    done = offer.terms.last == 0
    yield from strike(offer.deal, offer.terms, context, done)
    yield from _exchange(offer, 0, context)
    yield from conveyance.carry_out(offer.deal, offer.terms, context)
    return True


def _catch_up(deal_state: DealState, context: AnyContext) -> Generator[Event, None, bool]:
    """Pay what is due under a deal, arrears first. Returns whether all of it was paid."""
    while (age := _first_unpaid(deal_state, context)) is not None:
        if _short(deal_state, age, context):
            return False
        yield from _exchange(deal_state, age, context)
    if deal_state.terms.last is not None and deal_state.terms.last <= deal_state.age(
        context.turn, context.calendar
    ):
        yield from close(deal_state, "fulfilled", context)
    return True


def _fail(deal_state: DealState, context: AnyContext) -> Events:
    deal, age = deal_state.deal, _first_unpaid(deal_state, context)
    is_rehearsal = len(seen(deal, context)) == 1  # a player's check holds only their own power
    if not deal_state.struck and (lacking := undeliverable(deal, deal_state.terms, context)):
        if is_rehearsal:
            for party in seen(deal, context):
                why = f"{listed(lacking)} cannot hand over all that it names"
                yield Warned(party, f"{deal.title(party)} will fall through as things stand, since {why}")
        yield from close(deal_state, "undelivered", context, listed(lacking))
        return
    assert age is not None
    short = _short(deal_state, age, context)
    outcome = "you will default" if deal_state.struck else "it will fall through"
    if is_rehearsal:
        for party, stocks in short.items():
            held = listed(f"{figure(context[party][f'stock.{stock}'])} {label(stock)}" for stock in stocks)
            needs = f"{deal.title(party)} needs {goods(_cost(deal_state, age, party, context)[0])}"
            yield Warned(party, f"{needs}, and you will have only {held}: unless more arrives, {outcome}")
    if not deal_state.struck:
        yield from close(deal_state, "unpaid", context, listed(short))
    else:
        for party in short:
            yield from blame(
                deal_state,
                "default",
                party,
                deal_state.owed(party, deal_state.age(context.turn, context.calendar)),
                context,
            )


def _first_unpaid(deal_state: DealState, context: AnyContext) -> int | None:
    ages = range(deal_state.paid, deal_state.age(context.turn, context.calendar) + 1)
    return next((age for age in ages if any(_dues(deal_state, age).values())), None)


def _dues(deal_state: DealState, age: int) -> Dues:
    return {
        party: due(deal_state.deal.payments(party, deal_state.terms), age, age)
        for party in deal_state.deal.parties
    }


def _cost(
    deal_state: DealState, age: int, party: str, context: AnyContext
) -> tuple[dict[str, Decimal], list[Step]]:
    return cost_of_sending(party, deal_state.deal.other(party), _dues(deal_state, age)[party], context)


def _short(deal_state: DealState, age: int, context: AnyContext) -> dict[str, list[str]]:
    """The parties that cannot pay, with the stocks that they lack."""
    costs = {party: _cost(deal_state, age, party, context)[0] for party in seen(deal_state.deal, context)}
    lacking = {
        party: [stock for stock, amount in cost.items() if amount > context[party][f"stock.{stock}"]]
        for party, cost in costs.items()
    }
    return {party: stocks for party, stocks in lacking.items() if stocks}


def _exchange(deal_state: DealState, age: int, context: AnyContext) -> Events:
    deal, dues = deal_state.deal, _dues(deal_state, age)
    fell_due = context.calendar.add(deal_state.struck or context.turn, age)
    step = Step("deals", f"due in {fell_due}. {deal.in_words(deal_state.terms)}")
    for party in seen(deal, context):
        memo = deal.title(party) + (f", for {fell_due}" if fell_due != context.turn else "")
        cost, why = _cost(deal_state, age, party, context)
        for sign, amounts, working in ((-1, cost, why), (1, dues[deal.other(party)], [])):
            for stock, amount in amounts.items():
                yield from change(context[party], f"stock.{stock}", sign * amount, memo, step, *working)
    for party in states_of(deal, context):
        yield DealPaid(party, deal, age)
