"""A beaten force falls back across one border."""

from collections.abc import Iterable, Iterator

from turnwright.campaign.diplomacy.state import enemies_of, relation_between
from turnwright.campaign.forces.state import forces_of
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import ForceRetreated
from turnwright.campaign.map.state import owners_of
from turnwright.campaign.map.travel import AnyMovement
from turnwright.campaign.war.events import Party
from turnwright.campaign.war.meetings import presences
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.events.orders import Warned
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.processors.context import AnyContext
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


class Retreat(PowerRuling):
    forms = ("retreat {power} {force} [to {place:land}]" + REASON,)
    force: str
    place: str | None = None


def retreat_orders(beaten: Iterable[Party], view: AnyView) -> Iterator[str]:
    """The GM's orders for the forces of a side that has lost. They come after those for its losses."""
    chart = chart_of(view)
    if chart.has_borders:
        for party in beaten:
            force = forces_of(view[party.power]).get(party.force)
            if force and chart.known(force.location):
                yield f"retreat {party.power} {party.force}"


class Retreats(Frozen):
    movement: AnyMovement

    def retreat(self, order: Retreat, context: AnyContext) -> Outcome:
        power, chart = context[order.power], chart_of(context)
        force = forces_of(power)[order.force]
        if not chart.has_borders or not (here := chart.known(force.location)):
            raise Refusal(f"{force.location} has no borders to retreat across; `place` moves a force")
        if order.place and order.place not in chart.layout.neighbours[here]:
            raise Refusal(f"{order.place} does not border {here}")
        if not force.batches and not order.place:
            return Receipt("nothing is left of it to retreat")
        if not (place := order.place or self._refuge(force.name, here, power, context)):
            yield Warned(power.name, f"{force.name} is cut off at {here}, and cannot retreat.", for_gm=True)
            return Receipt(f"it is cut off, and stays at {here}")
        yield ForceRetreated(power.name, force.name, place)
        return Receipt(f"to {place}")

    def _refuge(self, force: str, here: str, power: Power, view: AnyView) -> str | None:
        """Its own land, then an ally's, then any; the way that it came before another; never an enemy's."""
        chart, owners, enemies = chart_of(view), owners_of(view.world), enemies_of(view.world, power.name)
        barred = {chart.known(each.place) for foe in enemies for each in presences(view[foe]) if each.place}
        own, passage = forces_of(power)[force], self.movement.passage(force, power, view)
        came_from = (own.trail or own.last_trail)[-2:-1]

        def rank(place: str) -> tuple[bool, bool, bool, str]:
            owner = owners.get(place, "")
            is_allied = relation_between(view.world, power.name, owner) == "alliance"
            return owner != power.name, not is_allied, place not in came_from, place

        open_to_it = (
            place
            for place in chart.layout.neighbours[here]
            if place not in barred and owners.get(place) not in enemies and passage.allows(here, place, chart)
        )
        return min(open_to_it, key=rank, default=None)
