"""After Ether's fields of `show`."""

from collections import Counter
from typing import Any

from turnwright.campaign.forces.display import force_details
from turnwright.campaign.forces.state import by_design
from turnwright.common.numbers import total
from turnwright.systems.after_ether.events import Design
from turnwright.systems.after_ether.processors.systems import starways_in
from turnwright.systems.after_ether.processors.upkeep import ether_for, ether_load
from turnwright.systems.after_ether.state import EtherView, Expansion, Force, Nation


def nation_details(nation: Nation, view: EtherView) -> dict[str, Any]:
    return {
        "home": nation.military.home,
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
        "designs": {name: design_view(design) for name, design in nation.military.designs.items()},
        "batches": by_design(nation.military.batches()),
        "forces": {name: force_view(force, nation, view) for name, force in nation.military.forces.items()},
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


def force_view(force: Force, nation: Nation, view: EtherView) -> dict[str, Any]:
    batches = force.batches.values()
    loads = {name: count * nation.military.designs[name].load for name, count in by_design(batches).items()}
    return {
        **force_details(force, nation),
        "tempo": force.tempo,
        "rate": force.rate,
        "load": total(loads.values()),
        "loads": loads,
        "ether": ether_for(ether_load(force, nation), force.rate, view.rules),
        "enchantments": dict(
            Counter(f"{batch.design}, {each}" for batch in batches for each in batch.enchantments)
        ),
    }


def galaxy_details(view: EtherView) -> dict[str, Any]:
    npcs = view.world.npcs
    return {
        "npcs": {
            name: {"size": npc.size, "immune": npc.immune, "stances": npc.stances}
            for name, npc in npcs.items()
        },
        "starways": starways_in(view),
    }
