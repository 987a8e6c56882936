"""Where a power sees forces, and sharing that with allies."""

from itertools import islice

from turnwright.campaign.diplomacy.state import enemies_of, relation_between, relations_of
from turnwright.campaign.forces.state import forces_of
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import SightShared
from turnwright.campaign.map.paths import rings
from turnwright.campaign.map.rules import map_rules_of
from turnwright.campaign.map.state import Frontier, holdings_of
from turnwright.campaign.war.events import Presence, Sighted
from turnwright.campaign.war.meetings import presences
from turnwright.campaign.war.state import Sightings
from turnwright.common.problems import Refusal
from turnwright.orders.player import PowerOrder
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.view import AnyView

ORDERS = Orders()


def sight_of(power: str, view: AnyView) -> frozenset[str]:
    """The places where a power sees forces. The view must hold its allies' state too."""
    chart, land = chart_of(view), map_rules_of(view).land
    if not land.fog:
        return frozenset(chart.layout.places)
    lookouts: set[str] = set()
    for name in [power, *_lenders(power, view)]:
        manned = (force for force in forces_of(view[name]).values() if force.batches and not force.between)
        lookouts.update(holdings_of(view.world, name))
        lookouts.update(filter(None, (chart.known(force.location) for force in manned)))
    return frozenset().union(*islice(rings(lookouts, chart.layout), land.sight + 1))


def _lenders(power: str, view: AnyView) -> list[str]:
    sharing = map_rules_of(view).land.shared_sight
    return [
        other
        for other, relation in relations_of(view.world, power).items()
        if relation == "alliance" and view.world.roster[other] and other in view.state.powers
        if sharing == "always" or (sharing == "by order" and power in Frontier.of(view[other]).shares_sight)
    ]


def watch(context: AnyContext) -> Events:
    """Each power notes the enemy forces in its sight, unless open books show them anyway."""
    chart = chart_of(context)
    if not chart.has_borders or context.rules.books.open:
        return
    at_war = [power for power in context.state.in_play() if enemies_of(context.world, power.name)]
    forces: dict[str, list[tuple[Presence, str | None]]] = {
        power.name: [(each, each.place and chart.known(each.place)) for each in presences(power)]
        for power in at_war
    }
    for power in at_war:
        sight, last = sight_of(power.name, context), Sightings.of(power).last
        for enemy in enemies_of(context.world, power.name):
            for each, place in forces[enemy]:
                noted = last.get(enemy, {}).get(each.force)
                if place in sight and not (noted and (noted.seen, noted.turn) == (each, context.turn)):
                    yield Sighted(power.name, each, context.turn)


class ShareSight(PowerOrder):
    forms = ("share sight with {recipient}",)
    also = ("share [my|our] sight|vision with {recipient}",)
    recipient: str


@ORDERS.on
def share(order: ShareSight, context: AnyContext) -> Outcome:
    if (sharing := map_rules_of(context).land.shared_sight) != "by order":
        raise Refusal(f"in this game allies {sharing} share their sight")
    if order.recipient in Frontier.of(context[order.power]).shares_sight:
        raise Refusal(f"you already share your sight with {order.recipient}")
    yield SightShared(order.power, order.recipient)
    if relation_between(context.world, order.power, order.recipient) == "alliance":
        return Receipt("for as long as you are allies")
    return Receipt("whenever you are allies, which you are not yet")


class StopSharingSight(PowerOrder):
    forms = ("stop sharing sight with {recipient}",)
    recipient: str


@ORDERS.on
def stop_sharing(order: StopSharingSight, context: AnyContext) -> Outcome:
    if order.recipient not in Frontier.of(context[order.power]).shares_sight:
        raise Refusal(f"you have given no order to share your sight with {order.recipient}")
    yield SightShared(order.power, order.recipient, shared=False)
    return Receipt()
