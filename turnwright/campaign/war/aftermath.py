"""The units that a battle costs, as the GM's orders that take them."""

from collections.abc import Callable, Iterator, Mapping

from turnwright.campaign.forces.state import AnyForce, Batch, forces_of, military_of
from turnwright.campaign.war.events import Fighter, Party
from turnwright.campaign.war.warfare import Toll
from turnwright.common.wording import counted
from turnwright.projections.state import Power


def losses(power: Power, party: Party, tolls: Mapping[str, Toll]) -> Iterator[str]:
    """The share is of the units that fought, and not of any that a repair has added since."""
    found = _batches_today(power, party)
    for mob, fighter in party.batches.items():
        toll = tolls.get(mob)
        if toll and (lost := toll.share_of(fighter.units)) > 0:
            note = f"{mob}, {toll.before} → {toll.after}"
            if toll.is_written_off and toll.after:
                note += ", which counts as lost"
            if mob not in found:
                yield f"# {note}: {power.name} no longer has that batch of {fighter.design}"
                continue
            force, batch = found[mob]
            what = f"{counted(min(lost, military_of(power).units([batch])), 'unit')} of {batch.design}"
            yield f"lose {power.name} {what} from {force.name} batch {batch.id}  # {note}"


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
