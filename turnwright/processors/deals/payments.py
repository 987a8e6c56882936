"""What falls due under deals. Both sides of a turn's payment are made, or neither is."""

from collections.abc import Generator
from decimal import Decimal

from turnwright.common.numbers import figure
from turnwright.common.wording import goods, label, listed
from turnwright.events.base import Event, Step
from turnwright.events.deals import DealPaid, due
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change
from turnwright.processors.deals.parties import blame, close, oldest_first, seen, stakes_in, strike
from turnwright.processors.table import AnyTable, Events
from turnwright.processors.transfers import cost_of_sending
from turnwright.projections.stakes import Stake

Dues = dict[str, dict[str, Decimal]]  # by the party that pays


def make_payments(agreed: list[Stake], table: AnyTable) -> Events:
    """The oldest go first. What one brings in may pay for another, so all are tried until none moves."""
    in_force = [stake for stake in oldest_first(table) if stake.struck]
    waiting = [*in_force, *agreed]
    moved = True
    while moved:
        moved, tried, waiting = False, waiting, []
        for stake in tried:
            paid = stake.paid
            is_clear = yield from (_catch_up if stake.struck else _seal)(stake, table)
            moved |= is_clear or stake.paid != paid
            waiting += [] if is_clear else [stake]
    for stake in waiting:
        yield from _fail(stake, table)


def _seal(offer: Stake, table: AnyTable) -> Generator[Event, None, bool]:
    """Strike an agreed deal, if both can pay what is due at once."""
    if _short(offer, 0, table):
        return False
    done = offer.terms.last == 0
    yield from strike(offer.deal, offer.terms, table, done)
    yield from _exchange(offer, 0, table)
    return True


def _catch_up(stake: Stake, table: AnyTable) -> Generator[Event, None, bool]:
    """Pay what is due, arrears first. Says whether that is all paid."""
    while (age := _first_unpaid(stake, table)) is not None:
        if _short(stake, age, table):
            return False
        yield from _exchange(stake, age, table)
    if stake.terms.last is not None and stake.terms.last <= stake.age(table.turn, table.calendar):
        yield from close(stake, "fulfilled", table)
    return True


def _fail(stake: Stake, table: AnyTable) -> Events:
    deal, age = stake.deal, _first_unpaid(stake, table)
    assert age is not None
    short = _short(stake, age, table)
    outcome = "you will default" if stake.struck else "it will fall through"
    for party, stocks in short.items() if len(seen(deal, table)) == 1 else ():
        held = listed(f"{figure(table[party][f'stock.{stock}'])} {label(stock)}" for stock in stocks)
        needs = f"{deal.title(party)} needs {goods(_cost(stake, age, party, table)[0])}"
        yield Warned(party, f"{needs}, and you will have only {held}: unless more arrives, {outcome}")
    if not stake.struck:
        yield from close(stake, "unpaid", table, listed(short))
    for party in short if stake.struck else ():
        yield from blame(
            stake, "default", party, stake.owed(party, stake.age(table.turn, table.calendar)), table
        )


def _first_unpaid(stake: Stake, table: AnyTable) -> int | None:
    ages = range(stake.paid, stake.age(table.turn, table.calendar) + 1)
    return next((age for age in ages if any(_dues(stake, age).values())), None)


def _dues(stake: Stake, age: int) -> Dues:
    return {party: due(stake.deal.payments(party, stake.terms), age, age) for party in stake.deal.parties}


def _cost(stake: Stake, age: int, party: str, table: AnyTable) -> tuple[dict[str, Decimal], list[Step]]:
    return cost_of_sending(party, stake.deal.other(party), _dues(stake, age)[party], table)


def _short(stake: Stake, age: int, table: AnyTable) -> dict[str, list[str]]:
    """The parties that cannot pay, with the stocks that they lack."""
    costs = {party: _cost(stake, age, party, table)[0] for party in seen(stake.deal, table)}
    lacking = {
        party: [stock for stock, amount in cost.items() if amount > table[party][f"stock.{stock}"]]
        for party, cost in costs.items()
    }
    return {party: stocks for party, stocks in lacking.items() if stocks}


def _exchange(stake: Stake, age: int, table: AnyTable) -> Events:
    deal, dues = stake.deal, _dues(stake, age)
    fell_due = table.calendar.add(stake.struck or table.turn, age)
    step = Step("deals", f"due in {fell_due}. {deal.in_words(stake.terms)}")
    for party in seen(deal, table):
        memo = deal.title(party) + f", for {fell_due}" * (fell_due != table.turn)
        cost, why = _cost(stake, age, party, table)
        for sign, amounts, working in ((-1, cost, why), (1, dues[deal.other(party)], [])):
            for stock, amount in amounts.items():
                yield from change(table[party], f"stock.{stock}", sign * amount, memo, step, *working)
    for party in stakes_in(deal, table):
        yield DealPaid(party, deal, age)
