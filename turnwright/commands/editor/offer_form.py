"""The web form on which a player makes an offer, and the arguments of the order that it becomes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from turnwright.campaign.deals import offers
from turnwright.campaign.deals.terms import Promise, read_span, show_side, show_span
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import exact, read_amount
from turnwright.common.problems import Refusal
from turnwright.orders.writing import Phrase
from turnwright.processors.arguments import read_stock
from turnwright.processors.context import AnyContext

When = Literal["now", "a turn", "a year", "last"]


class Payment(Frozen):
    amount: str
    stock: str
    when: When = "now"


@dataclass(frozen=True)
class Offer:
    partner: str
    gives: Sequence[Payment] = ()
    gets: Sequence[Payment] = ()
    term: str = ""  # in turns
    name: str = ""
    secret: bool = False
    clauses: str = ""
    grants: str = ""  # places, units, peace or passage, as an order names them
    asks: str = ""


def offer_fields(offer: Offer, context: AnyContext) -> tuple[Phrase, dict[str, str]]:
    term = (
        read_span(f"{read_amount(offer.term.strip())} turns", context.calendar)
        if offer.term.strip()
        else None
    )
    timings = {payment.when for payment in (*offer.gives, *offer.gets)}
    pledges = offer.grants.strip(), offer.asks.strip()
    if not timings and not any(pledges) and not offer.clauses.strip():
        raise Refusal("give an amount, or some clauses")
    if "last" in timings and not term:
        raise Refusal("give the term, at whose end the payment is made")

    def promise(payment: Payment) -> Promise:
        goods = {read_stock(payment.stock, context): exact(read_amount(payment.amount.strip()))}
        if payment.when in ("now", "last"):
            return Promise(goods, after=term if payment.when == "last" else 0)
        return Promise(goods, every=1 if payment.when == "a turn" else len(context.calendar.parts))

    # Payments at the end of the term already say how long it is, unless something else runs through it.
    is_implied = "last" in timings and timings <= {"now", "last"} and not offer.clauses.strip()
    is_implied &= "passage" not in " ".join(pledges).lower()
    fields = {
        "other": offer.partner,
        "term": show_span(term) if term and not is_implied else "",
        "name": offer.name,
        "secret": "yes" if offer.secret else "no",
        "clauses": offer.clauses,
    }
    if not timings and not any(pledges):
        return Phrase(offers.Offer, offers.PACT), fields
    gives, gets = (
        " and ".join(filter(None, [pledged, *map(str, map(promise, side))])) or show_side(())
        for pledged, side in zip(pledges, (offer.gives, offer.gets), strict=True)
    )
    if gives.lower() == "peace":
        return Phrase(offers.SellPeace, offers.PEACE_AT_A_PRICE), fields | {"gets": gets}
    return Phrase(offers.Offer, offers.EXCHANGE), fields | {"gives": gives, "gets": gets}
