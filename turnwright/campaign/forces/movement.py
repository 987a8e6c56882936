"""Moving forces. Unless a game says otherwise, any name is a place, and every place is one turn away."""

from collections.abc import Sequence
from typing import Generic, cast

from turnwright.campaign.display import V_contra
from turnwright.campaign.forces import events
from turnwright.campaign.forces.batches import ForceOrder, check_not_held
from turnwright.campaign.forces.events import Leg
from turnwright.campaign.forces.state import forces_of, military_of, places_of
from turnwright.campaign.phases import P_contra
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.events.orders import Warned
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt


class Move(ForceOrder):
    forms = ("move {force} to {place}",)
    also = ("move|sail|march {force} [back|over] to {place}", "move|return {force} [back] {place:home}")
    place: str


class Movement(Generic[P_contra, V_contra]):
    """How a game's forces travel. A game overrides the methods that differ, and a force goes by its name."""

    def route(self, force: str, place: str, power: P_contra, view: V_contra) -> tuple[Leg, ...]:
        """The legs to a place, which are none if the force is there."""
        return () if names.same(place, [forces_of(power)[force].location]) else (Leg(place),)

    def check_can_travel(self, force: str, route: Sequence[Leg], power: P_contra, view: V_contra) -> None:
        """Refuse if something keeps the force from taking a route."""

    def known_places(self, power: P_contra, view: V_contra) -> list[str]:
        """The places against which a misspelt name is matched."""
        return places_of(power)

    def set_out(self, force: str, route: tuple[Leg, ...], power: P_contra, view: V_contra) -> Outcome:
        place, known = route[-1].to, self.known_places(power, view)
        yield events.CourseSet(power.name, force, route)
        if place not in known:
            if other := names.same(place, view.world.roster):
                yield Warned(power.name, f"{other} is taken as a place, which may not be that power's home")
            elif close := names.nearest(place, known) or names.same(place.partition(",")[0], known):
                yield Warned(power.name, f"{place} is taken as a new place; did you mean {close}?")
        return Receipt(f"arrives this {view.calendar.noun}")

    def advance(self, force: str, power: P_contra, view: V_contra) -> events.ForceMoved:
        """One turn of a journey."""
        route = forces_of(power)[force].route
        self.check_can_travel(force, route, power, view)
        return events.ForceMoved(power.name, force, route[-1].to)

    def move(self, order: Move, view: V_contra) -> Outcome:
        power = cast(P_contra, view[order.power])
        check_not_held(military_of(power), order.force)
        force = forces_of(power)[order.force]
        if not (route := self.route(force.name, order.place, power, view)):
            advice = "; `halt` cancels its journey" if force.route else ""
            raise Refusal(f"{force.name} is already at {force.location}{advice}")
        self.check_can_travel(force.name, route, power, view)
        return self.set_out(force.name, route, power, view)

    def travel(self, power: P_contra, view: V_contra) -> Events:
        """The movement phase."""
        military = military_of(power)
        for force in [
            each for each in military.forces.values() if each.route and each.name not in military.held
        ]:
            try:
                moved = self.advance(force.name, power, view)
            except Refusal as refusal:
                yield Warned(power.name, f"{force.name} could not travel: {refusal}.", for_gm=force.between)
            else:
                yield moved


class Halt(ForceOrder):
    forms = ("halt {force}",)
    also = ("stop {force}",)


ORDERS = Orders()


@ORDERS.on
def halt(order: Halt, context: AnyContext) -> Outcome:
    force = forces_of(context[order.power])[order.force]
    if not force.route:
        raise Refusal(f"{force.name} is not travelling")
    yield events.CourseSet(order.power, force.name, force.route[:1] if force.between else ())
    return Receipt(f"stops at {force.route[0].to if force.route else force.location}")
