"""Relations and offers, as fields of `show` and as sections of reports."""

from collections.abc import Iterator

from turnwright.campaign.diplomacy.state import Relations, Talks, relations_of
from turnwright.campaign.display import AnyDisplay, Position, ShowFields
from turnwright.common import names
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Bullets, Facts, Item, Section


def _power_fields(power: Power, view: AnyView) -> ShowFields:
    talks = Talks.of(power)
    return {
        "relations": dict(relations_of(view.world, power.name)),
        "offers_made": dict(talks.wishes),
        "offers_received": dict(talks.offers),
    }


def _power_sections(power: Power, view: AnyView) -> Iterator[Section]:
    talks = Talks.of(power)
    facts = [
        *relations_of(view.world, power.name).items(),
        *((other, f"you have offered {relation}") for other, relation in talks.wishes.items()),
        *((other, f"offers you {relation}") for other, relation in talks.offers.items()),
    ]
    yield Section("Relations", [Facts(sorted(facts, key=lambda fact: names.key(fact[0])))])


def _world_fields(view: AnyView) -> ShowFields:
    by_power = Relations.of(view.world).by_power
    return {"relations": {power: dict(others) for power, others in by_power.items() if others}}


def _world_sections(view: AnyView) -> Iterator[Section]:
    by_power = Relations.of(view.world).by_power
    items = [
        Item(f"{power} and {other} are {'at war' if relation == 'war' else 'allies'}.")
        for power in sorted(by_power, key=names.key)
        for other, relation in by_power[power].items()
        if names.key(power) < names.key(other)
    ]
    yield Section("Wars and alliances", [Bullets(items)])


DISPLAY = AnyDisplay(
    position=Position.RELATIONS,
    power_fields=_power_fields,
    power_sections=_power_sections,
    world_fields=_world_fields,
    world_sections=_world_sections,
)
