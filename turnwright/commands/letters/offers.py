"""An offer in a letter. It is an ordinary order, added to its sender's, and so is the answer to it.

An offer reaches its partner's state only when the turn runs. Until then it is accepted by making the same
offer back, which strikes the deal in that very turn.
"""

from functools import cached_property
from typing import Literal, TypedDict

from msgspec.structs import replace

from turnwright.audit.renamed_figures import figure_names
from turnwright.campaign.deals.events import DealAnswered, DealOffered, DealStruck
from turnwright.campaign.deals.model import Deal, Payment, Terms
from turnwright.campaign.deals.state import DealState, deals_of
from turnwright.campaign.deals.talks import are_mirrored
from turnwright.campaign.letters.events import Answer, AttachedOffer, Letter, Proposal
from turnwright.commands.actors import Grant
from turnwright.commands.editor import lines
from turnwright.commands.editor.offer_form import Offer
from turnwright.commands.inputs import Source
from turnwright.commands.play import orders
from turnwright.commands.powers import PowerIds
from turnwright.common.problems import Refusal
from turnwright.events.base import Event, audience_of, kind_of
from turnwright.game import reading
from turnwright.history import History
from turnwright.processors.turn import rehearse

Status = Literal["open", "struck", "closed"]

_AFTER_THEIR_POSTS = lines.Draft(add=True)


class LetterOffer(TypedDict):
    terms: str
    status: Status
    ordered: bool  # the reader's side of it is in their orders, or has run. For the GM, the recipient's.
    can_answer: bool


class Dealings:
    """What one power knows of the offers in its letters."""

    def __init__(self, history: History, power: str) -> None:
        self._power, self._view = power, history.view(power)
        self._figure_names = figure_names(history)
        self._struck: list[tuple[int, Deal, Terms]] = []  # each event's number, and today's names
        for entry in history.entries(kinds=[kind_of(DealStruck)], audiences=[audience_of(power)]):
            if isinstance(event := entry.event, DealStruck):
                proposer, partner = (history.name_now(name, entry.seq) for name in event.deal.parties)
                terms = self.terms_now(event.terms, entry.seq)
                self._struck.append((entry.seq, Deal(proposer, partner, ""), terms))

    def terms_now(self, terms: Terms, seq: int) -> Terms:
        """Terms that were recorded at an event, with today's names for their stocks."""

        def name_now(stock: str) -> str:
            return self._figure_names.path(f"stock.{stock}", seq).removeprefix("stock.")

        def renamed(side: tuple[Payment, ...]) -> tuple[Payment, ...]:
            return tuple(
                replace(each, goods={name_now(stock): amount for stock, amount in each.goods.items()})
                for each in side
            )

        return replace(terms, gives=renamed(terms.gives), gets=renamed(terms.gets))

    @cached_property
    def planned(self) -> list[Event]:
        return rehearse(self._power, self._view) if self._view.world.roster[self._power] else []

    def standing(self, offered: Deal, terms: Terms) -> DealState | None:
        """The offer as the power's state has it: only once a turn has delivered it, and until it closes."""
        offers = (each for each in deals_of(self._view[self._power]).values() if not each.struck)
        return next((each for each in offers if _is_same(each.deal, each.terms, offered, terms)), None)

    def status(self, letter: Letter, seq: int, offered: Deal, terms: Terms) -> Status:
        if any(at > seq and _is_same(deal, agreed, offered, terms) for at, deal, agreed in self._struck):
            return "struck"
        return "open" if letter.turn == self._view.turn or self.standing(offered, terms) else "closed"

    def has_ordered(self, offered: Deal, terms: Terms) -> bool:
        """Whether the power has made the offer, or has ordered what accepts or declines it."""
        standing = self.standing(offered, terms)
        if standing is None:
            offers = (event for event in self.planned if isinstance(event, DealOffered))
            return any(_is_same(event.deal, event.terms, offered, terms) for event in offers)
        answers = (event for event in self.planned if isinstance(event, DealAnswered))
        return self._power == offered.proposer or any(event.deal == standing.deal for event in answers)


def _is_same(one: Deal, its_terms: Terms, other: Deal, terms: Terms) -> bool:
    """Offers are told apart by their terms, since a number can change until its turn runs."""
    if one.parties == other.parties:
        return its_terms == terms
    return one.parties == other.parties[::-1] and are_mirrored(its_terms, terms)


def deal_in(letter: Letter, ids: PowerIds) -> Deal | None:
    """A letter's offer, with no number, under its parties' names today. None if either has been undone."""
    proposer, partner = ids.name_of(letter.sender.id), ids.name_of(letter.recipients[0].id)
    return Deal(proposer, partner, "") if proposer and partner else None


def order_offer(grant: Grant, game: str, power: str, partner: str, proposal: Proposal) -> AttachedOffer:
    """Add an offer to a power's orders."""
    offer = Offer(
        partner,
        grants=proposal.gives,
        asks=proposal.gets,
        term=proposal.term,
        clauses=proposal.clauses,
        secret=proposal.secret,
    )
    _order(grant, game, power, lines.add_offer.using(grant, game, power, _AFTER_THEIR_POSTS, offer).data)
    with reading(grant.store, game) as history:
        planned = Dealings(history, power).planned
    return AttachedOffer(proposal, [event for event in planned if isinstance(event, DealOffered)][-1].terms)


def order_answer(
    grant: Grant, game: str, offered: Deal, offer: AttachedOffer, answer: Answer, dealings: Dealings
) -> None:
    """Add to the partner's orders what answers an offer. An undelivered one needs no order to decline."""
    power, typed = offered.partner, offer.proposal
    if standing := dealings.standing(offered, offer.terms):
        added = lines.add_answer.using(grant, game, power, _AFTER_THEIR_POSTS, standing.deal.id, answer)
        _order(grant, game, power, added.data)
    elif answer == "accept":
        back = Proposal(typed.gets, typed.gives, typed.term, typed.clauses, typed.secret)
        if not are_mirrored(order_offer(grant, game, power, offered.proposer, back).terms, offer.terms):
            raise Refusal("this offer can be accepted only once the turn has run and delivered it")


def _order(grant: Grant, game: str, power: str, added: lines.AddedLine) -> None:
    post = Source("the offer", added["post"])
    sent = orders.submit.using(grant, game, power, post, add=True, from_letter=True)
    if sent.problems:
        raise Refusal(*(f"`{added['line']}` cannot be ordered: {each.message}" for each in sent.problems))
