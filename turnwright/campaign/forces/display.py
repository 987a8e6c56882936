"""Forces, as fields of `show` and as words in a report."""

from collections.abc import Sequence
from typing import Any

from turnwright.campaign.forces.state import AnyForce, Batch, by_design, grouped, military_of
from turnwright.common.numbers import figure
from turnwright.common.wording import counted
from turnwright.projections.state import Power
from turnwright.reports.model import Figure


def force_details(force: AnyForce, power: Power) -> dict[str, Any]:
    batches = force.batches.values()
    return {
        "location": force.location,
        "between_systems": force.between,
        "destination": force.route[-1].to if force.route else None,
        "stance": force.stance,
        "battle": military_of(power).held.get(force.name),
        "batches": by_design(batches),
        "units": {name: military_of(power).units(alike) for name, alike in grouped(batches).items()},
        "damage": {batch.id: batch.damage for batch in batches if batch.damage},
    }


def force_notes(force: AnyForce, power: Power, *own: str) -> str:
    """Where a force is, what its game has to say of it, and how it stands toward battle."""
    where = f"{'past' if force.between else 'at'} {force.location}"
    where += f", bound for {force.route[-1].to}" if force.route else ""
    notes = [where, *own, *([f"will {force.stance}"] if force.stance != "attack" else [])]
    if force.name in military_of(power).held:
        notes.append(f"held in {military_of(power).held[force.name]}")
    return "; ".join(notes)


def batch_cells(force: AnyForce, batches: Sequence[Batch], power: Power) -> list[str]:
    """The start of a row for a force's batches of one design: its name, the batches and their units."""
    path, design = f"forces.{force.name}", batches[0].design
    return [
        f"· {design}",
        Figure(figure(len(batches)), f"{path}.batches.{design}"),
        Figure(figure(military_of(power).units(batches)), f"{path}.units.{design}"),
    ]


def batch_notes(batches: Sequence[Batch], *own: str) -> str:
    lost = sum(batch.lost for batch in batches)
    short = [f"{counted(lost, 'unit')} short"] if lost else []
    damaged = (f"one unit {batch.damage}% damaged" for batch in batches if batch.damage)
    return "; ".join([*short, *damaged, *own])
