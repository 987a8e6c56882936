"""The GM adopts a map, edits it and paints its owners. What powers have on it follows."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from turnwright.campaign.forces.state import forces_of, military_of
from turnwright.campaign.map.chart import Chart, chart_of
from turnwright.campaign.map.colours import neighbouring_holders
from turnwright.campaign.map.events import (
    MapAdopted,
    MapEdited,
    OwnersPainted,
    PlaceChangedHands,
    PlacesRenamed,
)
from turnwright.campaign.map.ownership import Ownership, check_is_land
from turnwright.campaign.map.state import Geography, Territory, holdings_of, owners_of
from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal, require
from turnwright.events.base import Cause, because
from turnwright.maps import colours
from turnwright.maps.editing import apply_edits
from turnwright.maps.layout import Layout
from turnwright.processors.context import AnyContext, Events
from turnwright.projections.state import Power


class MapInputs(Frozen):
    ownership: Ownership

    def adopt(self, given: MapAdopted, context: AnyContext) -> Events:
        _check_layout(given.layout)
        given, chart = _as_the_game_spells_it(given, context), Chart(given.layout)
        powers, before = list(context.state.powers.values()), dict(owners_of(context.world))
        respelt = [{old: chart.known(old) or old for old in self._places(each, context)} for each in powers]
        yield given
        yield from because(Cause("ruling", "adopt a map"), self._follow_map(before, respelt, context))

    def _follow_map(
        self, before: Mapping[str, str], respelt: list[dict[str, str]], context: AnyContext
    ) -> Events:
        chart, owners = chart_of(context), owners_of(context.world)
        for power, successors in zip(list(context.state.powers.values()), respelt, strict=True):
            yield from self._rename(successors, power)
        for old, former in before.items():
            place = chart.known(old) or old
            if former in context.world.roster and owners.get(place) != former:
                lost = PlaceChangedHands(place, owners.get(place), former)
                yield from self.ownership.policy.follow_owner(lost, context)
        for power in context.state.in_play():
            yield from self.ownership.settle_at_capital(power, context)
        yield from _recompute_all(context)

    def edit(self, given: MapEdited, context: AnyContext) -> Events:
        layout = chart_of(context).layout
        edited, owners = apply_edits(layout, given.edits), owners_of(context.world)
        for place, owner in owners.items():
            successor = edited.successors.get(place, place)
            if successor and edited.layout.places[successor].is_sea:
                raise Refusal(f"{owner} holds {place}, so it cannot be sea; vacate it first")
        successors = {old: new for old, new in edited.successors.items() if new}
        renamings = []
        for power in context.state.powers.values():
            places = self._places(power, context)
            for place in self._occupied(power):
                if place in edited.successors and place not in successors:
                    raise Refusal(f"{power.name} has something at {place}: move that, or merge the place")
            own = {place: successors[place] for place in places if place in successors}
            self.ownership.policy.check_renaming(own, power)
            renamings.append((power, own))
        before = {
            place: (owners[place], successors.get(place)) for place in edited.successors if place in owners
        }
        yield replace(given, base=None if Geography.of(context.world).packed else layout)
        cause = Cause("ruling", "edit the map", reason=given.reason)
        yield from because(cause, self._follow_edits(before, renamings, context))

    def _follow_edits(
        self,
        before: Mapping[str, tuple[str, str | None]],
        renamings: Iterable[tuple[Power, Mapping[str, str]]],
        context: AnyContext,
    ) -> Events:
        """`before` has the owner and the successor of each held place that was renamed, merged or removed."""
        for power, successors in renamings:
            yield from self._rename(successors, power)
        for place, (former, successor) in before.items():
            owner = owners_of(context.world).get(successor) if successor else None
            if owner != former:
                lost = PlaceChangedHands(successor or place, owner, former)
                yield from self.ownership.policy.follow_owner(lost, context)
        yield from _recompute_all(context)

    def paint(self, given: OwnersPainted, context: AnyContext) -> Events:
        chart, known = chart_of(context), [*context.world.roster, *Territory.of(context.world).holdings]
        owners = {
            chart.find(place): owner and names.choose(owner, dict.fromkeys(known), "power")
            for place, owner in given.owners.items()
        }
        for place in filter(owners.get, owners):
            check_is_land(place, context)
        yield given
        yield from because(
            Cause("ruling", "paint the map", reason=given.reason), self._paint(owners, context)
        )

    def _paint(self, owners: Mapping[str, str | None], context: AnyContext) -> Events:
        for place, owner in owners.items():
            if (former := owners_of(context.world).get(place)) != (owner or None):
                yield from self.ownership.hand_over(PlaceChangedHands(place, owner or None, former), context)
        for power in context.state.in_play():
            yield from self.ownership.come_onto_map(power, context)
        yield from _recompute_all(context)

    def _occupied(self, power: Power) -> list[str]:
        military = military_of(power)
        ends = (each for force in military.forces.values() for each in force.route[:1] if force.between)
        return [
            military.home,
            *military.bases(power),
            *(force.location for force in military.forces.values()),
            *(leg.to for leg in ends),
            *self.ownership.policy.places_awaited(power),
        ]

    def _places(self, power: Power, context: AnyContext) -> list[str]:
        """Every place that a power's own state may name."""
        passed = (
            place
            for force in forces_of(power).values()
            for place in (*force.last_trail, *force.trail, *(leg.to for leg in force.route))
        )
        return [*self._occupied(power), *passed, *holdings_of(context.world, power.name)]

    def _rename(self, successors: Mapping[str, str], power: Power) -> Events:
        if changed := {old: new for old, new in successors.items() if old != new}:
            yield PlacesRenamed(power.name, changed)
            yield from self.ownership.policy.follow_renaming(changed, power)


def _recompute_all(context: AnyContext) -> Events:
    for power in context.state.in_play():
        yield from context.engine.hooks.recompute_derived(power, context)
    yield from context.engine.hooks.publish(context)


def _check_layout(layout: Layout) -> None:
    require(bool(layout.places), "a map needs a place")
    require(
        len(layout.places) <= limits.PLACES, f"a map has a limit of {limits.PLACES:,} places", "over_limit"
    )
    for border in layout.borders:
        for end in (border.one, border.other):
            require(end in layout.places, f"a border leads to {names.quoted(end)}, which is not on the map")


def _as_the_game_spells_it(given: MapAdopted, context: AnyContext) -> MapAdopted:
    """With each owner under its name in the roster, and in a colour that can be told from the others."""
    chart, roster = Chart(given.layout), {names.key(name): name for name in context.world.roster}

    def holder(name: str) -> str:
        return roster.get(names.key(name)) or names.checked(name, "power")

    owners = {chart.find(place): holder(name) for place, name in given.owners.items()}
    owners = {place: name for place, name in owners.items() if not given.layout.places[place].is_sea}
    asked = given.colours if given.wishes is None else given.wishes  # a replay is given the recorded event
    wishes = {holder(name): colours.read(colour) for name, colour in asked.items()}
    beside = neighbouring_holders(owners, given.layout)
    chosen = {
        name: colour
        for name, colour in Territory.of(context.world).colours.items()
        if name in context.world.roster and name not in wishes
    }
    for name in dict.fromkeys([*context.world.roster, *owners.values()]):
        if name not in chosen:
            near = [chosen[other] for other in sorted(beside.get(name, ())) if other in chosen]
            chosen[name] = colours.choose(chosen.values(), near, wishes.get(name))
    capitals = {holder(name): chart.find(place) for name, place in given.capitals.items()}
    return replace(given, owners=owners, colours=chosen, capitals=capitals, wishes=wishes)
