"""What a GM's own rulebook says of land: its prices, its buildings, and how fast items cross it."""

from collections.abc import Generator, Iterable
from decimal import Decimal

from turnwright.campaign.forces.events import HomeSet
from turnwright.campaign.forces.state import by_design
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import PlaceChangedHands
from turnwright.campaign.map.mechanic import map_mechanic
from turnwright.campaign.map.policy import Charge, LandPolicy
from turnwright.campaign.map.state import Frontier, holdings_of
from turnwright.campaign.map.travel import MapMovement, Passage
from turnwright.campaign.projects.state import projects_of
from turnwright.common.wording import listed
from turnwright.events.base import Event
from turnwright.processors.context import Events
from turnwright.systems.homebrew.geography import way_of_travel
from turnwright.systems.homebrew.processors import buildings
from turnwright.systems.homebrew.processors.evaluation import Site, evaluate_rule, resolve
from turnwright.systems.homebrew.processors.figures import price_of
from turnwright.systems.homebrew.state import HomeContext, HomeView, Realm


class LandByFormula(LandPolicy[Realm, HomeContext]):
    def takes_claims(self, context: HomeContext) -> bool:
        return bool(context.rules.land.claim)

    def claims_allowed(self, power: Realm, context: HomeContext) -> int:
        return int(evaluate_rule(context.rules.land.claims, ("land", "claims"), power, context).value)

    def claim_price(self, place: str, distance: int, power: Realm, context: HomeContext) -> dict[str, Charge]:
        price = price_of(context.rules.land.claim, ("land", "claim"), power, context, Site(place, distance))
        return {stock: Charge(each.value, each.steps) for stock, each in price.items()}

    def claim_strength(
        self, place: str, power: Realm, context: HomeContext
    ) -> Generator[Event, None, Decimal | None]:
        if not (contest := context.rules.land.contest):
            return None
        claims = Frontier.of(power).claims
        site = Site(place, claims[place].distance, own_dice=chart_of(context).has_borders or len(claims) > 1)
        score = yield from resolve(contest, ("land", "contest"), power, context, site=site)
        return score.value if score else Decimal(0)

    def fortification(self, place: str, owner: Realm, context: HomeContext) -> int:
        built = owner.buildings.get(place, {})
        return sum(context.rules.items[name].siege * count for name, count in built.items())

    def follow_owner(self, event: PlaceChangedHands, context: HomeContext) -> Events:
        """Buildings go with their place. On a map with borders, a nation that loses its home moves it."""
        if event.former not in context.world.roster:
            return
        former = context[event.former]
        yield from buildings.hand_over(event.place, former, event.owner, context)
        refuge = next(iter(holdings_of(context.world, former.name)), None)
        if refuge and former.military.home == event.place and chart_of(context).has_borders:
            yield HomeSet(former.name, refuge)

    def places_awaited(self, power: Realm) -> Iterable[str]:
        return [each.plan.place for each in projects_of(power).values() if each.plan.place]


class ItemMovement(MapMovement[Realm, HomeView]):
    def known_places(self, power: Realm, view: HomeView) -> list[str]:
        former = (name for had in view.world.former_names.values() for name in had)
        return [
            *chart_of(view).layout.places,
            *view.world.roster,
            *former,
            *super().known_places(power, view),
        ]

    def speed(self, force: str, power: Realm, view: HomeView) -> Decimal:
        """That of its slowest item. On a voyage, what the ships carry does not slow them."""
        items, own = view.rules.items, power.military.forces[force]
        present = list(by_design(own.batches.values()))
        if chart_of(view).has_sea:
            present = [name for name in present if way_of_travel(items[name]) == "sea"] or present
        speeds = (evaluate_rule(items[name].speed, ("items", name, "speed"), power, view) for name in present)
        return min((each.value for each in speeds), default=Decimal(1))

    def passage(self, force: str, power: Realm, view: HomeView) -> Passage:
        if not chart_of(view).has_sea:
            return Passage()
        items, counts = view.rules.items, by_design(power.military.forces[force].batches.values())
        ships = [name for name in counts if way_of_travel(items[name]) == "sea"]
        troops = sum(count for name, count in counts.items() if way_of_travel(items[name]) == "land")
        room = sum(items[name].carries * counts[name] for name in ships)
        if not ships:
            return Passage(no_sea="it has no ship to cross the sea" if troops else "")
        return Passage(
            no_land=f"{listed(ships)} cannot go over land",
            no_sea=f"its ships carry {room:,}, and it has {troops:,} to be carried" if troops > room else "",
        )


MAP = map_mechanic(LandByFormula(), ItemMovement())
