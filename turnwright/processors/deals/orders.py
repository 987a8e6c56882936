"""A player's offers, and answers to deals."""

from collections.abc import Iterable

from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.events.deals import Deal, DealAnswered, DealOffered, Reply, Terms
from turnwright.orders import deals
from turnwright.processors.deals.slots import SLOTS
from turnwright.processors.table import AnyTable, Chapter, Outcome, Receipt
from turnwright.processors.transfers import check_sendable
from turnwright.projections.stakes import Stake
from turnwright.projections.state import Power

ORDERS = Chapter(SLOTS)

_NEEDS: dict[Reply, str] = {
    "accept": "offer made to you",
    "decline": "offer made to you",
    "withdraw": "offer of your own",
    "end": "deal in force",
    "break": "deal in force",
}


@ORDERS.on
def offer(order: deals.Offer | deals.Demand | deals.Lend | deals.Borrow, table: AnyTable) -> Outcome:
    power, terms = table[order.power], order.terms
    if sum(not s.struck and s.deal.partner == order.other for s in power.deals.values()) >= limits.OFFERS:
        raise Refusal(f"at most {limits.OFFERS} of your offers may stand with one power")
    deal = new_deal(power, order.other, order.name, terms, table)
    until = table.calendar.add(table.turn, table.rules.deals.offer_turns)
    yield DealOffered(power.name, deal, terms, until)
    told = f"goes to {order.other} as deal {deal.number}, to be accepted by {until}"
    public = "" if terms.secret else ", and public once it is"
    return Receipt(f"{told}{public}. {deal.in_words(terms)}", pending=True)


@ORDERS.on
def answer(
    order: deals.Accept | deals.Decline | deals.Withdraw | deals.End | deals.Break, table: AnyTable
) -> Outcome:
    power = table[order.power]
    fitting = (stake for stake in power.deals.values() if order.reply in stake.replies(power.name))
    stake = deal_meant(power, order.deal, order.other, fitting, _NEEDS[order.reply])
    if order.reply == "accept" and stake.reply != "accept":
        _check_room(power)
        _check_goods(stake.terms, table)
    instead = f"in place of your order to {stake.reply} it, " * (stake.reply not in (None, order.reply))
    yield DealAnswered(power.name, stake.deal, order.reply, order.words)
    return Receipt(instead + _effect(order.reply, stake, power.name), pending=True)


def new_deal(power: Power, other: str, name: str, terms: Terms, table: AnyTable) -> Deal:
    if not table.world.roster[other]:
        raise Refusal(f"{other} is retired")
    _check_room(power)
    _check_goods(terms, table)
    if name and names.same(name, (s.deal.name for s in power.deals.values() if other in s.deal.parties)):
        raise Refusal(f"there is already a deal with {other} called {name}")
    candidates = (Deal(power.name, other, f"{table.turn}/{n}", name) for n in power.deal_numbers(other))
    return next(deal for deal in candidates if deal.id not in power.deals)


def deal_meant(power: Power, reference: str, other: str, among: Iterable[Stake], what: str) -> Stake:
    """The one deal that fits all that the order says of it."""
    fitting = [
        stake
        for stake in among
        if (not other or other in stake.deal.parties)
        and (not reference or names.same(reference, stake.references()))
    ]
    if not fitting:
        said = f" called {reference}" * bool(reference) + f" with {other}" * bool(other)
        raise Refusal(f"there is no {what}{said}")
    if len(fitting) > 1:
        choices = (f"`{stake.reference(power.name)}`" for stake in fitting)
        raise Refusal(f"say which you mean: {listed(choices, 'or')}")
    return fitting[0]


def _check_room(power: Power) -> None:
    """Offers from others do not count, so that nobody can fill another's books."""
    own = [
        s for s in power.deals.values() if s.struck or s.deal.proposer == power.name or s.reply == "accept"
    ]
    if len(own) >= limits.DEALS:
        raise Refusal(f"a power may have at most {limits.DEALS} deals, its own offers included")


def _check_goods(terms: Terms, table: AnyTable) -> None:
    for payment in (*terms.gives, *terms.gets):
        for stock in payment.goods:
            check_sendable(stock, table)


def _effect(reply: Reply, stake: Stake, party: str) -> str:
    deal, other = stake.deal, stake.deal.other(party)
    if reply == "accept":
        return f"struck if {other} does not withdraw it and both can pay. {deal.in_words(stake.terms)}"
    if reply in ("decline", "withdraw"):
        return f"deal {deal.number} is off, and {other} is told"
    if stake.end_sought_by == other:
        return f"deal {deal.number} ends by agreement, before this turn's payments"
    if reply == "break":
        known = other if stake.terms.secret else "everyone"
        return f"deal {deal.number} ends before this turn's payments, as a breach of which {known} is told"
    if other in stake.defaulters:
        return f"deal {deal.number} ends for {other}'s default, and what is owed is forgone"
    return f"deal {deal.number} ends once {other} orders the same, and holds until then"
