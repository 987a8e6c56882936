"""Who holds what, as fields of `show` and as sections of reports."""

from collections.abc import Iterator

from turnwright.campaign.display import AnyDisplay, Position, ShowFields
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.state import Frontier, Territory, holdings_of, owners_of
from turnwright.common.numbers import figure
from turnwright.common.wording import counted
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Facts, Section, Table

MOST_LISTED = 60  # places in a report, which leaves the rest to the map
CHANGED_HANDS = "Places that changed hands"


def named_places(places: list[str]) -> str:
    more = len(places) - MOST_LISTED
    return ", ".join(places[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _power_fields(power: Power, view: AnyView) -> ShowFields:
    if not chart_of(view).layout.places:
        return {}
    frontier = Frontier.of(power)
    at_stake = {"besieged": dict(frontier.besieged), "shares_sight": list(frontier.shares_sight)}
    return {"places": list(holdings_of(view.world, power.name))} | {k: v for k, v in at_stake.items() if v}


def _power_sections(power: Power, view: AnyView) -> Iterator[Section]:
    frontier = Frontier.of(power)
    facts = {
        "Places": named_places(list(holdings_of(view.world, power.name))),
        "Besieged": ", ".join(f"{place} ({counted(n, 'turn')})" for place, n in frontier.besieged.items()),
        "Sight shared with": ", ".join(frontier.shares_sight),
    }
    yield Section("Land", [Facts([(name, text) for name, text in facts.items() if text])])


def owner_of_each(view: AnyView) -> dict[str, str | None]:
    owners = owners_of(view.world)
    return {place: owners.get(place) for place in chart_of(view).layout.places}


def _world_fields(view: AnyView) -> ShowFields:
    return {"places": owner_of_each(view)} if chart_of(view).layout.places else {}


def _world_sections(view: AnyView) -> Iterator[Section]:
    places, territory = chart_of(view).layout.places, Territory.of(view.world)
    land = [name for name, place in places.items() if not place.is_sea]
    if len(land) > MOST_LISTED:
        sizes = sorted((-len(held), name) for name, held in territory.holdings.items() if held)
        rows = [[name, figure(-size)] for size, name in sizes]
        rows.append(["no one", figure(len(land) - len(territory.owners))])
        yield Section("Places", [Table(["Held by", "Places"], rows, numeric=(1,))])
    elif territory.owners or not chart_of(view).is_open:
        rows = [[place, territory.owners.get(place, "no one")] for place in land]
        yield Section("Places", [Table(["Place", "Held by"], rows)])


def _bulletin_sections(before: AnyView, after: AnyView) -> Iterator[Section]:
    earlier = owners_of(before.world)
    changes: dict[tuple[str, str], list[str]] = {}
    for place, owner in owner_of_each(after).items():
        if owner != earlier.get(place):
            changes.setdefault((owner or "no one", earlier.get(place, "no one")), []).append(place)
    rows = [[named_places(places), *owners] for owners, places in sorted(changes.items())]
    yield Section(CHANGED_HANDS, [Table(["Places", "Now held by", "Was held by"], rows)])


DISPLAY = AnyDisplay(
    position=Position.LAND,
    power_fields=_power_fields,
    power_sections=_power_sections,
    world_fields=_world_fields,
    world_sections=_world_sections,
    bulletin_sections=_bulletin_sections,
)
