"""Forces, as fields of `show` and as words in a report."""

from collections.abc import Sequence
from typing import Any

from turnwright.common.numbers import figure
from turnwright.common.wording import counted
from turnwright.projections.forces import AnyArmed, AnyForce, Batch, by_design, grouped
from turnwright.reports.model import Figure


def force_details(force: AnyForce, power: AnyArmed) -> dict[str, Any]:
    batches = force.batches.values()
    return {
        "location": force.location,
        "between_systems": force.between,
        "destination": force.route[-1].to if force.route else None,
        "stance": force.stance,
        "battle": power.held.get(force.name),
        "batches": by_design(batches),
        "units": {name: power.units(alike) for name, alike in grouped(batches).items()},
    }


def force_notes(force: AnyForce, power: AnyArmed, *own: str) -> str:
    """Where a force is, what its game has to say of it, and how it stands toward battle."""
    where = f"{'past' if force.between else 'at'} {force.location}"
    where += f", bound for {force.route[-1].to}" if force.route else ""
    notes = [where, *own, *[f"will {force.stance}"] * (force.stance != "attack")]
    if force.name in power.held:
        notes.append(f"held in {power.held[force.name]}")
    return "; ".join(notes)


def batch_cells(force: AnyForce, batches: Sequence[Batch], power: AnyArmed) -> list[str]:
    """The start of a row for a force's batches of one design: its name, the batches and their units."""
    path, design = f"forces.{force.name}", batches[0].design
    return [
        f"· {design}",
        Figure(figure(len(batches)), f"{path}.batches.{design}"),
        Figure(figure(power.units(batches)), f"{path}.units.{design}"),
    ]


def batch_notes(batches: Sequence[Batch], *own: str) -> str:
    lost = sum(batch.lost for batch in batches)
    return "; ".join([*[f"{counted(lost, 'unit')} short"] * bool(lost), *own])
