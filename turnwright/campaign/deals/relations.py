"""What deals change about the orders of diplomacy."""

from turnwright.campaign.deals.model import PEACE
from turnwright.campaign.deals.state import deals_of
from turnwright.campaign.diplomacy import orders
from turnwright.common.problems import Refusal
from turnwright.events.orders import Warned
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome

ORDERS = Orders()


@ORDERS.on
def declare_war(order: orders.DeclareWar, context: AnyContext) -> Outcome:
    for each in deals_of(context[order.power]).values():
        if each.struck and each.terms.is_truce and order.other in each.deal.parties and each.reply != "break":
            raise Refusal(
                f"you have sworn to keep the peace: write `break {each.reference(order.power)}` above this"
            )
    return orders.declare_war(order, context)


@ORDERS.on
def offer_peace(order: orders.OfferPeace, context: AnyContext) -> Outcome:
    """`accept peace` agrees to no terms, though its writer may think that it does."""
    receipt = yield from orders.offer_peace(order, context)
    for each in deals_of(context[order.power]).values():
        is_theirs = each.until and each.deal.proposer == order.other
        if is_theirs and PEACE in each.terms.pledges and not each.reply:
            answer = f"accept {each.reference(order.power)}"
            yield Warned(order.power, f"this is peace with no terms; to take theirs, write `{answer}`")
    return receipt


@ORDERS.on
def withdraw_offer(order: orders.WithdrawOffer, context: AnyContext) -> Outcome:
    try:
        return (yield from orders.withdraw_offer(order, context))
    except Refusal:
        if any(
            each.until and each.deal.partner == order.other
            for each in deals_of(context[order.power]).values()
        ):
            raise Refusal(
                f"an offer of a deal is taken back with `withdraw deal with {order.other}`"
            ) from None
        raise
