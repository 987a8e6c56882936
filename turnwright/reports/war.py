"""Relations, offers and sightings, as fields of `show` and as sections of reports."""

from collections.abc import Iterator
from typing import Any

from turnwright.common import names
from turnwright.events.war import Sighted
from turnwright.projections.war import Belligerent, Theatre
from turnwright.reports.model import Block, Bullets, Facts, Item, Section, Table


def power_details(power: Belligerent, theatre: Theatre) -> dict[str, Any]:
    return {
        "relations": dict(theatre.relations.get(power.name, {})),
        "offers_made": dict(power.wishes),
        "offers_received": dict(power.offers),
        "sightings": {
            other: {
                force: {"turn": each.turn, "place": each.seen.place, "batches": each.seen.batches}
                for force, each in forces.items()
            }
            for other, forces in power.sightings.items()
        },
    }


def power_sections(power: Belligerent, theatre: Theatre) -> Iterator[Block]:
    facts = [
        *theatre.relations.get(power.name, {}).items(),
        *((other, f"you have offered {relation}") for other, relation in power.wishes.items()),
        *((other, f"offers you {relation}") for other, relation in power.offers.items()),
    ]
    yield Section("Relations", [Facts(sorted(facts, key=lambda fact: names.key(fact[0])))])
    rows = [_sighting(each) for forces in power.sightings.values() for each in forces.values()]
    yield Section("Last sighted", [Table(["Force", "Where", "When", "Batches"], rows)])


def world_details(theatre: Theatre) -> dict[str, Any]:
    return {"relations": {power: dict(others) for power, others in theatre.relations.items() if others}}


def world_sections(theatre: Theatre) -> Iterator[Block]:
    items = [
        Item(f"{power} and {other} are {'at war' if relation == 'war' else 'allies'}.")
        for power in sorted(theatre.relations, key=names.key)
        for other, relation in theatre.relations[power].items()
        if names.key(power) < names.key(other)
    ]
    yield Section("Wars and alliances", [Bullets(items)])


def _sighting(sighted: Sighted) -> list[str]:
    seen = sighted.seen
    return [f"{seen.force} ({seen.power})", seen.place or "", sighted.turn, seen.strength]
