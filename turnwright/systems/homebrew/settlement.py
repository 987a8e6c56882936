"""The GM's orders that turn one state of a nation into another, apart from its plain figures."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from turnwright.processors.forces.settlement import settle_forces
from turnwright.systems.homebrew.state import Realm


def settle(now: Realm, wanted: Realm) -> Iterator[str]:
    name = now.name
    yield from (f"revoke {name} {trait}" for trait in now.traits if trait not in wanted.traits)
    yield from (f"grant {name} {trait}" for trait in wanted.traits if trait not in now.traits)
    yield from settle_forces(replace(now, projects={}), replace(wanted, projects={}))
    for item in dict.fromkeys(p.plan.design for realm in (now, wanted) for p in realm.projects.values()):
        had, has = (
            [(p.plan.turns - p.steps, p.into) for p in realm.projects.values() if p.plan.design == item]
            for realm in (now, wanted)
        )
        if had != has:
            yield from [f"order {name} to cancel all {item}"] * bool(had)
            for (left, into), alike in groupby(has):
                terms = f"with {left} turns left" + f" into {into}" * bool(into)
                yield f"project {name} {len(list(alike))} {item} {terms}"
    for path, value in wanted.figures.items():  # a trait or an item has just given again what it gives
        if path.startswith(("stock.", "ratings.")) and (now.traits, now.forces) != (
            wanted.traits,
            wanted.forces,
        ):
            yield f"adjust {name} {path} to {value:f}"
