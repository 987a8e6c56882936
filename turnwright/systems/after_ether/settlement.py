"""The GM's orders that turn one state of a nation into another, apart from its plain figures."""

from collections.abc import Iterator
from itertools import groupby

from turnwright.projections.state import Project
from turnwright.systems.after_ether.events import batches_of
from turnwright.systems.after_ether.state import Expansion, Force, Nation, by_design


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
    for force in now.forces | wanted.forces:
        yield from _force(name, force, now.forces.get(force), wanted.forces.get(force))
    for design in dict.fromkeys(p.plan.design for nation in (now, wanted) for p in nation.projects.values()):
        yield from _projects(name, design, _of(now, design), _of(wanted, design))


def _expansion(nation: Nation, area: str) -> str:
    bought = nation.expansion.get(area, Expansion())
    return f"{bought.points} points for {bought.paid} credits" + " flat" * bought.flat


def _force(power: str, name: str, now: Force | None, wanted: Force | None) -> Iterator[str]:
    if wanted and (now is None or now.location != wanted.location):
        yield f"place {power} {name} at {wanted.location}"
    had, has = (by_design(force.batches.values()) if force else {} for force in (now, wanted))
    for design in had | has:
        if (more := has.get(design, 0) - had.get(design, 0)) > 0:
            yield f"give {power} {batches_of(more, design)} into {name}"
        elif more:
            yield f"lose {power} {batches_of(-more, design)} from {name}"
    if wanted is None:
        yield f"order {power} to disband {name}"
    elif (wanted.tempo, wanted.rate) != ((now.tempo, now.rate) if now else ("idle", 0)):
        yield f"order {power} to tempo {name} {wanted.tempo} {wanted.rate}"
    if wanted and wanted.stance != (now.stance if now else "attack"):
        yield f"order {power} to stance {name} {wanted.stance}"


def _projects(power: str, design: str, now: list[Project], wanted: list[Project]) -> Iterator[str]:
    """Refits and repairs belong to particular batches, so a design with any is left to the GM."""
    had, has = ([(project.paid, project.into) for project in projects] for projects in (now, wanted))
    if had != has and all(project.plan.kind == "build" for project in (*now, *wanted)):
        if had:
            yield f"order {power} to cancel all {design}"
        for (paid, into), alike in groupby(has):
            details = f" paid {paid}" * bool(paid) + f" into {into}" * bool(into)
            yield f"project {power} {batches_of(len(list(alike)), design)}{details}"


def _of(nation: Nation, design: str) -> list[Project]:
    return [project for project in nation.projects.values() if project.plan.design == design]
