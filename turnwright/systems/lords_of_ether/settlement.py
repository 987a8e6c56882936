"""The GM's orders that turn one state of a power into another, apart from its plain figures."""

from collections.abc import Iterator

from turnwright.common.numbers import figure
from turnwright.processors.forces.settlement import settle_forces
from turnwright.systems.lords_of_ether.state import Realm


def settle(now: Realm, wanted: Realm) -> Iterator[str]:
    name = now.name
    yield from (f"revoke {name} {each}" for each in reversed(now.features) if each not in wanted.features)
    yield from (f"grant {name} {each}" for each in wanted.features if each not in now.features)
    yield from (f"unfuse {name} {pair}" for pair in now.fusions if pair not in wanted.fusions)
    yield from (
        f"fuse {name} {each}" for pair, each in wanted.fusions.items() if now.fusions.get(pair) != each
    )
    for host, units in wanted.group("associates").items():
        if f"associates.{host}" not in now.figures:
            yield f'associates {name} {figure(units)} in "{host}"'
    yield from _areas(now, wanted)
    for design, each in wanted.designs.items():
        if now.designs.get(design) != each:
            yield f"design {name} {design} = {each}"
    yield from settle_forces(now, wanted)
    for force in wanted.forces.values():
        if force.garrison != (force.name in now.forces and now.forces[force.name].garrison):
            yield f"order {name} to {'garrison' if force.garrison else 'relieve'} {force.name}"
    if now.martial_law != wanted.martial_law:
        yield f"order {name} to {'declare' if wanted.martial_law else 'lift'} martial law"
    if now.declined != wanted.declined:
        yield f"order {name} to {'decline' if wanted.declined else 'resume'} civil order"


def _areas(now: Realm, wanted: Realm) -> Iterator[str]:
    """The totals have been adjusted already, on whichever areas that fell, so every share is stated."""
    name = now.name
    if now.areas == wanted.areas or len(now.areas | wanted.areas) == 1:
        return
    for area in wanted.areas.values():
        host = f'{" hidden" * area.shadow} in "{area.host}"' if area.host else ""
        yield f"area {name} {area.name} is {area.risk}{host}"
    for place in (place for place in now.areas if place not in wanted.areas):
        yield from (f"area {name} {place} holds 0 {what}" for what in now.holdings)
        yield f"area {name} {place} is lost"
    for area in wanted.areas.values():
        yield from (
            f"area {name} {area.name} holds {figure(area.holds.get(what, 0))} {what}" for what in now.holdings
        )
    if now.home != wanted.home:
        yield f"home {name} at {wanted.home}"
