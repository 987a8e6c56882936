"""Whose land a force may not enter, in a game whose borders are closed."""

from turnwright.campaign.diplomacy.state import relation_between
from turnwright.campaign.map.rules import map_rules_of
from turnwright.campaign.map.state import holdings_of, owners_of
from turnwright.projections.parts import parts_of
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


def closed_to(power: Power, location: str, view: AnyView) -> frozenset[str]:
    """The places of powers at peace that grant no passage. A force may cross the land it is in, to leave."""
    if not map_rules_of(view).land.closed_borders:
        return frozenset()
    world, hosts = view.world, {power.name, owners_of(view.world).get(location)}
    hosts.update(host for part in parts_of(power) for host in part.passage_from(power))
    return frozenset(
        place
        for other, in_play in world.roster.items()
        if in_play and other not in hosts and relation_between(world, power.name, other) == "peace"
        for place in holdings_of(world, other)
    )
