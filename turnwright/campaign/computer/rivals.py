"""What a power knows of the others, and what it supposes where it knows nothing."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from turnwright.campaign.custom_orders.figures import rules_of
from turnwright.campaign.diplomacy.events import Relation
from turnwright.campaign.diplomacy.state import relation_between
from turnwright.campaign.ending.state import Ending
from turnwright.campaign.forces.state import AnyForce, forces_of, military_of
from turnwright.campaign.intelligence.findings import figures_by_name
from turnwright.campaign.intelligence.state import Intelligence
from turnwright.campaign.map.state import holdings_of
from turnwright.campaign.war.events import Presence
from turnwright.campaign.war.meetings import presences
from turnwright.campaign.war.state import Sightings
from turnwright.common.frozen import Frozen
from turnwright.processors.context import AnyContext
from turnwright.projections.state import Power

_TURNS_REMEMBERED = 4  # after which a force that was sighted is taken to be gone


class Rival(Frozen):
    name: str
    relation: Relation
    figures: Mapping[str, Decimal]  # those that are public or have been found out, by path
    forces: Sequence[Presence]  # where each was last seen
    strength: float


def rivals_of(power: str, context: AnyContext) -> list[Rival]:
    """Enemies first, and then by rank. This alone looks beyond the power's own view, at what is public."""
    ranks = Ending.of(context.world).ranks
    rivals = [
        _rival(other, context[power], context) for other in context.state.in_play() if other.name != power
    ]
    return sorted(rivals, key=lambda rival: (rival.relation != "war", ranks.get(rival.name, 0)))


def _rival(other: Power, own: Power, context: AnyContext) -> Rival:
    rules, calendar = rules_of(context), context.calendar
    paths = figures_by_name(own, context)
    found_out = Intelligence.of(own).known.get(other.name, {})
    figures = {paths[name]: each.value for name, each in found_out.items() if name in paths}
    if rules.books.open:
        figures |= other.published().figures
        forces = list(presences(other.published()))
    else:
        figures |= {
            path: other[path] for path in rules.figure_paths.values() if rules.seen_by(path) == "public"
        }
        oldest = calendar.ordinal(context.turn) - _TURNS_REMEMBERED
        sightings = Sightings.of(own).last.get(other.name, {}).values()
        forces = [each.seen for each in sightings if calendar.ordinal(each.turn) >= oldest]
    strength: float = sum(strength_of(each.batches, context) for each in forces)
    if not (forces or rules.books.open):
        strength = _unseen_strength(other.name, own, context)
    return Rival(other.name, relation_between(context.world, own.name, other.name), figures, forces, strength)


def _unseen_strength(rival: str, own: Power, view: AnyContext) -> float:
    """One batch like the power's own, and another for every two places."""
    batches = len(military_of(own).batches())
    usual = total_strength(own, view) / batches if batches else 1
    return usual * (1 + len(holdings_of(view.world, rival)) / 2)


def strength_of(batches: Mapping[str, int], view: AnyContext) -> int:
    """Of so many batches of each kind."""
    return sum(count * view.engine.hooks.unit_power(kind, view.rules) for kind, count in batches.items())


def force_strength(force: AnyForce, power: Power, view: AnyContext) -> float:
    designs, unit_power, rules = military_of(power).designs, view.engine.hooks.unit_power, view.rules
    return sum(
        unit_power(designs[batch.design].kind, rules) * (1 - batch.lost / designs[batch.design].units)
        for batch in force.batches.values()
    )


def total_strength(power: Power, view: AnyContext) -> float:
    return sum(force_strength(force, power, view) for force in forces_of(power).values())
