"""A power's offers and deals, with the orders that answer each."""

from typing import TypedDict

from turnwright.campaign.deals.display import deal_item, order_for, power_sections
from turnwright.campaign.deals.events import DealAnswered, DealOffered
from turnwright.campaign.deals.state import breaches_of, deals_of
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result
from turnwright.common.wording import label
from turnwright.game import reading
from turnwright.processors.turn import rehearse
from turnwright.reports.model import Document


class DealView(TypedDict):
    id: str
    status: str
    title: str
    terms: str
    secret: bool
    in_default: bool
    orders: dict[str, str]  # for each reply that the power may give, the order that gives it
    ordered: str | None  # the reply that its orders for this turn give


class OfferView(TypedDict):
    title: str
    terms: str


class Deals(TypedDict):
    power: str
    deals: list[DealView]
    offers_ordered: list[OfferView]
    breaches: list[str]
    partners: list[str]
    stocks: list[str]


@query(Permission.OWN_POWER, opens=True)
def deals(grant: Grant, game: str, power: str) -> Result[Deals]:
    with reading(grant.store, game) as history:
        context = history.context()
    own = context[power_named(power, context)]
    planned = rehearse(own.name, context) if context.world.roster[own.name] else []
    ordered = {event.deal.id: event.reply for event in planned if isinstance(event, DealAnswered)}
    found: list[DealView] = []
    for id, deal_state in deals_of(own).items():
        item = deal_item(deal_state, own.name, context)
        made = "offered" if deal_state.deal.proposer == own.name else "received"
        found.append(
            {
                "id": id,
                "status": "in force" if deal_state.struck else made,
                "title": item.text,
                "terms": item.detail,
                "secret": deal_state.terms.secret,
                "in_default": bool(deal_state.defaulters),
                "orders": {
                    reply: order_for(reply, deal_state, own) for reply in deal_state.replies(own.name)
                },
                "ordered": ordered.get(id),
            }
        )
    data: Deals = {
        "power": own.name,
        "deals": found,
        "offers_ordered": [
            {"title": event.deal.title(own.name), "terms": event.deal.in_words(event.terms)}
            for event in planned
            if isinstance(event, DealOffered)
        ],
        "breaches": [breach.tell(own.name) for breach in breaches_of(own).values()],
        "partners": [each.name for each in context.state.in_play() if each is not own],
        "stocks": [label(stock) for stock in context.rules.transfers.sendable],
    }
    return Result(data, Document(f"{own.name}: deals", list(power_sections(own, context))))
