"""Places changing hands by gift or by the GM's word, and powers settling on the map."""

from turnwright.campaign.forces.events import ForcePlaced
from turnwright.campaign.forces.state import military_of
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import Ceding, PlaceChangedHands
from turnwright.campaign.map.policy import AnyPolicy
from turnwright.campaign.map.state import Frontier, Territory, holdings_of, owners_of
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.orders.gm import REASON, PowerRuling, Ruling
from turnwright.orders.player import PowerOrder
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


class Cede(PowerOrder):
    forms = ("cede {place:land} to {recipient}",)
    place: str
    recipient: str


class Award(PowerRuling):
    forms = ("award {place:land} to {power}" + REASON, "award {power} {place:land}" + REASON)
    place: str


class Vacate(Ruling):
    forms = ("vacate {place:land}" + REASON,)
    place: str


def check_is_land(place: str, view: AnyView) -> None:
    if chart_of(view).layout.places[place].is_sea:
        raise Refusal(f"{place} is sea, which no one can hold")


class Ownership(Frozen):
    policy: AnyPolicy

    def hand_over(self, event: PlaceChangedHands, context: AnyContext) -> Events:
        yield event
        yield from self.policy.follow_owner(event, context)

    def cede(self, order: Cede, context: AnyContext) -> Outcome:
        ceding = Frontier.of(context[order.power]).ceding
        if owners_of(context.world).get(order.place) != order.power:
            raise Refusal(f"{order.power} does not hold {order.place}")
        if order.place in ceding:
            raise Refusal(f"{order.place} already goes to {ceding[order.place]}")
        yield Ceding(order.power, order.place, order.recipient)
        return Receipt("passes once every power has acted", pending=True)

    def award(self, order: Award, context: AnyContext) -> Outcome:
        check_is_land(order.place, context)
        if (former := owners_of(context.world).get(order.place)) == order.power:
            raise Refusal(f"{order.power} already holds {order.place}")
        yield from self.hand_over(PlaceChangedHands(order.place, order.power, former), context)
        yield from self.come_onto_map(context[order.power], context)
        yield from _recompute(former, context)
        return Receipt("at once, and in public")

    def vacate(self, order: Vacate, context: AnyContext) -> Outcome:
        if not (former := owners_of(context.world).get(order.place)):
            raise Refusal(f"no one holds {order.place}")
        yield from self.hand_over(PlaceChangedHands(order.place, None, former), context)
        yield from _recompute(former, context)
        return Receipt("it can be claimed")

    def settle(self, power: Power, context: AnyContext) -> Events:
        """A power takes the free places where it lives, and one that lives off the map moves to its land."""
        chart = chart_of(context)
        seats = self.policy.seats(power, context) if chart.is_complete else ()
        for place in filter(None, map(chart.known, seats)):
            if place not in owners_of(context.world) and not chart.layout.places[place].is_sea:
                yield PlaceChangedHands(place, power.name)
        yield from self.come_onto_map(power, context)

    def settle_at_capital(self, power: Power, context: AnyContext) -> Events:
        """As `settle`, for a power or a map that is new: the capital that the map names becomes its home."""
        capital, home = Territory.of(context.world).capitals.get(power.name), military_of(power).home
        held = holdings_of(context.world, power.name)
        if capital and capital in held and chart_of(context).known(home) not in held:
            yield from self._move(home, capital, power, context)
        yield from self.settle(power, context)

    def come_onto_map(self, power: Power, context: AnyContext) -> Events:
        chart, military = chart_of(context), military_of(power)
        if not chart.is_complete:
            return
        if not chart.known(military.home) and (held := holdings_of(context.world, power.name)):
            yield from self._move(military.home, next(iter(held)), power, context)
        if home := chart.known(military.home):
            for force in military.forces.values():
                if not chart.known(force.location) and force.name not in military.held:
                    yield ForcePlaced(power.name, force.name, home)

    def _move(self, home: str, place: str, power: Power, context: AnyContext) -> Events:
        yield from self.policy.move_home(place, power, context)
        military = military_of(power)
        for force in military.forces.values():
            if force.location == home and force.name not in military.held:
                yield ForcePlaced(power.name, force.name, place)


def _recompute(holder: str | None, context: AnyContext) -> Events:
    if holder and holder in context.world.roster:
        yield from context.engine.hooks.recompute_derived(context[holder], context)
