"""Areas on the map. Each stands in a place, which its power holds unless it is a guest there."""

from collections.abc import Iterable, Mapping

from turnwright.campaign.forces.events import HomeSet
from turnwright.campaign.map.events import PlacesRenamed
from turnwright.campaign.map.mechanic import map_mechanic
from turnwright.campaign.map.policy import LandPolicy
from turnwright.common.problems import Refusal
from turnwright.processors.context import Events
from turnwright.systems.lords_of_ether.processors.movement import MonthlyMovement
from turnwright.systems.lords_of_ether.state import LordsContext, Realm


class Areas(LandPolicy[Realm, LordsContext]):
    def seats(self, power: Realm, context: LordsContext) -> Iterable[str]:
        return [name for name, area in power.areas.items() if not area.host and not area.shadow]

    def move_home(self, place: str, power: Realm, context: LordsContext) -> Events:
        if place in power.areas:
            yield HomeSet(power.name, place)
        else:
            yield PlacesRenamed(power.name, {power.military.home: place})

    def places_awaited(self, power: Realm) -> Iterable[str]:
        bound = (area.bound_for for area in power.areas.values() if area.bound_for)
        return [*bound, *(place for places in power.guests.values() for place in places)]

    def check_renaming(self, successors: Mapping[str, str], power: Realm) -> None:
        taken: dict[str, str] = {}
        for name in power.areas:
            if (first := taken.setdefault(successors.get(name, name), name)) != name:
                raise Refusal(f"{power.name} has areas at both {first} and {name}: make them one first")


MAP = map_mechanic(Areas(), MonthlyMovement())
