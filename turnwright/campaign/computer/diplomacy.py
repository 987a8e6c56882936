"""Answering offers, and choosing between war and peace."""

from collections.abc import Sequence
from itertools import islice

from turnwright.campaign.computer.drafts import Draft
from turnwright.campaign.computer.judging import LEAST_GAIN, Judge
from turnwright.campaign.computer.prospects import turns_left
from turnwright.campaign.computer.rivals import Rival, total_strength
from turnwright.campaign.control.temperaments import Temperament
from turnwright.campaign.deals.answers import Accept, Decline
from turnwright.campaign.deals.model import PASSAGE, PEACE
from turnwright.campaign.deals.state import DealState, breaches_of, deals_of
from turnwright.campaign.diplomacy.orders import DeclareWar, OfferAlliance, OfferPeace, WithdrawOffer
from turnwright.campaign.diplomacy.state import Talks
from turnwright.campaign.forces.state import military_of
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.paths import rings
from turnwright.campaign.map.rules import map_rules_of
from turnwright.campaign.map.state import holdings_of
from turnwright.common.frozen import Frozen

_MOST_OFFERS = 8  # that are weighed in one turn
_CREDIT = 0.03  # the most that it will stand to lose if a partner with a clean record stops paying
_PEACE = 0.05  # what it would give for a peace that it wants, or ask for one that it does not
_SHORTEST_WAR = 4  # in turns
_FARTHEST_WAR = 3  # in borders


class Diplomat(Frozen):
    temperament: Temperament
    rivals: Sequence[Rival]
    judge: Judge

    def conduct(self, draft: Draft) -> Draft:
        offers = [each for each in deals_of(draft.own).values() if "accept" in each.replies(draft.power)]
        for offer in offers[:_MOST_OFFERS]:
            draft = self._answer(offer, draft)
        prey = self._prey(draft)
        for rival in self.rivals:
            draft = self._treat_with(rival, rival is prey, draft) or draft
        return draft

    def _answer(self, offer: DealState, draft: Draft) -> Draft:
        which = {"deal": offer.deal.number, "other": offer.deal.proposer}
        accepted = draft.ordering(Accept, **which)
        if accepted and self._is_good(offer, accepted, draft):
            return accepted
        return draft.ordering(Decline, **which) or draft

    def _is_good(self, offer: DealState, accepted: Draft, draft: Draft) -> bool:
        """It signs no clause, since it cannot read one, and never parts with its home."""
        terms, home = offer.terms, military_of(draft.own).home
        rival = next((each for each in self.rivals if each.name == offer.deal.proposer), None)
        if (
            not rival
            or terms.clauses
            or any(each.kind == "place" and each.name == home for each in terms.asks)
        ):
            return False
        if PASSAGE in terms.asks and rival.relation != "alliance":
            return False
        if not (terms.gets or terms.asks or PEACE in terms.pledges):
            return True
        needed = self.judge.worth(draft) + LEAST_GAIN
        if PEACE in terms.pledges and rival.relation == "war":
            needed += _PEACE if self._would_fight_on(rival, draft) else -_PEACE
        breaches = [*breaches_of(draft.own).values(), *breaches_of(draft.view.world).values()]
        credit = 0 if any(each.by == rival.name for each in breaches) else _CREDIT
        return self.judge.worth(accepted) > needed and (
            self.judge.worth(accepted, broken_deal=offer.deal.id) > needed - credit
        )

    def _treat_with(self, rival: Rival, is_prey: bool, draft: Draft) -> Draft | None:
        talks = Talks.of(draft.own)
        has_offered = rival.name in talks.wishes
        if is_prey:
            return draft.ordering(DeclareWar, other=rival.name)
        if rival.relation == "war" and self._would_fight_on(rival, draft):
            return draft.ordering(WithdrawOffer, other=rival.name) if has_offered else None
        if rival.relation == "war" and not has_offered:
            return draft.ordering(OfferPeace, other=rival.name)
        if talks.offers.get(rival.name) == "alliance" and not has_offered:
            return draft.ordering(OfferAlliance, other=rival.name)
        return None

    def _prey(self, draft: Draft) -> Rival | None:
        """The weakest neighbour that it outmatches. It fights one war at a time, and none with a partner."""
        left = turns_left(draft.view)
        if any(each.relation == "war" for each in self.rivals) or (left is not None and left < _SHORTEST_WAR):
            return None
        deals = (each for each in deals_of(draft.own).values() if each.struck or each.reply == "accept")
        partners = {each.deal.other(draft.power) for each in deals}
        weak = [
            rival
            for rival in self.rivals
            if rival.relation == "peace" and rival.name not in partners
            if self._has_odds(self.temperament.attacks_at, rival, draft)
        ]
        return min(weak, key=lambda rival: rival.strength, default=None)

    def _would_fight_on(self, rival: Rival, draft: Draft) -> bool:
        return self._has_odds(self.temperament.fights_on_at, rival, draft)

    def _has_odds(self, odds: float, rival: Rival, draft: Draft) -> bool:
        """Whether it is that much stronger, and has something to gain: land of the rival's within reach."""
        view = draft.view
        if total_strength(draft.own, view) < odds * max(rival.strength, 1):
            return False
        if not (chart_of(view).has_borders and map_rules_of(view).land.conquest):
            return False
        theirs = holdings_of(view.world, rival.name)
        near = islice(rings(holdings_of(view.world, draft.power), chart_of(view).layout), _FARTHEST_WAR + 1)
        return any(not ring.isdisjoint(theirs) for ring in near)
