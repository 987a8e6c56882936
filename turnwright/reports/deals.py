"""Offers, deals and breaches, as fields of `show`, as sections of reports and as hints in a template."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from turnwright.common.wording import goods, label, listed
from turnwright.events.deals import Breach, Reply
from turnwright.projections.board import AnyBoard
from turnwright.projections.stakes import Stake
from turnwright.projections.state import Power, World
from turnwright.reports.model import Block, Bullets, Item, Section


def power_details(power: Power) -> dict[str, Any]:
    return {
        "deals": {
            id: _public_view(stake)
            | {
                "secret": stake.terms.secret,
                "open_until": stake.until,
                "turns_paid": stake.paid,
                "in_default": list(stake.defaulters),
                "end_sought_by": stake.end_sought_by or None,
            }
            for id, stake in power.deals.items()
        },
        "breaches": {id: _breach_view(breach) for id, breach in power.breaches.items()},
    }


def world_details(world: World) -> dict[str, Any]:
    return {
        "deals": {id: _public_view(stake) for id, stake in world.deals.items()},
        "breaches": {id: _breach_view(breach) for id, breach in world.breaches.items()},
    }


def comparable(holder: World | Power) -> dict[str, Any]:
    """The same fields for a comparison, with what never changes of a deal put into words."""
    return {
        "deals": {
            id: {
                "offered until": stake.until,
                "struck": stake.struck,
                "turns paid": stake.paid,
                "in default": list(stake.defaulters),
                "end sought by": stake.end_sought_by,
                "terms": f"of {stake.deal.title()}: {stake.deal.in_words(stake.terms)}",
            }
            for id, stake in holder.deals.items()
        },
        "breaches": {id: breach.tell(None) for id, breach in holder.breaches.items()},
    }


def power_sections(power: Power, board: AnyBoard) -> Iterator[Block]:
    for title, struck in (("Offers", False), ("Deals", True)):
        stakes = (stake for stake in power.deals.values() if bool(stake.struck) == struck)
        yield Section(title, [Bullets([deal_item(stake, power.name, board) for stake in stakes])])
    yield _record(power.breaches.values(), power.name)


def world_sections(board: AnyBoard, secrets: bool = False) -> Iterator[Block]:
    """The deals that all know of, or for the GM every one."""
    holders: list[World | Power] = [*board.state.powers.values()] if secrets else [board.world]
    stakes = {id: stake for each in holders for id, stake in each.deals.items() if stake.struck}
    items = [Item(f"{s.deal.title()}, since {s.struck}", s.deal.in_words(s.terms)) for s in stakes.values()]
    yield Section("Deals in force", [Bullets(items)])
    yield _record({id: breach for each in holders for id, breach in each.breaches.items()}.values())


def deal_item(stake: Stake, reader: str, board: AnyBoard) -> Item:
    deal, words = stake.deal, stake.deal.in_words(stake.terms)
    if not stake.struck:
        whose = "your offer" if reader == deal.proposer else "offered to you"
        return Item(f"{deal.title(reader)}: {whose}, open until {stake.until}", words)
    last = stake.terms.last
    span = (
        f"since {stake.struck}"
        if last is None
        else f"{stake.struck} to {board.calendar.add(stake.struck, last)}"
    )
    notes = [
        *(f"{party} is in default." for party in stake.defaulters),
        *_coming(stake, board),
        *[f"{stake.end_sought_by} asks to end it."] * bool(stake.end_sought_by),
    ]
    detail = "\n".join(filter(None, [words, " ".join(notes)]))
    return Item(f"{deal.title(reader)}: {span}", detail, "warning" if stake.defaulters else "plain")


def order_for(reply: Reply, stake: Stake, power: Power) -> str:
    return f"{reply} {stake.reference(power.name)}"


def hints(power: Power, board: AnyBoard) -> Iterator[str]:
    """A template is sent back as orders, so it holds no name or clause that another player wrote."""
    for stake in power.deals.values():
        title = replace(stake.deal, name="").title(power.name)
        if stake.struck:
            if owed := stake.owed(power.name, stake.age(board.turn, board.calendar)):
                yield f"{title} takes {goods(owed)}, after your orders."
            if stake.end_sought_by not in ("", power.name):
                yield f"{stake.end_sought_by} asks to end a deal. To agree:  {order_for('end', stake, power)}"
        elif stake.deal.partner == power.name:
            payments = stake.deal.in_words(replace(stake.terms, clauses=""))
            clauses = " Read its clauses in your report." * bool(stake.terms.clauses)
            yield f"{title} is offered until {stake.until}. {payments}{clauses}"
            yield f"e.g.  {order_for('accept', stake, power)}"
    other = next(
        (name for name, in_play in board.world.roster.items() if in_play and name != power.name), None
    )
    if other and (stocks := [label(stock) for stock in board.rules.transfers.sendable]):
        yield f"e.g.  offer {other} 10 {stocks[0]} now for 3 {stocks[-1]} a turn for 4 turns"


def _coming(stake: Stake, board: AnyBoard) -> Iterator[str]:
    age = stake.age(board.turn, board.calendar)
    owed = {party: stake.owed(party, age) for party in stake.deal.parties}
    if sums := [f"{goods(amounts)} from {party}" for party, amounts in owed.items() if amounts]:
        yield f"Due in {board.turn}: {listed(sums)}."


def _record(breaches: Iterable[Breach], reader: str | None = None) -> Section:
    return Section("Defaults and breaches", [Bullets([Item(breach.tell(reader)) for breach in breaches])])


def _public_view(stake: Stake) -> dict[str, Any]:
    deal, terms = stake.deal, stake.terms
    return {
        "proposer": deal.proposer,
        "partner": deal.partner,
        "number": deal.number,
        "name": deal.name or None,
        "struck": stake.struck,
        "payments": [
            {"by": party, "goods": each.goods, "after": each.after, "every": each.every, "times": each.times}
            for party in deal.parties
            for each in deal.payments(party, terms)
        ],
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
