"""Where hostile forces stand together, what they see of each other, and who would fight beside whom."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product

from turnwright.common import limits, names
from turnwright.common.wording import listed
from turnwright.events.orders import Flagged
from turnwright.events.war import Presence, Sighted
from turnwright.processors.table import Events
from turnwright.processors.warfare import Presences
from turnwright.projections.war import Belligerent, Theatre, WarBoard


def meet(presences: Presences, power: Belligerent, board: WarBoard) -> Events:
    """A power sights the enemies beside its forces. Of those that could fight, the first calls the GM."""
    if not (enemies := board.world.enemies(power.name)):
        return
    hostile = [each for enemy in enemies for each in presences(board[enemy])]
    own = list(presences(power))
    for place in {names.key(each.place): each.place for each in own if each.place}.values():
        seen = standing_at(place, hostile)
        yield from (Sighted(power.name, each, board.turn) for each in seen)
        foes = list(dict.fromkeys(each.power for each in free(seen, board)))
        if foes and free(standing_at(place, own), board) and power.name == min(power.name, *foes):
            yield Flagged(f"{power.name} meets {listed(foes)} at {place}, where a battle can be opened.")


def standing_at(place: str, forces: Iterable[Presence]) -> list[Presence]:
    return [each for each in forces if each.place and names.key(each.place) == names.key(place)]


def free(forces: Iterable[Presence], board: WarBoard) -> list[Presence]:
    """Those that no battle holds."""
    return [each for each in forces if each.force not in board[each.power].held]


def with_an_enemy(forces: Sequence[Presence], theatre: Theatre) -> list[Presence]:
    powers = {each.power for each in forces}
    return [each for each in forces if powers.intersection(theatre.enemies(each.power))]


def sides_of(powers: Iterable[str], theatre: Theatre) -> dict[str, str]:
    """Each power's side. Allies stand together, then powers at peace, but never two that are at war."""
    camps = {power: [power] for power in sorted(powers, key=names.key)}
    for one, other in sorted(combinations(camps, 2), key=lambda pair: theatre.relation(*pair) != "alliance"):
        if all(theatre.relation(*pair) != "war" for pair in product(camps[one], camps[other])):
            joined = sorted({*camps[one], *camps[other]}, key=names.key)
            camps |= dict.fromkeys(joined, joined)
    return {power: _side_name(camp) for power, camp in camps.items()}


def _side_name(camp: list[str]) -> str:
    return listed(camp) if len(listed(camp)) <= limits.NAME_LENGTH else camp[0]
