"""The GM's hand in deals: one made before the game moved here, one made in error, or a clause not kept."""

from turnwright.orders import deals
from turnwright.orders.terms import drawn_up
from turnwright.processors.deals.orders import deal_meant, new_deal
from turnwright.processors.deals.parties import break_off, close, strike
from turnwright.processors.deals.slots import SLOTS
from turnwright.processors.table import AnyTable, Chapter, Outcome, Receipt

RULINGS = Chapter(SLOTS)


@RULINGS.on
def bind(order: deals.Bind, table: AnyTable) -> Outcome:
    terms = drawn_up(order.gives, order.gets, order.term, order.clauses, order.secret)
    deal = new_deal(table[order.power], order.other, order.name, terms, table)
    yield from strike(deal, terms, table)
    return Receipt(f"in force from {table.turn}, as deal {deal.number}. {deal.in_words(terms)}")


@RULINGS.on
def annul(order: deals.Annul, table: AnyTable) -> Outcome:
    power = table[order.power]
    stake = deal_meant(power, order.deal, order.other, power.deals.values(), "deal or offer")
    yield from close(stake, "annulled", table)
    return Receipt(f"{stake.deal.title()} is gone, with blame to neither; what was paid stays paid")


@RULINGS.on
def find_breach(order: deals.FindBreach, table: AnyTable) -> Outcome:
    power = table[order.power]
    in_force = (stake for stake in power.deals.values() if stake.struck)
    stake = deal_meant(power, order.deal, order.other, in_force, "deal in force")
    yield from break_off(stake, power.name, "", table)
    return Receipt(f"{stake.deal.title()} ends, as a breach by {power.name}")
