"""Laying claim to a place that no one holds."""

from collections.abc import Collection
from itertools import islice

from msgspec.structs import replace

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import Claimed
from turnwright.campaign.map.ownership import check_is_land
from turnwright.campaign.map.paths import rings
from turnwright.campaign.map.policy import AnyPolicy
from turnwright.campaign.map.rules import map_rules_of
from turnwright.campaign.map.state import Frontier, holdings_of, owners_of
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import exact
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, listed
from turnwright.orders.player import PowerOrder
from turnwright.processors.accounts import pay
from turnwright.processors.context import AnyContext
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


class Claim(PowerOrder):
    forms = ("claim {place:land}",)
    place: str


class Claims(Frozen):
    policy: AnyPolicy

    def claim(self, order: Claim, context: AnyContext) -> Outcome:
        power, place = context[order.power], order.place
        if not self.policy.takes_claims(context):
            raise Refusal("in this game the GM gives out land: ask with `action: TEXT`")
        check_is_land(place, context)
        if owner := owners_of(context.world).get(place):
            raise Refusal(f"{place} is held by {owner}")
        earlier = Frontier.of(power).claims
        _check_number(earlier, self.policy.claims_allowed(power, context), context.calendar.noun)
        if place in earlier:
            raise Refusal(f"{place} is claimed on a line above")
        distance, via = _footing(place, power, context)
        charges = self.policy.claim_price(place, distance, power, context)
        price = {stock: exact(each.amount) for stock, each in charges.items() if each.amount > 0}
        for stock, payment in zip(price, pay(power, price, f"Claim to {place}"), strict=True):
            yield replace(payment, working=charges[stock].working)
        yield Claimed(power.name, place, price, via, distance)
        risk = f"a rival wins it or {listed(via)}" if via else "a rival wins it"
        return Receipt(f"yours once every power has acted, or refunded if {risk}", price, pending=True)


def _check_number(earlier: Collection[str], allowed: int, turn: str) -> None:
    if allowed < 1:
        raise Refusal(f"you may make no claim this {turn}")
    if len(earlier) >= allowed:
        claims = "one claim" if allowed == 1 else f"{allowed:,} claims"
        raise Refusal(f"you may make {claims} a {turn}, and have already claimed {listed(earlier)}")


def _footing(place: str, power: Power, view: AnyView) -> tuple[int, tuple[str, ...]]:
    """How far off a place is, and the earlier claims that bring it so near, unless a held place does."""
    chart, reach = chart_of(view), map_rules_of(view).land.reach
    held, claimed = holdings_of(view.world, power.name), Frontier.of(power).claims
    if not chart.has_borders or not (held or claimed):
        return 1, ()
    for distance, ring in enumerate(islice(rings([place], chart.layout), reach + 1)):
        if any(each in held for each in ring):
            return distance, ()
        if via := tuple(each for each in claimed if each in ring):
            return distance, via
    if reach == 1:
        raise Refusal(f"{place} does not border a place that you hold, or have claimed on a line above")
    raise Refusal(
        f"{place} is more than {counted(reach, 'border')} from any place that you hold or have claimed"
    )


def claimable(power: str, view: AnyView) -> list[str]:
    """The free places within a power's reach, the nearest first."""
    chart, owners, held = chart_of(view), owners_of(view.world), holdings_of(view.world, power)
    near = list(chart.layout.places)
    if chart.has_borders and held:
        within_reach = islice(rings(held, chart.layout), 1, map_rules_of(view).land.reach + 1)
        near = [place for ring in within_reach for place in sorted(ring)]
    return [place for place in near if place not in owners and not chart.layout.places[place].is_sea]
