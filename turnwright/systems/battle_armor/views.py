"""How squads and 'Mechs are shown: their numbers, their notes and their record sheets."""

from collections.abc import Iterator, Sequence
from typing import Any

from turnwright.common.wording import listed
from turnwright.reports.model import Block, Paragraph, Table
from turnwright.systems.battle_armor.anatomy import LOCATIONS, PLATES, REAR, Location
from turnwright.systems.battle_armor.commands import TRAVEL, tallied
from turnwright.systems.battle_armor.fitness import arms_of, is_toppled, speed
from turnwright.systems.battle_armor.rulebook import Rules
from turnwright.systems.battle_armor.units import Fighter, Mech, Squad

_KEY = "A 'Mech's cell is armor + structure, with a torso's rear armor after the slash."


def measures(unit: Fighter) -> dict[str, int]:
    """Strength is all that a unit could still take, and damage all that it has taken."""
    if isinstance(unit, Squad):
        return {
            "strength": sum(unit.suits),
            "damage": unit.damage,
            "troopers": unit.troopers,
            "salvos": unit.salvos,
        }
    left = sum(unit.armor.values()) + sum(unit.structure.values())
    return {"strength": 0 if unit.out == "destroyed" else left, "damage": unit.damage}


def details(unit: Fighter, view: Any) -> dict[str, Any]:
    fields = _squad(unit) if isinstance(unit, Squad) else _mech(unit)
    if isinstance(unit, Squad) and unit.anti_mech is not None:
        fields["anti_mech"] = unit.anti_mech
        fields["notes"].append(f"anti-'Mech skill {unit.anti_mech}")
    return {"gunnery": unit.gunnery} | fields | ({"notes": []} if unit.out else {})


def hints(unit: Fighter, view: Any) -> str:
    rules: Rules = view.rules
    if isinstance(unit, Squad) and unit.swarming:
        return f"`let go` of {unit.swarming}, or stay on and attack it with no order"
    deeds = [f"{gait} {hexes * rules.field.hex}" for gait in TRAVEL if (hexes := speed(rules, unit, gait))]
    deeds = [f"{listed(deeds, 'or')} inches"] if deeds else []
    if isinstance(unit, Mech) and unit.prone and not is_toppled(rules, unit):
        deeds.insert(0, "`stand up`")
    arms = arms_of(rules, unit)
    for weapon, words in zip(dict.fromkeys(arms), tallied(arms), strict=True):
        reach = "/".join(str(hexes * rules.field.hex) for hexes in rules.weapons[weapon].range)
        deeds.append(f"fire {words} ({reach} inches)")
    if isinstance(unit, Squad):
        return "; ".join([*deeds, "in base contact, `leg attack MECH` or `swarm MECH`"])
    seen = view[unit.side].units.values()
    if any(isinstance(each, Squad) and each.host == unit.name for each in seen):
        ways = [
            *(["a jump"] if speed(rules, unit, "jump") else []),
            "`drop prone`",
            "`scrape with both arms`",
        ]
        deeds.append(f"shake off its swarmers by {listed(ways, 'or')}")
    return "; ".join([*deeds, "in base contact, `punch ENEMY` or `kick ENEMY`"])


def sheets(units: Sequence[Fighter]) -> Iterator[Block]:
    mechs = [unit for unit in units if isinstance(unit, Mech) and not unit.out]
    yield Table(
        ["'Mech", *LOCATIONS], [[mech.name, *(_cell(mech, each) for each in LOCATIONS)] for mech in mechs]
    )
    if mechs:
        yield Paragraph(_KEY, "quiet")


def _squad(squad: Squad) -> dict[str, Any]:
    suits = "/".join(str(left or "-") for left in squad.suits)
    return {
        "type": "squad",
        "weapon": squad.weapon,
        "suits": list(squad.suits),
        "swarming": squad.host,
        "notes": [
            squad.weapon,
            f"suits {suits}",
            *([f"swarming {squad.swarming}"] if squad.swarming else []),
        ],
    }


def _mech(mech: Mech) -> dict[str, Any]:
    wrecked = tallied(str(part) for part in mech.criticals if mech.has(part.location))
    notes = [
        ", ".join(tallied(map(str, mech.weapons))) or "no weapon",
        *(["prone"] if mech.prone else []),
        *([f"facing {mech.facing}"] if mech.facing else []),
        *([f"critical hits: {', '.join(wrecked)}"] if wrecked else []),
    ]
    return {
        "type": f"{mech.tons}-ton 'Mech",
        "tons": mech.tons,
        "piloting": mech.piloting,
        "armor": {PLATES[plate]: points for plate, points in mech.armor.items()},
        "structure": {LOCATIONS[location]: points for location, points in mech.structure.items()},
        "weapons": list(map(str, mech.weapons)),
        "criticals": list(map(str, mech.criticals)),
        "facing": mech.facing,
        "prone": mech.prone,
        "notes": notes,
    }


def _cell(mech: Mech, location: Location) -> str:
    rear = f"/{mech.armor[REAR[location]]}" if location in REAR else ""
    return f"{mech.armor[location]}{rear}+{mech.structure[location]}" if mech.has(location) else "lost"
