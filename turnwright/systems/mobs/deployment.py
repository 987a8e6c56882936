"""From a campaign's troops to a battle file."""

from typing import Any

from turnwright.battles.figures import MOST
from turnwright.campaign.war.warfare import Make, Muster, Troop
from turnwright.common.quantities import MOST_SIGNED
from turnwright.common.toml_writing import as_file
from turnwright.systems.mobs.battle_file import MOST_LEADERSHIP, MOST_PERCENT
from turnwright.systems.mobs.rulebook import MOST_POWER

_RANK = 20  # mobs abreast
_SPACING = 5  # squares, so that one blast does not catch them all
_CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))


def deploy(muster: Muster) -> str:
    """Each mob has an officer of its own. A number too great for a battle file is cut down to fit."""
    officers = {troop: f"Officer {n}" for n, troop in enumerate(muster.troops, 1)}
    sides = [[troop for troop in muster.troops if troop.side == side] for side in muster.stances]
    tables: dict[str, dict[str, Any]] = {
        "sides": {side: {"stance": stance} for side, stance in muster.stances.items()},
        "officers": {name: _officer(troop) for troop, name in officers.items()},
        "units": {
            troop.name: _unit(troop) | {"officer": officers[troop], "at": _square(n, i, muster.gap)}
            for n, side in enumerate(sides)
            for i, troop in enumerate(side)
        },
    }
    note = f"# A battle of {muster.turn}. Losses go back to the forces by their mobs' names, so keep those."
    # The initiative is rolled, since a fixed order would favour one power for its name.
    return f"{note}\n" + as_file({"system": muster.system, "initiative": "rolled", **tables})


def _officer(troop: Troop) -> dict[str, Any]:
    return {"side": troop.side, "leadership": min(troop.leadership, MOST_LEADERSHIP)}


def _unit(troop: Troop) -> dict[str, Any]:
    return {
        "side": troop.side,
        "type": troop.type,
        "power": min(troop.power, MOST_POWER),
        "damage_bonus": _capped(troop.damage),
        "armor_bonus": _capped(troop.armor),
        **(_make(troop.make) if troop.make else {}),
        "origin": troop.force,
    }


def _make(make: Make) -> dict[str, Any]:
    numbers = {"speed": make.speed, "range": make.range, "ordnance": make.ordnance, "size": make.size}
    flags = {"immobile": make.immobile, "unarmed": make.unarmed, "umbral": make.umbral}
    keys: dict[str, Any] = {"firepower": min(make.firepower, MOST_PERCENT)}
    if make.targets is not None:
        keys["targets"] = {kind: min(effect, MOST_PERCENT) for kind, effect in make.targets.items()}
    keys |= {key: min(number, MOST) for key, number in numbers.items() if number is not None}
    return keys | {key: True for key, holds in flags.items() if holds}


def _capped(bonus: int) -> int:
    return max(-MOST_SIGNED, min(bonus, MOST_SIGNED))


def _square(side: int, place: int, gap: int) -> list[int]:
    """Sides stand at the corners of a square, in ranks from its edge outwards, and then of another."""
    block, corner = divmod(side, len(_CORNERS))
    rank, file = divmod(place, _RANK)
    (east, north), pitch = _CORNERS[corner], gap + _RANK * _SPACING
    y = gap + rank * _SPACING if north else -rank * _SPACING
    return [(2 * block + east) * pitch + file * _SPACING, y]
