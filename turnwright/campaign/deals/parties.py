"""Telling both parties what becomes of a deal, and everyone else unless it is secret.

In a player's check, the state holds only that player's power. The other party is then told nothing, and is
assumed to keep its word.
"""

from decimal import Decimal
from typing import Literal

from turnwright.campaign.deals import events
from turnwright.campaign.deals.events import Ending
from turnwright.campaign.deals.model import Breach, Deal, Terms
from turnwright.campaign.deals.state import DealState, deals_of
from turnwright.common import names
from turnwright.processors.context import AnyContext, Events


def seen(deal: Deal, context: AnyContext) -> list[str]:
    return [party for party in deal.parties if party in context.state.powers]


def states_of(deal: Deal, context: AnyContext) -> dict[str, DealState]:
    """Each party's own state of a deal. Only the proposer has one until the offer is delivered."""
    return {
        party: deals_of(context[party])[deal.id]
        for party in seen(deal, context)
        if deal.id in deals_of(context[party])
    }


def oldest_first(context: AnyContext) -> list[DealState]:
    """Every deal once: those in force in the order struck, and then the offers in the order made."""

    def seniority(deal_state: DealState) -> tuple[object, ...]:
        offered, _, ordinal = deal_state.deal.number.rpartition("/")
        turns = map(context.calendar.ordinal, (deal_state.struck or context.turn, offered))
        return (not deal_state.struck, *turns, *map(names.key, deal_state.deal.parties), int(ordinal))

    deal_states = {
        id: deal_state
        for power in context.state.powers.values()
        for id, deal_state in deals_of(power).items()
    }
    return sorted(deal_states.values(), key=seniority)


def strike(deal: Deal, terms: Terms, context: AnyContext, done: bool = False) -> Events:
    for party in seen(deal, context):
        yield events.DealStruck(party, deal, terms, context.turn, done)
    if not terms.secret:
        yield events.DealPublished(deal, terms, done)


def close(
    deal_state: DealState, ending: Ending, context: AnyContext, by: str = "", words: str = ""
) -> Events:
    for party in states_of(deal_state.deal, context):
        yield events.DealClosed(party, deal_state.deal, ending, by, words)
    if deal_state.struck and not deal_state.terms.secret:
        yield events.ClosingPublished(deal_state.deal, ending, by)


def blame(
    deal_state: DealState,
    kind: Literal["default", "breach"],
    by: str,
    owed: dict[str, Decimal],
    context: AnyContext,
    words: str = "",
) -> Events:
    breach = Breach(deal_state.deal, kind, by, context.turn, owed, words, deal_state.terms.secret)
    for party in seen(deal_state.deal, context):
        yield events.DealBreached(party, breach)
    if not breach.secret:
        yield events.BreachPublished(breach)


def break_off(deal_state: DealState, by: str, words: str, context: AnyContext) -> Events:
    owed = deal_state.outstanding(by, deal_state.age(context.turn, context.calendar))
    return blame(deal_state, "breach", by, owed, context, words)
