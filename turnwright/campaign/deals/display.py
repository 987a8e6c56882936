"""Offers, deals and breaches, as fields of `show`, as sections of reports and as hints in a template."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from turnwright.campaign.deals.events import Reply
from turnwright.campaign.deals.model import Breach
from turnwright.campaign.deals.state import DealState, breaches_of, deals_of
from turnwright.campaign.display import AnyDisplay, Position
from turnwright.common.wording import goods, label, listed
from turnwright.projections.state import Power, World
from turnwright.projections.view import AnyView
from turnwright.reports.model import Block, Bullets, Item, Section


def _power_fields(power: Power, view: AnyView) -> dict[str, Any]:
    return {
        "deals": {
            id: _public_view(deal_state)
            | {
                "secret": deal_state.terms.secret,
                "open_until": deal_state.until,
                "turns_paid": deal_state.paid,
                "in_default": list(deal_state.defaulters),
                "end_sought_by": deal_state.end_sought_by or None,
            }
            for id, deal_state in deals_of(power).items()
        },
        "breaches": {id: _breach_view(breach) for id, breach in breaches_of(power).items()},
    }


def _world_fields(view: AnyView) -> dict[str, Any]:
    world = view.world
    return {
        "deals": {id: _public_view(deal_state) for id, deal_state in deals_of(world).items()},
        "breaches": {id: _breach_view(breach) for id, breach in breaches_of(world).items()},
    }


def _compared(holder: World | Power) -> dict[str, Any]:
    """The same fields for a comparison, with what never changes of a deal put into words."""
    return {
        "deals": {
            id: {
                "offered until": deal_state.until,
                "struck": deal_state.struck,
                "turns paid": deal_state.paid,
                "in default": list(deal_state.defaulters),
                "end sought by": deal_state.end_sought_by,
                "terms": f"of {deal_state.deal.title()}: {deal_state.deal.in_words(deal_state.terms)}",
            }
            for id, deal_state in deals_of(holder).items()
        },
        "breaches": {id: breach.tell(None) for id, breach in breaches_of(holder).items()},
    }


def power_sections(power: Power, view: AnyView) -> Iterator[Block]:
    for title, struck in (("Offers", False), ("Deals", True)):
        deal_states = (
            deal_state for deal_state in deals_of(power).values() if bool(deal_state.struck) == struck
        )
        yield Section(
            title, [Bullets([deal_item(deal_state, power.name, view) for deal_state in deal_states])]
        )
    yield _record(breaches_of(power).values(), power.name)


def _sections_of(*holders: World | Power) -> Iterator[Block]:
    deal_states = {
        id: deal_state for each in holders for id, deal_state in deals_of(each).items() if deal_state.struck
    }
    items = [
        Item(f"{s.deal.title()}, since {s.struck}", s.deal.in_words(s.terms)) for s in deal_states.values()
    ]
    yield Section("Deals in force", [Bullets(items)])
    yield _record({id: breach for each in holders for id, breach in breaches_of(each).items()}.values())


def deal_item(deal_state: DealState, reader: str, view: AnyView) -> Item:
    deal, words = deal_state.deal, deal_state.deal.in_words(deal_state.terms)
    if not deal_state.struck:
        whose = "your offer" if reader == deal.proposer else "offered to you"
        return Item(f"{deal.title(reader)}: {whose}, open until {deal_state.until}", words)
    last = deal_state.terms.last
    span = (
        f"since {deal_state.struck}"
        if last is None
        else f"{deal_state.struck} to {view.calendar.add(deal_state.struck, last)}"
    )
    notes = [
        *(f"{party} is in default." for party in deal_state.defaulters),
        *_coming(deal_state, view),
        *([f"{deal_state.end_sought_by} asks to end it."] if deal_state.end_sought_by else []),
    ]
    detail = "\n".join(filter(None, [words, " ".join(notes)]))
    return Item(f"{deal.title(reader)}: {span}", detail, "warning" if deal_state.defaulters else "plain")


def order_for(reply: Reply, deal_state: DealState, power: Power) -> str:
    return f"{reply} {deal_state.reference(power.name)}"


def hints(power: Power, view: AnyView) -> Iterator[str]:
    """Comments for the template. That is sent back as orders, so they quote no other player's text."""
    for deal_state in deals_of(power).values():
        title = replace(deal_state.deal, name="").title(power.name)
        if deal_state.struck:
            if owed := deal_state.owed(power.name, deal_state.age(view.turn, view.calendar)):
                yield f"{title} takes {goods(owed)}, after your orders."
            if deal_state.end_sought_by not in ("", power.name):
                order = order_for("end", deal_state, power)
                yield f"{deal_state.end_sought_by} asks to end a deal. To agree:  {order}"
        elif deal_state.deal.partner == power.name:
            payments = deal_state.deal.in_words(replace(deal_state.terms, clauses=""))
            clauses = " Read its clauses in your report." if deal_state.terms.clauses else ""
            yield f"{title} is offered until {deal_state.until}. {payments}{clauses}"
            yield f"e.g.  {order_for('accept', deal_state, power)}"
    other = next(iter(view.world.playing(but=power.name)), None)
    if other and (stocks := [label(stock) for stock in view.rules.transfers.sendable]):
        yield f"e.g.  offer {other} 10 {stocks[0]} now for 3 {stocks[-1]} a turn for 4 turns"


def _coming(deal_state: DealState, view: AnyView) -> Iterator[str]:
    age = deal_state.age(view.turn, view.calendar)
    owed = {party: deal_state.owed(party, age) for party in deal_state.deal.parties}
    if sums := [f"{goods(amounts)} from {party}" for party, amounts in owed.items() if amounts]:
        yield f"Due in {view.turn}: {listed(sums)}."


def _record(breaches: Iterable[Breach], reader: str | None = None) -> Section:
    return Section("Defaults and breaches", [Bullets([Item(breach.tell(reader)) for breach in breaches])])


def _public_view(deal_state: DealState) -> dict[str, Any]:
    deal, terms = deal_state.deal, deal_state.terms
    pledges = [
        {"by": party, "kind": each.kind, "name": each.name or None, "count": each.count or None}
        for party in deal.parties
        for each in deal.pledges(party, terms)
    ]
    return {
        "proposer": deal.proposer,
        "partner": deal.partner,
        "number": deal.number,
        "name": deal.name or None,
        "struck": deal_state.struck,
        "payments": [
            {"by": party, "goods": each.goods, "after": each.after, "every": each.every, "times": each.times}
            for party in deal.parties
            for each in deal.payments(party, terms)
        ],
        **({"pledges": pledges} if pledges else {}),
        "turns": terms.turns,
        "clauses": terms.clauses,
    }


def _breach_view(breach: Breach) -> dict[str, Any]:
    return {
        "deal": breach.deal.id,
        "kind": breach.kind,
        "by": breach.by,
        "against": breach.deal.other(breach.by),
        "turn": breach.turn,
        "times": breach.times,
        "owed": breach.owed,
        "words": breach.words,
    }


DISPLAY = AnyDisplay(
    position=Position.COMMITMENTS,
    power_fields=_power_fields,
    compared_fields=lambda power, _: _compared(power),
    power_sections=power_sections,
    world_fields=_world_fields,
    compared_world_fields=lambda view: _compared(view.world),
    world_sections=lambda view: _sections_of(view.world),
    gm_sections=lambda view: _sections_of(*view.state.powers.values()),
    hints=hints,
)
