"""The units that a battle costs, as the GM's orders that take them."""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from turnwright.campaign.forces.state import AnyForce, Batch, forces_of, military_of
from turnwright.campaign.war.events import Fighter, Party
from turnwright.campaign.war.warfare import Toll
from turnwright.common.wording import counted
from turnwright.projections.state import Power

_FEW = 100  # in a larger batch, part of one unit is less than 1% of it, and is let go


def losses(
    power: Power, party: Party, tolls: Mapping[str, Toll], keeps_damage: bool = False
) -> Iterator[str]:
    """The share is of the units that fought, and not of any that a repair has added since.

    With `keeps_damage`, what falls short of a whole unit stays with the batch as damage.
    """
    found, military = _batches_today(power, party), military_of(power)
    for mob, fighter in party.batches.items():
        toll = tolls.get(mob)
        if not toll or toll.share <= 0:
            continue
        note = f"{mob}, {toll.before} → {toll.after}"
        if toll.is_written_off and toll.after:
            note += ", which counts as lost"
        if mob not in found:
            which = fighter.design if military.singly else f"batch of {fighter.design}"
            yield f"# {note}: {power.name} no longer has that {which}"
            continue
        force, batch = found[mob]
        lost, damage = toll.share_of(fighter.units), batch.damage
        if keeps_damage and toll.share < 1 and military.designs[batch.design].units <= _FEW:
            lost, damage = _with_damage(fighter, batch, toll.share)
        lost = min(lost, military.units([batch]))
        which = f"{batch.design} from {force.name}" + ("" if military.singly else f" batch {batch.id}")
        if lost:
            yield f"lose {power.name} {counted(lost, 'unit')} of {which}  # {note}"
        if damage != batch.damage and lost < military.units([batch]):
            which = f"{batch.design} in {force.name} batch {batch.id}"
            yield f"damage {power.name} {which} at {damage} percent  # {note}"


def _with_damage(fighter: Fighter, batch: Batch, share: Fraction) -> tuple[int, int]:
    """The units that a batch loses, and the percentage of one more that is then gone, rounded up."""
    lost, percentage = divmod(batch.damage + share * (100 * fighter.units - fighter.damage), 100)
    return lost, min(math.ceil(percentage), 99)


def _batches_today(power: Power, party: Party) -> dict[str, tuple[AnyForce, Batch]]:
    """Each mob's batch. It may have changed force or been refitted."""

    def kind(design: str) -> str | None:
        return military_of(power).designs[design].kind if design in military_of(power).designs else None

    likenesses: list[Callable[[Fighter, Batch], bool]] = [
        lambda fighter, batch: (batch.id, batch.design) == (fighter.id, fighter.design),
        lambda fighter, batch: (batch.id, kind(batch.design)) == (fighter.id, kind(fighter.design)),
    ]
    left = {
        batch.id: (force, batch) for force in forces_of(power).values() for batch in force.batches.values()
    }
    found: dict[str, tuple[AnyForce, Batch]] = {}
    for alike in likenesses:
        for mob, fighter in party.batches.items():
            ids = (id for id, (_, batch) in left.items() if alike(fighter, batch))
            if mob not in found and (id := next(ids, None)):
                found[mob] = left.pop(id)
    return found
