"""What the parties' orders come to, taken together, so that neither gains from its place in the queue."""

from collections.abc import Generator

from msgspec.structs import replace

from turnwright.common import names
from turnwright.events.base import Event
from turnwright.events.deals import DealEndSought, DealOffered, Reply, Terms
from turnwright.processors.deals.parties import break_off, close, oldest_first, seen, stakes_in
from turnwright.processors.table import AnyTable, Events
from turnwright.projections.stakes import Stake


def hold_talks(table: AnyTable) -> Generator[Event, None, list[Stake]]:
    """Close what is refused or broken, and deliver new offers. Gives the offers that both parties want."""
    for stake in oldest_first(table):
        if gone := next((party for party in stake.deal.parties if not table.world.roster[party]), None):
            yield from close(stake, "void", table, gone)
        else:
            yield from (_review if stake.struck else _call_off)(stake, table)
    agreed: list[Stake] = []
    unanswered: dict[tuple[str, str], list[Stake]] = {}
    for offer in (stake for stake in oldest_first(table) if not stake.struck):
        if _said("accept", offer, table):
            agreed.append(offer)
        elif first := _mirror(offer, unanswered.get(offer.deal.parties[::-1], [])):
            unanswered[first.deal.parties].remove(first)
            agreed.append(first)
            yield from close(offer, "matched", table, first.deal.proposer)
        else:
            unanswered.setdefault(offer.deal.parties, []).append(offer)
    for offers in unanswered.values():
        for offer in offers:
            yield from _leave_open(offer, table)
    return agreed


def _said(reply: Reply, stake: Stake, table: AnyTable) -> dict[str, str]:
    """The parties that gave this reply, with their words."""
    return {party: own.words for party, own in stakes_in(stake.deal, table).items() if own.reply == reply}


def _call_off(offer: Stake, table: AnyTable) -> Events:
    """A deal needs both parties in the same turn, so a withdrawal beats an acceptance."""
    if withdrawn := _said("withdraw", offer, table):
        yield from close(offer, "withdrawn", table, *withdrawn.popitem())
    elif declined := _said("decline", offer, table):
        yield from close(offer, "declined", table, *declined.popitem())


def _review(stake: Stake, table: AnyTable) -> Events:
    deal, breaking, ending = stake.deal, _said("break", stake, table), _said("end", stake, table)
    willing = {*breaking, *ending, stake.end_sought_by} - {""}
    wronged = [party for party in ending if deal.other(party) in stake.defaulters]
    if len(willing) == 2 and len(breaking) < 2:  # to break what the other wants ended wrongs nobody
        yield from close(stake, "agreed", table)
    elif breaking:
        for party, words in breaking.items():
            yield from break_off(stake, party, words, table)
    elif wronged:
        yield from close(stake, "renounced", table, wronged[0], ending[wronged[0]])
    else:
        for asker, words in ending.items():
            yield from (DealEndSought(party, deal, asker, words) for party in seen(deal, table))


def _mirror(offer: Stake, others: list[Stake]) -> Stake | None:
    """The partner's offer of the very same deal."""
    wanted = _comparable(replace(offer.terms, gives=offer.terms.gets, gets=offer.terms.gives))
    return next((other for other in others if _comparable(other.terms) == wanted), None)


def _comparable(terms: Terms) -> tuple[object, ...]:
    sides = (
        sorted((each.after, each.every, *item) for each in side for item in each.goods.items())
        for side in (terms.gives, terms.gets)
    )
    return (*sides, terms.turns, terms.secret, names.key(terms.clauses).rstrip("."))


def _leave_open(offer: Stake, table: AnyTable) -> Events:
    deal = offer.deal
    assert offer.until is not None
    if table.calendar.ordinal(offer.until) <= table.calendar.ordinal(table.turn):
        yield from close(offer, "lapsed", table)
    elif deal.partner in seen(deal, table) and deal.id not in table[deal.partner].deals:
        yield DealOffered(deal.partner, deal, offer.terms, offer.until)
