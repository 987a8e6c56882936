"""Handing over the places and units of a treaty, and making its peace, as it is struck."""

from contextlib import suppress
from typing import Any

from turnwright.campaign.deals.model import PEACE, Deal, Pledge, Terms
from turnwright.campaign.deals.parties import seen
from turnwright.campaign.diplomacy.events import RelationChanged
from turnwright.campaign.diplomacy.phases import change_relation
from turnwright.campaign.diplomacy.state import relation_between
from turnwright.campaign.forces.state import forces_of, military_of
from turnwright.campaign.forces.unit_transfers import Adopt, SendBatches, deliver
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import PlaceChangedHands
from turnwright.campaign.map.ownership import Ownership
from turnwright.campaign.map.state import Frontier, owners_of
from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.events.base import Event
from turnwright.orders.counts import Count
from turnwright.processors.context import AnyContext, Events


def undeliverable(deal: Deal, terms: Terms, context: AnyContext) -> list[str]:
    """The parties that do not have all the places and units that they pledged."""
    return [
        party
        for party in deal.parties
        if not all(_can_cede(place, party, context) for place in _places(party, deal, terms, context))
        or _dispatch(party, deal, terms, context) is None
    ]


class Conveyance(Frozen):
    """How places and units change hands in one game."""

    ownership: Ownership
    adopt: Adopt[Any, Any, Any]

    def carry_out(self, deal: Deal, terms: Terms, context: AnyContext) -> Events:
        """Only for a deal with nothing `undeliverable`. A player's check leaves out the other's books."""
        is_whole = len(seen(deal, context)) == 2
        yield from self._hand_over_units(deal, terms, context)
        for party in deal.parties:
            for place in _places(party, deal, terms, context):
                ceded = PlaceChangedHands(place, deal.other(party), party)
                yield from self.ownership.hand_over(ceded, context) if is_whole else [ceded]
        if PEACE in terms.pledges and relation_between(context.world, *deal.parties) == "war":
            peace = RelationChanged(deal.parties, "peace")
            yield from change_relation(peace, context) if is_whole else [peace]

    def _hand_over_units(self, deal: Deal, terms: Terms, context: AnyContext) -> Events:
        """Both sides' units leave before any arrive, so that neither hands back what it was just given."""
        sent = []
        for party in seen(deal, context):
            already = len(military_of(context[party]).in_transit)
            yield from _dispatch(party, deal, terms, context) or ()
            sent += [(party, each) for each in military_of(context[party]).in_transit[already:]]
        for party, transfer in sent:
            if transfer.to in context.state.powers:
                yield from deliver(self.adopt, transfer, party, context)


def _places(party: str, deal: Deal, terms: Terms, context: AnyContext) -> list[str]:
    """By their names of today, since the map may have been edited after the offer."""
    pledged = (each.name for each in deal.pledges(party, terms) if each.kind == "place")
    return list(dict.fromkeys(chart_of(context).known(name) or name for name in pledged))


def _can_cede(place: str, party: str, context: AnyContext) -> bool:
    is_promised = party in context.state.powers and place in Frontier.of(context[party]).ceding
    return owners_of(context.world).get(place) == party and not is_promised


def _dispatch(party: str, deal: Deal, terms: Terms, context: AnyContext) -> list[Event] | None:
    """The events by which a party would send the units that it pledged, or None if it cannot send all."""
    pledges = [each for each in deal.pledges(party, terms) if each.kind == "units"]
    if not pledges or party not in context.state.powers:
        return []
    trial, events = context.copy(), list[Event]()
    for pledge in pledges:
        if (sending := _send(pledge, party, deal.other(party), trial)) is None:
            return None
        events += sending
    return events


def _send(pledge: Pledge, party: str, recipient: str, trial: AnyContext) -> list[Event] | None:
    """By the game's own `send`, from each force in turn. An item that does not fight is in no force."""
    design = names.find(pledge.name, [*trial.rules.item_names, *military_of(trial[party]).designs])
    if design is None:
        return None
    held: dict[str | None, int] = {
        name: len(each.of(design)) for name, each in forces_of(trial[party]).items()
    }
    left, events = pledge.count, list[Event]()
    for force, count in held.items() if any(held.values()) else [(None, left)]:
        if taken := min(count, left):
            order = SendBatches(
                power=party, count=Count(taken), design=design, force=force, recipient=recipient
            )
            with suppress(Refusal):  # this force cannot part with them, but another may
                events += list(trial.apply(trial.orders.carry_out(order, trial)))
                left -= taken
    return None if left else events
