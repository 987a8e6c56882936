"""The GM's hand in deals: one made before the game moved here, one made in error, or a clause not kept."""

from turnwright.campaign.deals.answers import deal_meant
from turnwright.campaign.deals.model import PASSAGE
from turnwright.campaign.deals.offers import LASTING, new_deal
from turnwright.campaign.deals.parties import break_off, close, strike
from turnwright.campaign.deals.pledges import check_pledges
from turnwright.campaign.deals.state import deals_of
from turnwright.campaign.deals.terms import Side, drawn_up
from turnwright.common.problems import Refusal
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt

RULINGS = Orders()


class Bind(PowerRuling):
    forms = (
        "bind {power} to pay {other:party} {gives:side} [for {gets:side}]"
        + LASTING
        + " [saying {clauses:quotation}]"
        + " [: {reason:clauses}]",  # read as clauses are, so that `: in secret` is not taken for a reason
    )
    priced = False
    other: str
    gives: Side
    gets: Side = ()
    term: int | None = None
    name: str = ""
    secret: bool = False
    clauses: str = ""


@RULINGS.on
def bind(order: Bind, context: AnyContext) -> Outcome:
    terms = drawn_up(order.gives, order.gets, order.term, order.clauses, order.secret)
    deal = new_deal(context[order.power], order.other, order.name, terms, context)
    if any(pledge != PASSAGE for pledge in terms.pledges):
        raise Refusal(
            "`bind` cannot hand over places or units, or make peace: use `award`, `give` or `relation`"
        )
    check_pledges(deal, terms, context)
    yield from strike(deal, terms, context)
    return Receipt(f"in force from {context.turn}, as deal {deal.number}. {deal.in_words(terms)}")


class Annul(PowerRuling):
    forms = ("annul {power} deal [{deal}] [with {other:party}]" + REASON,)
    deal: str = ""
    other: str = ""


@RULINGS.on
def annul(order: Annul, context: AnyContext) -> Outcome:
    power = context[order.power]
    deal_state = deal_meant(power, order.deal, order.other, deals_of(power).values(), "deal or offer")
    yield from close(deal_state, "annulled", context)
    return Receipt(f"{deal_state.deal.title()} is gone, with blame to neither; what was paid stays paid")


class FindBreach(PowerRuling):
    forms = ("breach {power} deal [{deal}] [with {other:party}]" + REASON,)
    deal: str = ""
    other: str = ""


@RULINGS.on
def find_breach(order: FindBreach, context: AnyContext) -> Outcome:
    power = context[order.power]
    in_force = (deal_state for deal_state in deals_of(power).values() if deal_state.struck)
    deal_state = deal_meant(power, order.deal, order.other, in_force, "deal in force")
    yield from break_off(deal_state, power.name, "", context)
    return Receipt(f"{deal_state.deal.title()} ends, as a breach by {power.name}")
