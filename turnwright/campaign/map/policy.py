"""What each game decides for itself about land."""

from collections.abc import Generator, Iterable, Mapping
from decimal import Decimal
from typing import Generic, NamedTuple

from turnwright.campaign.forces.events import HomeSet
from turnwright.campaign.forces.state import military_of
from turnwright.campaign.map.events import PlaceChangedHands
from turnwright.campaign.map.rules import FixedLand, map_rules_of
from turnwright.campaign.map.state import holdings_of
from turnwright.campaign.phases import C_contra, P_contra
from turnwright.common.numbers import figure
from turnwright.common.wording import counted
from turnwright.events.base import Event, Step
from turnwright.events.orders import Flagged
from turnwright.processors.accounts import change
from turnwright.processors.context import AnyContext, Events
from turnwright.projections.state import Power


class Charge(NamedTuple):
    amount: Decimal
    working: tuple[Step, ...] = ()


class LandPolicy(Generic[P_contra, C_contra]):
    """These answers suit a rulebook with a `FixedLand`. A game overrides those that differ."""

    def takes_claims(self, context: C_contra) -> bool:
        return bool(_fixed(context).claim)

    def claims_allowed(self, power: P_contra, context: C_contra) -> int:
        return _fixed(context).claims

    def claim_price(self, place: str, distance: int, power: P_contra, context: C_contra) -> dict[str, Charge]:
        """By stock. `distance` is in borders, from the nearest place that the power holds or has claimed."""
        working = (Step("land", f"a claim {counted(distance, 'border')} away"),)
        return {stock: Charge(each * distance, working) for stock, each in _fixed(context).claim.items()}

    def claim_strength(
        self, place: str, power: P_contra, context: C_contra
    ) -> Generator[Event, None, Decimal | None]:
        """Of rival claims the strongest wins. With None for all, they are tied."""
        yield from ()
        return None

    def collect(self, power: P_contra, context: C_contra) -> Events:
        """What a power's places yield in a turn."""
        held = len(holdings_of(context.world, power.name))
        for stock, each in _fixed(context).yields.items():
            step = Step("land", f"{counted(held, 'place')} × {figure(each)}")
            yield from change(power, f"stock.{stock}", each * held, "Places", step)

    def fortification(self, place: str, owner: P_contra, context: C_contra) -> int:
        """The turns that what is built in a place adds to a siege of it."""
        return 0

    def seats(self, power: P_contra, context: C_contra) -> Iterable[str]:
        """The places that a power holds by being there, if no one else does."""
        return ()

    def move_home(self, place: str, power: P_contra, context: C_contra) -> Events:
        """A power whose home is not on the map makes it here."""
        yield HomeSet(power.name, place)

    def follow_owner(self, event: PlaceChangedHands, context: C_contra) -> Events:
        """What else happens when a place changes hands."""
        if event.conquered and event.former:
            former = context[event.former]
            if event.place in (military_of(former).home, *military_of(former).bases(former)):
                yield Flagged(f"{event.tell()} Rule on what becomes of all that {event.former} has there.")

    def places_awaited(self, power: P_contra) -> Iterable[str]:
        """Where a power has something under way, apart from its forces' journeys."""
        return ()

    def check_renaming(self, successors: Mapping[str, str], power: P_contra) -> None:
        """Refuse if what a power has in these places could not follow them."""

    def follow_renaming(self, successors: Mapping[str, str], power: P_contra) -> Events:
        """Whatever does not follow by a fold of `PlacesRenamed`."""
        yield from ()


def _fixed(context: AnyContext) -> FixedLand:
    land = map_rules_of(context).land
    return land if isinstance(land, FixedLand) else FixedLand()


AnyPolicy = LandPolicy[Power, AnyContext]
