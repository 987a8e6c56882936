"""Offering a deal."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from turnwright.campaign.deals.events import DealOffered
from turnwright.campaign.deals.model import PEACE, Deal, Terms
from turnwright.campaign.deals.pledges import check_pledges
from turnwright.campaign.deals.state import deals_of
from turnwright.campaign.deals.terms import Promise, Side, drawn_up
from turnwright.campaign.economy.transfers import check_sendable
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.orders.player import PowerOrder
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power, counting_on

ORDERS = Orders()


LASTING = " [for {term:span}] [as {name:deal_name}] [in {secret}]"


_CLAUSES = " [: {clauses}]"


_FOR_A_TERM = " for {term:span} [as {name:deal_name}] [in {secret}]" + _CLAUSES


_IN_RETURN = " [in exchange|return] for {gets:side}"


EXCHANGE = "offer {other:party} {gives:offered} [for {gets:side}]" + LASTING + _CLAUSES


PACT = "offer {other:party} a pact|treaty|deal" + LASTING + " : {clauses}"


PEACE_AT_A_PRICE = "offer peace to|with {other:party} for {gets:side}" + LASTING + _CLAUSES


class Offer(PowerOrder):
    forms: ClassVar[tuple[str, ...]] = (
        EXCHANGE,
        "offer {gives:offered} to {other:party} [for {gets:side}]" + LASTING + _CLAUSES,
        PACT,
    )
    also = (
        "offer|trade|swap|sell {other:party} {gives:offered}" + _IN_RETURN,
        "offer|trade|swap|sell {gives:offered} to|with {other:party}" + _IN_RETURN,
        "offer|trade|swap|sell {gives:offered}" + _IN_RETURN + " to|with {other:party}",
    )
    priced = False
    other: str
    gives: Side = ()
    gets: Side = ()
    term: int | None = None
    name: str = ""
    secret: bool = False
    clauses: str = ""

    @property
    def terms(self) -> Terms:
        gives, gets = self.sides
        return drawn_up(gives, gets, self.term, self.clauses, self.secret)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.gives, self.gets


class SellPeace(Offer):
    forms = (PEACE_AT_A_PRICE, "offer {other:party} peace for {gets:side}" + LASTING + _CLAUSES)

    @property
    def sides(self) -> tuple[Side, Side]:
        return (PEACE,), self.gets


class OfferTruce(Offer):
    forms = ("offer peace to|with {other:party}" + _FOR_A_TERM, "offer {other:party} peace" + _FOR_A_TERM)

    @property
    def sides(self) -> tuple[Side, Side]:
        return (PEACE,), ()


class Demand(Offer):
    forms = ("demand {gets:side} from|of {other:party} [for {gives:side}]" + LASTING + _CLAUSES,)


class Lend(Offer):
    forms = (
        "lend|loan {other:party} {gives:side} for {gets:side}" + LASTING + _CLAUSES,
        "lend|loan {gives:side} to {other:party} for {gets:side}" + LASTING + _CLAUSES,
    )

    @property
    def sides(self) -> tuple[Side, Side]:
        return _advanced(self.gives), self.gets


class Borrow(Offer):
    forms = ("borrow {gets:side} from {other:party} for {gives:side}" + LASTING + _CLAUSES,)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.gives, _advanced(self.gets)


@ORDERS.on
def offer(order: Offer | SellPeace | OfferTruce | Demand | Lend | Borrow, context: AnyContext) -> Outcome:
    power, terms = context[order.power], order.terms
    if sum(not s.struck and s.deal.partner == order.other for s in deals_of(power).values()) >= limits.OFFERS:
        raise Refusal(f"at most {limits.OFFERS} of your offers may stand with one power", code="over_limit")
    deal = new_deal(power, order.other, order.name, terms, context)
    check_pledges(deal, terms, context)
    until = context.calendar.add(context.turn, context.rules.deals.offer_turns)
    yield DealOffered(power.name, deal, terms, until)
    told = f"goes to {order.other} as deal {deal.number}, to be accepted by {until}"
    public = "" if terms.secret else ", and public once it is"
    return Receipt(f"{told}{public}. {deal.in_words(terms)}", pending=True)


def new_deal(power: Power, other: str, name: str, terms: Terms, context: AnyContext) -> Deal:
    if not context.world.roster[other]:
        raise Refusal(f"{other} is retired")
    check_deal_room(power)
    check_goods(terms, context)
    if name and names.same(name, (s.deal.name for s in deals_of(power).values() if other in s.deal.parties)):
        raise Refusal(f"there is already a deal with {other} called {name}")
    # The partner's numbers count too, since a change of name can swap who takes the odd and who the even.
    taken = {s.deal.number for s in deals_of(power).values() if other in s.deal.parties}
    numbers = (f"{context.turn}/{n}" for n in _numbers(power, other))
    return Deal(power.name, other, next(number for number in numbers if number not in taken), name)


def check_deal_room(power: Power) -> None:
    """Refuse a power that has too many deals. Offers made to it do not count, or others could block it."""
    own = [
        s
        for s in deals_of(power).values()
        if s.struck or s.deal.proposer == power.name or s.reply == "accept"
    ]
    if len(own) >= limits.DEALS:
        raise Refusal(
            f"a power may have at most {limits.DEALS} deals, its own offers included", code="over_limit"
        )


def check_goods(terms: Terms, context: AnyContext) -> None:
    for payment in (*terms.gives, *terms.gets):
        for stock in payment.goods:
            check_sendable(stock, context)


def _advanced(side: Side) -> Side:
    """The lender's side of a loan, in which goods with no timing are paid at once."""
    return tuple(
        replace(each, after=0) if isinstance(each, Promise) and not each.is_timed else each for each in side
    )


def _numbers(power: Power, partner: str) -> Iterator[int]:
    """The numbers for a power's next offers to a partner.

    Neither power sees the other's offers of this turn, so one takes odd numbers and the other even.
    """
    first = 1 if names.key(power.name) < names.key(partner) else 2
    return counting_on(power.numbering.deals.get(partner, [first]), step=2)
