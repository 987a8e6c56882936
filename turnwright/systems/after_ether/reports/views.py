"""After Ether's fields of `show`."""

from collections import Counter
from typing import Any

from turnwright.common.numbers import total
from turnwright.projections.forces import by_design
from turnwright.reports import war
from turnwright.reports.forces import force_details
from turnwright.systems.after_ether.events import Design
from turnwright.systems.after_ether.state import EtherBoard, Expansion, Force, Nation


def nation_details(nation: Nation, board: EtherBoard) -> dict[str, Any]:
    return {
        "home": nation.home,
        "traits": list(nation.traits),
        "casters": dict(nation.casters),
        "bases": nation.group("bases"),
        "growth_token_in_use": nation.token_used,
        "year_start": dict(nation.year_start),
        "expansion": {
            area: {"points": expansion.points, "paid": expansion.paid, "flat": expansion.flat}
            | _parts(expansion)
            for area, expansion in nation.expansion.items()
        },
        "designs": {name: design_view(design) for name, design in nation.designs.items()},
        "batches": by_design(nation.batches()),
        "forces": {name: force_view(force, nation) for name, force in nation.forces.items()},
        **war.power_details(nation, board.world),
    }


def _parts(expansion: Expansion) -> dict[str, Any]:
    """The points that will be fabricators, nodes or bases."""
    parts: Counter[str] = Counter()
    for purchase in expansion.purchases:
        if part := purchase.mark or (purchase.base and f"base at {purchase.base}"):
            parts[part] += purchase.points
    return {"parts": dict(parts)} if parts else {}


def design_view(design: Design) -> dict[str, Any]:
    return {
        "design": str(design.blueprint),
        "cost": design.cost,
        "quarters": design.quarters,
        "load": design.load,
        "footprint": design.footprint,
        "units": design.units,
    }


def force_view(force: Force, nation: Nation) -> dict[str, Any]:
    batches = force.batches.values()
    return {
        **force_details(force, nation),
        "tempo": force.tempo,
        "rate": force.rate,
        "load": total(nation.designs[batch.design].load for batch in batches),
        "enchantments": dict(
            Counter(f"{batch.design}, {each}" for batch in batches for each in batch.enchantments)
        ),
    }


def galaxy_details(board: EtherBoard) -> dict[str, Any]:
    npcs = board.world.npcs
    return {
        "npcs": {
            name: {"size": npc.size, "immune": npc.immune, "stances": npc.stances}
            for name, npc in npcs.items()
        },
        "starways": {here: dict(ways) for here, ways in board.world.starways.items()},
        **war.world_details(board.world),
    }
