"""What a power does about an offer, or about a deal in force."""

from collections.abc import Iterable
from typing import ClassVar

from turnwright.campaign.deals.events import DealAnswered, Reply
from turnwright.campaign.deals.offers import check_deal_room, check_goods
from turnwright.campaign.deals.state import DealState, deals_of
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.orders.player import PowerOrder
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power

ORDERS = Orders()

_NEEDS: dict[Reply, str] = {
    "accept": "offer made to you",
    "decline": "offer made to you",
    "withdraw": "offer of your own",
    "end": "deal in force",
    "break": "deal in force",
}


_WORDS = " [: {words:text}]"


class DealAnswer(PowerOrder):
    """An order that answers an offer or a deal. It need say only enough to tell which one is meant."""

    reply: ClassVar[Reply]
    deal: str = ""
    other: str = ""
    words: str = ""


class Accept(DealAnswer):
    forms = ("accept [the] deal|offer|loan|pact|treaty [{deal}] [from|with|of {other:party}]",)
    reply = "accept"


class Decline(DealAnswer):
    forms = (
        "decline|reject|refuse [the] deal|offer|loan|pact|treaty [{deal}] [from|with|of {other:party}]"
        + _WORDS,
    )
    reply = "decline"


class Withdraw(DealAnswer):
    forms = ("withdraw [the] deal [{deal}] [with|to|from {other:party}]" + _WORDS,)
    reply = "withdraw"


class End(DealAnswer):
    forms = ("end [the] deal [{deal}] [with {other:party}]" + _WORDS,)
    reply = "end"


class Break(DealAnswer):
    forms = ("break [the] deal [{deal}] [with {other:party}]" + _WORDS,)
    reply = "break"


ANSWERS = {kind.reply: kind for kind in (Accept, Decline, Withdraw, End, Break)}


@ORDERS.on
def answer(order: Accept | Decline | Withdraw | End | Break, context: AnyContext) -> Outcome:
    power = context[order.power]
    fitting = (
        deal_state for deal_state in deals_of(power).values() if order.reply in deal_state.replies(power.name)
    )
    deal_state = deal_meant(power, order.deal, order.other, fitting, _NEEDS[order.reply])
    if order.reply == "accept" and deal_state.reply != "accept":
        check_deal_room(power)
        check_goods(deal_state.terms, context)
    changes_reply = deal_state.reply not in (None, order.reply)
    instead = f"in place of your order to {deal_state.reply} it, " if changes_reply else ""
    yield DealAnswered(power.name, deal_state.deal, order.reply, order.words)
    return Receipt(instead + _effect(order.reply, deal_state, power.name), pending=True)


def deal_meant(power: Power, reference: str, other: str, among: Iterable[DealState], what: str) -> DealState:
    """The one deal that fits all that the order says of it."""
    fitting = [
        deal_state
        for deal_state in among
        if (not other or other in deal_state.deal.parties)
        and (not reference or names.same(reference, deal_state.references()))
    ]
    if not fitting:
        said = (f" called {reference}" if reference else "") + (f" with {other}" if other else "")
        raise Refusal(f"there is no {what}{said}")
    if len(fitting) > 1:
        choices = (f"`{deal_state.reference(power.name)}`" for deal_state in fitting)
        raise Refusal(f"say which you mean: {listed(choices, 'or')}")
    return fitting[0]


def _effect(reply: Reply, deal_state: DealState, party: str) -> str:
    deal, other = deal_state.deal, deal_state.deal.other(party)
    if reply == "accept":
        return f"struck if {other} does not withdraw it and both can pay. {deal.in_words(deal_state.terms)}"
    if reply in ("decline", "withdraw"):
        return f"deal {deal.number} is off, and {other} is told"
    if deal_state.end_sought_by == other:
        return f"deal {deal.number} ends by agreement, before this turn's payments"
    if reply == "break":
        known = other if deal_state.terms.secret else "everyone"
        return f"deal {deal.number} ends before this turn's payments, as a breach of which {known} is told"
    if other in deal_state.defaulters:
        return f"deal {deal.number} ends for {other}'s default, and what it owes will not be paid"
    return f"deal {deal.number} ends once {other} orders the same, and holds until then"
