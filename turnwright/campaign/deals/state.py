"""What the parties to a deal know of it, and what everyone does."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from turnwright.campaign.deals import events
from turnwright.campaign.deals.events import Reply
from turnwright.campaign.deals.model import PASSAGE, Breach, Deal, Terms, due
from turnwright.common.calendar import Calendar, Turn
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.fold import Folds
from turnwright.projections.parts import PowerPart, WorldPart
from turnwright.projections.state import Power, World, only


class DealState(Struct, omit_defaults=True):
    """An offer, or a deal in force. Each party has a copy, alike but for this turn's `reply` and `words`."""

    deal: Deal
    terms: Terms
    until: Turn | None = None  # for an offer, the last turn in which it can be accepted
    struck: Turn | None = None
    paid: int = 0  # all that fell due before the deal was this many turns old has been paid
    defaulters: tuple[str, ...] = ()
    defaulted_in: Turn | None = None
    end_sought_by: str = ""
    reply: Reply | None = None
    words: str = ""

    def age(self, turn: Turn, calendar: Calendar) -> int:
        return calendar.ordinal(turn) - calendar.ordinal(self.struck or turn)

    def owed(self, party: str, age: int) -> dict[str, Decimal]:
        """What a party has yet to pay, of all that falls due up to an age."""
        return due(self.deal.payments(party, self.terms), self.paid, age)

    def outstanding(self, party: str, age: int) -> dict[str, Decimal]:
        """All that a party has yet to pay. Of a payment without end, only what is due by this age counts."""
        payments = self.deal.payments(party, self.terms)
        return self.owed(party, max([age, *(payment.last or 0 for payment in payments)]))

    def replies(self, party: str) -> tuple[Reply, ...]:
        """What a party can do about it."""
        if self.struck:
            return ("end", "break")
        return ("withdraw",) if party == self.deal.proposer else ("accept", "decline")

    def references(self) -> list[str]:
        """What an order may call it."""
        return list(filter(None, [self.deal.number, self.deal.name]))

    def reference(self, party: str) -> str:
        """The words that tell it from a party's other deals, as they follow the verb of an order."""
        return f"deal {self.deal.number} with {self.deal.other(party)}"


class PowerDeals(PowerPart):
    key = "deals"

    deals: dict[str, DealState] = field(default_factory=dict)  # with offers, made and received
    breaches: dict[str, Breach] = field(default_factory=dict)  # its own, and those against it

    def published(self) -> Self:
        shown = ("deal", "terms", "struck", "paid", "defaulters", "defaulted_in")
        return type(self)(
            {
                id: only(each, *shown)
                for id, each in self.deals.items()
                if each.struck and not each.terms.secret
            },
            {id: breach for id, breach in self.breaches.items() if not breach.secret},
        )

    def passage_from(self, power: Power) -> Iterator[str]:
        for each in self.deals.values():
            other = each.deal.other(power.name)
            if each.struck and PASSAGE in each.deal.pledges(other, each.terms):
                yield other

    def rename(self, renaming: Renaming) -> None:
        _rename(self, renaming)

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """A deal binds only the two that made it."""


class PublicDeals(WorldPart):
    key = "deals"

    deals: dict[str, DealState] = field(default_factory=dict)  # those in force that are no secret
    breaches: dict[str, Breach] = field(default_factory=dict)

    def rename(self, renaming: Renaming) -> None:
        _rename(self, renaming)


def deals_of(holder: Power | World) -> dict[str, DealState]:
    return _part(holder).deals


def breaches_of(holder: Power | World) -> dict[str, Breach]:
    return _part(holder).breaches


def _part(holder: Power | World) -> PowerDeals | PublicDeals:
    return PowerDeals.of(holder) if isinstance(holder, Power) else PublicDeals.of(holder)


FOLDS = Folds()


@FOLDS.on
def offered(power: Power, event: events.DealOffered) -> None:
    deals_of(power)[event.deal.id] = DealState(event.deal, event.terms, until=event.until)


@FOLDS.on
def answered(power: Power, event: events.DealAnswered) -> None:
    deal_state = deals_of(power)[event.deal.id]
    deal_state.reply, deal_state.words = event.reply, event.words


@FOLDS.on
def struck(power: Power, event: events.DealStruck) -> None:
    deals_of(power).pop(event.deal.id, None)
    if not event.done:
        deals_of(power)[event.deal.id] = DealState(event.deal, event.terms, struck=event.turn)


@FOLDS.on
def paid(power: Power, event: events.DealPaid) -> None:
    deal_state = deals_of(power)[event.deal.id]
    deal_state.paid, deal_state.defaulters = event.age + 1, ()


@FOLDS.on
def breached(power: Power, event: events.DealBreached) -> None:
    breach = event.breach
    _record(breaches_of(power), breach)
    if breach.kind == "breach":
        deals_of(power).pop(breach.deal.id, None)  # both parties may break it at once
    else:
        deal_state = deals_of(power)[breach.deal.id]
        others = deal_state.defaulters if deal_state.defaulted_in == breach.turn else ()
        deal_state.defaulters, deal_state.defaulted_in = (*others, breach.by), breach.turn


@FOLDS.on
def end_sought(power: Power, event: events.DealEndSought) -> None:
    deal_state = deals_of(power)[event.deal.id]
    deal_state.end_sought_by, deal_state.reply, deal_state.words = event.by, None, ""


@FOLDS.on
def closed(power: Power, event: events.DealClosed) -> None:
    del deals_of(power)[event.deal.id]


@FOLDS.on
def published(world: World, event: events.DealPublished) -> None:
    if not event.done:
        deals_of(world)[event.deal.id] = DealState(event.deal, event.terms, struck=world.turn)


@FOLDS.on
def breach_published(world: World, event: events.BreachPublished) -> None:
    _record(breaches_of(world), event.breach)
    if event.breach.kind == "breach":
        deals_of(world).pop(event.breach.deal.id, None)


@FOLDS.on
def closing_published(world: World, event: events.ClosingPublished) -> None:
    del deals_of(world)[event.deal.id]


def _record(record: dict[str, Breach], breach: Breach) -> None:
    """A party's defaults on one deal are one entry, however long the debt goes unpaid."""
    earlier = record.pop(_key(breach), None)
    record[_key(breach)] = replace(breach, times=earlier.times + 1) if earlier else breach


def _key(breach: Breach) -> str:
    return f"{breach.deal.id}:{breach.by}:{breach.kind}"


def _rename(part: PowerDeals | PublicDeals, renaming: Renaming) -> None:
    def renamed(deal: Deal) -> Deal:
        return replace(deal, proposer=renaming(deal.proposer), partner=renaming(deal.partner))

    for each in part.deals.values():
        each.deal, each.end_sought_by = renamed(each.deal), renaming(each.end_sought_by)
        each.defaulters = tuple(map(renaming, each.defaulters))
    breaches = (
        replace(each, deal=renamed(each.deal), by=renaming(each.by)) for each in part.breaches.values()
    )
    part.deals = {each.deal.id: each for each in part.deals.values()}
    part.breaches = {_key(breach): breach for breach in breaches}
