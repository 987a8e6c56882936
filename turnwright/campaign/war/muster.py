"""From forces to the troops of a battle, in which each batch is one mob."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from turnwright.campaign.forces.batches import numbered
from turnwright.campaign.forces.state import Batch, forces_of
from turnwright.campaign.war.events import Fighter, Party
from turnwright.campaign.war.rules import Bonus, MusterRules
from turnwright.campaign.war.warfare import Contingent, Make, Muster, Troop
from turnwright.common import limits
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.common.toml_writing import as_key
from turnwright.projections.view import AnyView


class Recruit(Frozen):
    """A batch as its game rates it for battle. Each of its `bonuses` counts so many times."""

    batch: Batch
    kind: str
    size: int
    bonuses: Sequence[tuple[Bonus, int]]
    leadership: int
    weight: Fraction = Fraction(1)  # its power, against the usual for its kind
    make: Make | None = None


Recruits = Callable[[Contingent], Iterable[Recruit]]


class _Mob(Frozen):
    name: str
    contingent: Contingent
    recruit: Recruit

    @property
    def units(self) -> int:
        return self.recruit.size - self.recruit.batch.lost


def muster(
    contingents: Sequence[Contingent], recruits: Recruits, rules: MusterRules, view: AnyView
) -> Muster:
    if (batches := sum(sum(each.presence.batches.values()) for each in contingents)) > limits.UNITS:
        raise Refusal(
            f"these forces make {batches:,} units in battle, and a battle takes at most {limits.UNITS}: "
            "choose fewer forces, or split them and fight several battles",
            code="over_limit",
        )
    mobs = list(_mobs(contingents, recruits))
    return Muster(
        rules.system,
        view.turn,
        rules.gap,
        {each.side: _stance(each.side, contingents, view) for each in contingents},
        tuple(_troop(mob, rules) for mob in mobs),
        tuple(_party(each, mobs) for each in contingents),
    )


def _mobs(contingents: Sequence[Contingent], recruits: Recruits) -> Iterator[_Mob]:
    """A mob is named for its unit type, as its design's name is a secret."""
    seen: Counter[str] = Counter()
    for contingent in contingents:
        for recruit in sorted(recruits(contingent), key=lambda recruit: recruit.kind):
            seen[recruit.kind] += 1
            yield _Mob(numbered(recruit.kind, seen[recruit.kind], always=True), contingent, recruit)


def _troop(mob: _Mob, rules: MusterRules) -> Troop:
    kind = mob.recruit.kind
    if (row := rules.mobs.get(kind)) is None:
        example = f'set {as_key(["battle", "mobs", kind])} = {{ type = "Tank", power = 15 }}'
        raise Refusal(f"the rulebook does not say what mob a {kind} becomes: rule on it, as in `{example}`")
    strength = mob.units - Fraction(mob.recruit.batch.damage, 100)
    power = row.power * mob.recruit.weight * strength / mob.recruit.size
    terms = [(row, 1), *mob.recruit.bonuses]
    return Troop(
        mob.name,
        mob.contingent.side,
        mob.contingent.presence.force,
        row.type,
        math.ceil(power),
        sum(bonus.damage * n for bonus, n in terms),
        sum(bonus.armor * n for bonus, n in terms),
        mob.recruit.leadership,
        mob.recruit.make and _for_whole_power(mob.recruit.make, power),
    )


def _for_whole_power(make: Make, power: Fraction) -> Make:
    """Firepower makes up for rounding power up. A massed mob's strength goes by its power squared."""
    return replace(make, firepower=max(round(make.firepower * (power / math.ceil(power)) ** 2), 1))


def _stance(side: str, contingents: Sequence[Contingent], view: AnyView) -> str:
    """A side has one stance, which is that of its force with the most batches."""
    own = (each for each in contingents if each.side == side)
    lead = max(own, key=lambda each: sum(each.presence.batches.values()))
    return "attack" if lead.sighted else forces_of(view[lead.presence.power])[lead.presence.force].stance


def _party(contingent: Contingent, mobs: list[_Mob]) -> Party:
    batches = {
        mob.name: Fighter(mob.recruit.batch.id, mob.recruit.batch.design, mob.units, mob.recruit.batch.damage)
        for mob in mobs
        if mob.contingent is contingent
    }
    return Party(contingent.presence.power, contingent.presence.force, batches)
