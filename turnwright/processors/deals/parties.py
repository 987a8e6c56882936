"""Telling both parties what becomes of a deal, and everyone else unless it is secret.

A player's check has only that player's power on its table. The other party is then told nothing, and is taken
to keep its word.
"""

from decimal import Decimal
from typing import Literal

from turnwright.common import names
from turnwright.events import deals
from turnwright.events.deals import Breach, Deal, Ending, Terms
from turnwright.processors.table import AnyTable, Events
from turnwright.projections.stakes import Stake


def seen(deal: Deal, table: AnyTable) -> list[str]:
    return [party for party in deal.parties if party in table.state.powers]


def stakes_in(deal: Deal, table: AnyTable) -> dict[str, Stake]:
    """By party. An offer that has yet to arrive has only its proposer's."""
    return {
        party: table[party].deals[deal.id] for party in seen(deal, table) if deal.id in table[party].deals
    }


def oldest_first(table: AnyTable) -> list[Stake]:
    """One stake in each deal: those in force as they were struck, and then the offers as they were made."""

    def seniority(stake: Stake) -> tuple[object, ...]:
        offered, _, ordinal = stake.deal.number.rpartition("/")
        turns = map(table.calendar.ordinal, (stake.struck or table.turn, offered))
        return (not stake.struck, *turns, *map(names.key, stake.deal.parties), int(ordinal))

    stakes = {id: stake for power in table.state.powers.values() for id, stake in power.deals.items()}
    return sorted(stakes.values(), key=seniority)


def strike(deal: Deal, terms: Terms, table: AnyTable, done: bool = False) -> Events:
    for party in seen(deal, table):
        yield deals.DealStruck(party, deal, terms, table.turn, done)
    if not terms.secret:
        yield deals.DealPublished(deal, terms, done)


def close(stake: Stake, ending: Ending, table: AnyTable, by: str = "", words: str = "") -> Events:
    for party in stakes_in(stake.deal, table):
        yield deals.DealClosed(party, stake.deal, ending, by, words)
    if stake.struck and not stake.terms.secret:
        yield deals.ClosingPublished(stake.deal, ending, by)


def blame(
    stake: Stake,
    kind: Literal["default", "breach"],
    by: str,
    owed: dict[str, Decimal],
    table: AnyTable,
    words: str = "",
) -> Events:
    breach = Breach(stake.deal, kind, by, table.turn, owed, words, stake.terms.secret)
    for party in seen(stake.deal, table):
        yield deals.DealBreached(party, breach)
    if not breach.secret:
        yield deals.BreachPublished(breach)


def break_off(stake: Stake, by: str, words: str, table: AnyTable) -> Events:
    owed = stake.outstanding(by, stake.age(table.turn, table.calendar))
    return blame(stake, "breach", by, owed, table, words)
