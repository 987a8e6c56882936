"""A power's offers and deals, with the orders that answer each."""

from typing import TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, power_named
from turnwright.common.wording import label
from turnwright.events.deals import DealAnswered, DealOffered
from turnwright.game import reading
from turnwright.processors.turn import rehearse
from turnwright.reports.deals import deal_item, order_for, power_sections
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


@query(Permission.OWN_POWER)
def deals(grant: Grant, game: str, power: str) -> Result[Deals]:
    with reading(grant.store, game) as history:
        table = history.table()
    own = table[power_named(power, table)]
    planned = rehearse(own.name, table) if table.world.roster[own.name] else []
    ordered = {event.deal.id: event.reply for event in planned if isinstance(event, DealAnswered)}
    found: list[DealView] = []
    for id, stake in own.deals.items():
        item = deal_item(stake, own.name, table)
        made = "offered" if stake.deal.proposer == own.name else "received"
        found.append(
            {
                "id": id,
                "status": "in force" if stake.struck else made,
                "title": item.text,
                "terms": item.detail,
                "secret": stake.terms.secret,
                "in_default": bool(stake.defaulters),
                "orders": {reply: order_for(reply, stake, own) for reply in stake.replies(own.name)},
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
        "breaches": [breach.tell(own.name) for breach in own.breaches.values()],
        "partners": [each.name for each in table.state.in_play() if each is not own],
        "stocks": [label(stock) for stock in table.rules.transfers.sendable],
    }
    return Result(data, Document(f"{own.name}: deals", list(power_sections(own, table))))
