"""Deals, as a mechanic."""

from functools import partial

from turnwright.campaign.deals import answers, arguments, display, events, offers, relations, rulings, state
from turnwright.campaign.deals.payments import make_payments
from turnwright.campaign.deals.talks import hold_talks
from turnwright.campaign.deals.treaties import Conveyance
from turnwright.campaign.diplomacy.orders import DeclareWar, OfferPeace, WithdrawOffer
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.phases import JointPhase
from turnwright.events.base import events_in
from turnwright.processors.context import AnyContext, Events


def conduct_deals(conveyance: Conveyance, context: AnyContext) -> Events:
    agreed = yield from hold_talks(context)
    yield from make_payments(agreed, conveyance, context)


DEALS = AnyMechanic(
    events=events_in(events),
    parts=[state.PowerDeals, state.PublicDeals],
    folds=[state.FOLDS],
    phases=[conduct_deals],
    orders=[offers.ORDERS, answers.ORDERS],
    rulings=[rulings.RULINGS],
    arguments=arguments.ARGUMENTS,
    displays=[display.DISPLAY],
)

DEALS_IN_DIPLOMACY = AnyMechanic(orders=[relations.ORDERS], replaces=[DeclareWar, OfferPeace, WithdrawOffer])


def deals_phase(conveyance: Conveyance) -> JointPhase[AnyContext]:
    return JointPhase("deals", partial(conduct_deals, conveyance))
