"""How the events of the map change the state."""

from itertools import groupby

from msgspec.structs import replace

from turnwright.campaign.forces.state import forces_of, military_of
from turnwright.campaign.map import events
from turnwright.campaign.map.packing import Chart
from turnwright.campaign.map.state import Frontier, Geography, Territory
from turnwright.common import names
from turnwright.events.game import BooksClosed, PowerJoined, TurnCalled, TurnClosed
from turnwright.maps.editing import Edited, apply_edits
from turnwright.projections.fold import Folds
from turnwright.projections.state import Power, World

FOLDS = Folds()


@FOLDS.on
def map_adopted(world: World, event: events.MapAdopted) -> None:
    chart, territory = Chart(event.layout, next(iter(event.attachments), "")), Territory.of(world)
    Geography.of(world).redraw(chart)
    kept = {
        place: owner
        for name, owner in territory.owners.items()
        if owner in world.roster and (place := chart.known(name)) and not event.layout.places[place].is_sea
    }
    territory.assign_all(kept | event.owners)
    territory.capitals, territory.colours = dict(event.capitals), dict(event.colours)
    territory.changed, territory.changing, territory.starts = {}, {}, event.starts


@FOLDS.on
def map_edited(world: World, event: events.MapEdited | events.PlaceFiguresChanged) -> None:
    geography = Geography.of(world)
    before = geography.chart
    edited = apply_edits(event.base or before.layout, event.edits)
    former_names = {**{name: name for name in edited.successors}, **before.successors}
    successors = {
        old: new for old, name in former_names.items() if (new := edited.successors.get(name, name))
    }
    geography.redraw(Chart(edited.layout, before.artwork, before.is_open, successors))
    _follow(Territory.of(world), edited)


def _follow(territory: Territory, edited: Edited) -> None:
    """A place that is merged into another takes that one's owner, unless it has none."""

    def now(place: str) -> str | None:
        return edited.successors.get(place, place)

    owners: dict[str, str] = {}
    for place, owner in sorted(territory.owners.items(), key=lambda pair: pair[0] in edited.merged):
        if successor := now(place):
            owners.setdefault(successor, owner)
    territory.assign_all(owners)
    territory.capitals = {name: new for name, place in territory.capitals.items() if (new := now(place))}
    territory.starts = tuple(filter(None, map(now, territory.starts)))
    territory.changed, territory.changing = (
        {
            new: former
            for place, former in changes.items()
            if place not in edited.merged and (new := now(place))
        }
        for changes in (territory.changed, territory.changing)
    )


@FOLDS.on
def places_renamed(power: Power, event: events.PlacesRenamed) -> None:
    def now(place: str) -> str:
        return event.successors.get(place, place)

    military, frontier = military_of(power), Frontier.of(power)
    military.home = now(military.home)
    for force in military.forces.values():
        force.location, force.last_trail = now(force.location), tuple(map(now, force.last_trail))
        force.trail = tuple(map(now, force.trail))
        legs = [replace(next(alike), to=to) for to, alike in groupby(force.route, lambda leg: now(leg.to))]
        if legs and legs[0].to == force.location:
            legs, force.between = legs[1:], False
        force.route = tuple(legs)
    frontier.besieged = {now(place): turns for place, turns in frontier.besieged.items()}


@FOLDS.on
def power_joined(world: World, event: PowerJoined) -> None:
    """A state that the map names is the power that joins under that name, however it spells it."""
    territory = Territory.of(world)
    if (holder := names.same(event.name, territory.holdings)) and holder != event.name:
        for place in list(territory.holdings[holder]):
            territory.assign(place, event.name)
        for table in (territory.capitals, territory.colours):
            if holder in table:
                table[event.name] = table.pop(holder)


@FOLDS.on
def place_changed_hands(world: World, event: events.PlaceChangedHands) -> None:
    territory = Territory.of(world)
    territory.assign(event.place, event.owner)
    if territory.has_begun and not (event.cause and event.cause.kind == "sheet"):
        territory.changing.setdefault(event.place, event.former)


@FOLDS.on
def turn_called(world: World, event: TurnCalled) -> None:
    Territory.of(world).has_begun = True


@FOLDS.on
def turn_closed(world: World, event: TurnClosed) -> None:
    territory = Territory.of(world)
    territory.changed, territory.changing = territory.changing, {}


@FOLDS.on
def colours_moved_in(world: World, event: events.ColoursMovedIn) -> None:
    Territory.of(world).colours |= event.colours


@FOLDS.on
def colour_chosen(world: World, event: events.ColourChosen) -> None:
    Territory.of(world).colours |= {**event.kept, event.name: event.colour}


@FOLDS.on
def claimed(power: Power, event: events.Claimed) -> None:
    Frontier.of(power).claims[event.place] = replace(event, cause=None, working=())


@FOLDS.on
def claim_failed(power: Power, event: events.ClaimFailed) -> None:
    del Frontier.of(power).claims[event.place]


@FOLDS.on
def ceding(power: Power, event: events.Ceding) -> None:
    Frontier.of(power).ceding[event.place] = event.to


@FOLDS.on
def besieged(power: Power, event: events.Besieged) -> None:
    Frontier.of(power).besieged[event.place] = event.turns


@FOLDS.on
def siege_ended(power: Power, event: events.SiegeEnded) -> None:
    del Frontier.of(power).besieged[event.place]


@FOLDS.on
def force_retreated(power: Power, event: events.ForceRetreated) -> None:
    force = forces_of(power)[event.force]
    force.trail = (force.location, event.location)
    force.put_at(event.location)


@FOLDS.on
def sight_shared(power: Power, event: events.SightShared) -> None:
    allies = Frontier.of(power).shares_sight
    if event.shared:
        allies.append(event.ally)
    else:
        allies.remove(event.ally)


@FOLDS.on
def books_closed(power: Power, event: BooksClosed) -> None:
    frontier = Frontier.of(power)
    frontier.claims, frontier.ceding = {}, {}
