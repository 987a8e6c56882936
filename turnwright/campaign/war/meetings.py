"""Where hostile forces stand together, what they see of each other, and who would fight beside whom."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from turnwright.campaign.diplomacy.state import enemies_of, relation_between
from turnwright.campaign.forces.state import forces_of, military_of
from turnwright.campaign.war.events import Presence, Sighted
from turnwright.common import limits, names
from turnwright.common.wording import listed
from turnwright.events.orders import Flagged
from turnwright.processors.context import AnyContext, Events
from turnwright.projections.state import Power, World
from turnwright.projections.view import AnyView


def presences(power: Power) -> Iterator[Presence]:
    """Others can count a force's batches by type, and can tell nothing of their designs."""
    for force in forces_of(power).values():
        if types := Counter(
            military_of(power).designs[batch.design].kind for batch in force.batches.values()
        ):
            place = None if force.between else force.location
            yield Presence(power.name, force.name, place, dict(sorted(types.items())))


def meet(power: Power, context: AnyContext) -> Events:
    """Record the enemies that a power's forces sight, and flag each possible battle to the GM once."""
    if not (enemies := enemies_of(context.world, power.name)):
        return
    hostile = [each for enemy in enemies for each in presences(context[enemy])]
    own = list(presences(power))
    for place in {names.key(each.place): each.place for each in own if each.place}.values():
        seen = standing_at(place, hostile)
        yield from (Sighted(power.name, each, context.turn) for each in seen)
        if context.rules.battles_decided_by != "gm":
            continue
        foes = list(dict.fromkeys(each.power for each in free(seen, context)))
        if foes and free(standing_at(place, own), context) and power.name == min(power.name, *foes):
            yield Flagged(f"{power.name} meets {listed(foes)} at {place}, where a battle can be opened.")


def battlefields(view: AnyView) -> dict[str, list[Presence]]:
    """Each place at which a battle could be opened, with the forces that would fight."""
    at_war = (power for power in view.state.in_play() if enemies_of(view.world, power.name))
    by_place: dict[str, list[Presence]] = {}
    for each in free((each for power in at_war for each in presences(power)), view):
        if each.place:
            by_place.setdefault(names.key(each.place), []).append(each)
    hostile = (with_an_enemy(forces, view.world) for forces in by_place.values())
    return {forces[0].place or "": forces for forces in hostile if forces}


def standing_at(place: str, forces: Iterable[Presence]) -> list[Presence]:
    return [each for each in forces if each.place and names.key(each.place) == names.key(place)]


def free(forces: Iterable[Presence], view: AnyView) -> list[Presence]:
    """Those that no battle holds."""
    return [each for each in forces if each.force not in military_of(view[each.power]).held]


def with_an_enemy(forces: Sequence[Presence], world: World) -> list[Presence]:
    powers = {each.power for each in forces}
    return [each for each in forces if powers.intersection(enemies_of(world, each.power))]


def sides_of(powers: Iterable[str], world: World) -> dict[str, str]:
    """Each power's side. Allies stand together, then powers at peace, but never two that are at war."""
    camps = {power: [power] for power in sorted(powers, key=names.key)}
    for one, other in sorted(
        combinations(camps, 2), key=lambda pair: relation_between(world, *pair) != "alliance"
    ):
        if all(relation_between(world, *pair) != "war" for pair in product(camps[one], camps[other])):
            joined = sorted({*camps[one], *camps[other]}, key=names.key)
            camps |= dict.fromkeys(joined, joined)
    return {power: _side_name(camp) for power, camp in camps.items()}


def _side_name(camp: list[str]) -> str:
    return listed(camp) if len(listed(camp)) <= limits.NAME_LENGTH else camp[0]
