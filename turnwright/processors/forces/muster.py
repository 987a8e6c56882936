"""From forces to a battle file, in which each batch is one mob."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.common.toml_writing import as_key, as_toml
from turnwright.events.war import Fighter, Party, Presence
from turnwright.processors.forces.formations import (
    numbered,
)
from turnwright.processors.warfare import Contingent, Muster
from turnwright.projections.forces import (
    AnyArmed,
    ArmedBoard,
    Batch,
)
from turnwright.projections.muster import Bonus, MusterRules

_MOST_POWER, _MOST_BONUS, _MOST_LEADERSHIP = 1000, 1000, 100  # that a battle file allows
_RANK = 20  # mobs abreast
_SPACING = 5  # squares, so that one blast does not catch them all
_CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))


@dataclass(frozen=True)
class Recruit:
    """A batch as its game rates it for battle. Each of its `bonuses` counts so many times."""

    batch: Batch
    kind: str
    size: int
    bonuses: Sequence[tuple[Bonus, int]]
    leadership: int
    weight: Fraction = Fraction(1)  # its power, against the usual for its kind


Recruits = Callable[[Contingent], Iterable[Recruit]]


@dataclass(frozen=True)
class _Mob:
    name: str
    contingent: Contingent
    recruit: Recruit

    @property
    def units(self) -> int:
        return self.recruit.size - self.recruit.batch.lost


def presences(power: AnyArmed) -> Iterator[Presence]:
    """Others can count a force's batches by type, and can tell nothing of their designs."""
    for force in power.forces.values():
        if types := Counter(power.designs[batch.design].kind for batch in force.batches.values()):
            place = None if force.between else force.location
            yield Presence(power.name, force.name, place, dict(sorted(types.items())))


def muster(
    contingents: Sequence[Contingent], recruits: Recruits, rules: MusterRules, board: ArmedBoard
) -> Muster:
    if (batches := sum(sum(each.presence.batches.values()) for each in contingents)) > limits.UNITS:
        raise Refusal(
            f"these forces have {batches:,} batches, and a battle takes at most {limits.UNITS}: "
            "choose fewer forces, or split them and fight several battles"
        )
    mobs = list(_mobs(contingents, recruits))
    sides = {each.side: [mob for mob in mobs if mob.contingent.side == each.side] for each in contingents}
    officers = {mob.name: f"Officer {n}" for n, mob in enumerate(mobs, 1)}
    tables: dict[str, dict[str, Any]] = {
        "sides": {side: {"stance": _stance(side, contingents, board)} for side in sides},
        "officers": {officers[mob.name]: _officer(mob) for mob in mobs},
        "units": {
            mob.name: _entry(mob, rules) | {"officer": officers[mob.name], "at": _square(n, i, rules)}
            for n, side in enumerate(sides.values())
            for i, mob in enumerate(side)
        },
    }
    lines = [
        f"# A battle of {board.turn}. Losses go back to the batches by their mobs' names, so keep those.",
        f"system = {as_toml(rules.system)}",
        'initiative = "rolled"',  # a fixed order would favour one power for its name
    ]
    for heading, table in tables.items():
        lines += ["", f"[{heading}]", *(f"{as_key([key])} = {as_toml(row)}" for key, row in table.items())]
    return Muster("\n".join([*lines, ""]), tuple(_party(each, mobs) for each in contingents))


def _mobs(contingents: Sequence[Contingent], recruits: Recruits) -> Iterator[_Mob]:
    """A mob is named for its unit type, as its design's name is a secret."""
    seen: Counter[str] = Counter()
    for contingent in contingents:
        for recruit in sorted(recruits(contingent), key=lambda recruit: recruit.kind):
            seen[recruit.kind] += 1
            yield _Mob(numbered(recruit.kind, seen[recruit.kind], always=True), contingent, recruit)


def _entry(mob: _Mob, rules: MusterRules) -> dict[str, Any]:
    kind = mob.recruit.kind
    if (row := rules.mobs.get(kind)) is None:
        example = f'set {as_key(["battle", "mobs", kind])} = {{ type = "Tank", power = 15 }}'
        raise Refusal(f"the rulebook does not say what mob a {kind} becomes: rule on it, as in `{example}`")
    power = row.power * mob.recruit.weight * mob.units / mob.recruit.size
    terms = [(row, 1), *mob.recruit.bonuses]
    return {
        "side": mob.contingent.side,
        "type": row.type,
        "power": min(math.ceil(power), _MOST_POWER),
        "damage_bonus": _capped(sum(bonus.damage * n for bonus, n in terms)),
        "armor_bonus": _capped(sum(bonus.armor * n for bonus, n in terms)),
        "origin": mob.contingent.presence.force,
    }


def _officer(mob: _Mob) -> dict[str, Any]:
    return {"side": mob.contingent.side, "leadership": min(mob.recruit.leadership, _MOST_LEADERSHIP)}


def _capped(bonus: int) -> int:
    return max(-_MOST_BONUS, min(bonus, _MOST_BONUS))


def _stance(side: str, contingents: Sequence[Contingent], board: ArmedBoard) -> str:
    """A side has one stance, which is that of its force with the most batches."""
    own = (each for each in contingents if each.side == side)
    lead = max(own, key=lambda each: sum(each.presence.batches.values()))
    return "attack" if lead.sighted else board[lead.presence.power].forces[lead.presence.force].stance


def _square(side: int, place: int, rules: MusterRules) -> list[int]:
    """Sides stand at the corners of a square, in ranks from its edge outwards, and then of another."""
    block, corner = divmod(side, len(_CORNERS))
    rank, file = divmod(place, _RANK)
    (east, north), pitch = _CORNERS[corner], rules.gap + _RANK * _SPACING
    y = rules.gap + rank * _SPACING if north else -rank * _SPACING
    return [(2 * block + east) * pitch + file * _SPACING, y]


def _party(contingent: Contingent, mobs: list[_Mob]) -> Party:
    batches = {
        mob.name: Fighter(mob.recruit.batch.id, mob.recruit.batch.design, mob.units)
        for mob in mobs
        if mob.contingent is contingent
    }
    return Party(contingent.presence.power, contingent.presence.force, batches)
