"""The GM's orders that turn one state of a nation into another, apart from its plain figures."""

from collections.abc import Iterator

from turnwright.processors.forces.settlement import settle_forces
from turnwright.systems.after_ether.state import Expansion, Force, Nation


def settle(now: Nation, wanted: Nation) -> Iterator[str]:
    name = now.name
    yield from (f"revoke {name} {trait}" for trait in now.traits if trait not in wanted.traits)
    yield from (f"grant {name} {trait}" for trait in wanted.traits if trait not in now.traits)
    for caster in now.casters | wanted.casters:
        if now.casters.get(caster) != wanted.casters.get(caster):
            yield f"caster {name} {caster} level {wanted.casters.get(caster, 0)}"
    for design, each in wanted.designs.items():
        if design not in now.designs or now.designs[design].blueprint != each.blueprint:
            yield f"design {name} {design} = {each.blueprint}"
    for area in now.expansion | wanted.expansion:
        if (terms := _expansion(wanted, area)) != _expansion(now, area):
            yield f"expansion {name} {area} {terms}"
    yield from settle_forces(now, wanted)
    for force in wanted.forces.values():
        before = now.forces.get(force.name) or Force(force.name, force.location)
        if (force.tempo, force.rate) != (before.tempo, before.rate):
            yield f"order {name} to tempo {force.name} {force.tempo} {force.rate}"


def _expansion(nation: Nation, area: str) -> str:
    bought = nation.expansion.get(area, Expansion())
    return f"{bought.points} points for {bought.paid} credits" + " flat" * bought.flat
