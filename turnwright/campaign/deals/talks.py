"""Resolving both parties' orders about each deal together, so that it does not matter who acts first."""

from collections.abc import Generator

from msgspec.structs import replace

from turnwright.campaign.deals.events import DealEndSought, DealOffered, Reply
from turnwright.campaign.deals.model import PEACE, Terms
from turnwright.campaign.deals.parties import break_off, close, oldest_first, seen, states_of
from turnwright.campaign.deals.state import DealState, deals_of
from turnwright.common import names
from turnwright.events.base import Event
from turnwright.processors.context import AnyContext, Events


def hold_talks(context: AnyContext) -> Generator[Event, None, list[DealState]]:
    """Close what is refused or broken, and deliver new offers. Returns the offers that both parties want."""
    for deal_state in oldest_first(context):
        if gone := next(
            (party for party in deal_state.deal.parties if not context.world.roster[party]), None
        ):
            yield from close(deal_state, "void", context, gone)
        else:
            yield from (_review if deal_state.struck else _call_off)(deal_state, context)
    agreed: list[DealState] = []
    unanswered: dict[tuple[str, str], list[DealState]] = {}
    for offer in (deal_state for deal_state in oldest_first(context) if not deal_state.struck):
        if _said("accept", offer, context):
            agreed.append(offer)
        elif first := _mirror(offer, unanswered.get(offer.deal.parties[::-1], [])):
            unanswered[first.deal.parties].remove(first)
            agreed.append(first)
            yield from close(offer, "matched", context, first.deal.proposer)
        else:
            unanswered.setdefault(offer.deal.parties, []).append(offer)
    for offers in unanswered.values():
        for offer in offers:
            yield from _leave_open(offer, context)
    return agreed


def _said(reply: Reply, deal_state: DealState, context: AnyContext) -> dict[str, str]:
    """The parties that gave this reply, with their words."""
    return {
        party: own.words for party, own in states_of(deal_state.deal, context).items() if own.reply == reply
    }


def _call_off(offer: DealState, context: AnyContext) -> Events:
    """Close an offer that was withdrawn or declined. A withdrawal beats an acceptance in the same turn."""
    if withdrawn := _said("withdraw", offer, context):
        yield from close(offer, "withdrawn", context, *withdrawn.popitem())
    elif declined := _said("decline", offer, context):
        yield from close(offer, "declined", context, *declined.popitem())


def _review(deal_state: DealState, context: AnyContext) -> Events:
    deal, breaking, ending = (
        deal_state.deal,
        _said("break", deal_state, context),
        _said("end", deal_state, context),
    )
    willing = {*breaking, *ending, deal_state.end_sought_by} - {""}
    wronged = [party for party in ending if deal.other(party) in deal_state.defaulters]
    # It is no breach to break a deal that the other party wants ended.
    if len(willing) == 2 and len(breaking) < 2:
        yield from close(deal_state, "agreed", context)
    elif breaking:
        for party, words in breaking.items():
            yield from break_off(deal_state, party, words, context)
    elif wronged:
        yield from close(deal_state, "renounced", context, wronged[0], ending[wronged[0]])
    else:
        for asker, words in ending.items():
            yield from (DealEndSought(party, deal, asker, words) for party in seen(deal, context))


def _mirror(offer: DealState, others: list[DealState]) -> DealState | None:
    """The partner's offer of the very same deal."""
    return next((other for other in others if are_mirrored(offer.terms, other.terms)), None)


def are_mirrored(terms: Terms, theirs: Terms) -> bool:
    """Whether two offers are one deal, as each of its parties would propose it."""
    turned = replace(terms, gives=terms.gets, gets=terms.gives, grants=terms.asks, asks=terms.grants)
    return _comparable(turned) == _comparable(theirs)


def _comparable(terms: Terms) -> tuple[object, ...]:
    sides = (
        sorted((each.after, each.every, *item) for each in side for item in each.goods.items())
        for side in (terms.gives, terms.gets)
    )
    pledges = (
        sorted((each.kind, names.key(each.name), each.count) for each in side if each != PEACE)
        for side in (terms.grants, terms.asks)
    )
    return (
        *sides,
        *pledges,
        PEACE in terms.pledges,
        terms.turns,
        terms.secret,
        names.key(terms.clauses).rstrip("."),
    )


def _leave_open(offer: DealState, context: AnyContext) -> Events:
    deal = offer.deal
    assert offer.until is not None
    if context.calendar.ordinal(offer.until) <= context.calendar.ordinal(context.turn):
        yield from close(offer, "lapsed", context)
    elif deal.partner in seen(deal, context) and deal.id not in deals_of(context[deal.partner]):
        yield DealOffered(deal.partner, deal, offer.terms, offer.until)
