"""After Ether's unit types and common designs, written as `quote` takes them."""

import tomllib
from functools import cache
from itertools import cycle

from benchmarks.arena import Force, League, armed_with
from turnwright.commands.rules.editions import edition
from turnwright.systems.after_ether import SYSTEM

_TYPES = tomllib.loads(SYSTEM.rulebook())["units"]
_COMMON_DESIGNS = (
    "Regular Infantry, +Mechanized",
    "Battle Armor, +3 Weaponry",
    "Battle Armor, +2 Multirole",
    "Self Propelled Gun, +Anti-Air",
    "Dogfighters, +Ordinance",
    "Small Warship, +Weaponry, +Armor",
    "Medium Warship, -2 Cargo",
    "Medium Warship, +Umbral-Capable",
    "Medium Warship, +Anti-Umbral Weapons",
)

# Changes that the source gives no reason to win or lose by. Each type is tried with one of each list in turn.
_UPGRADES = ("+Weaponry", "+3 Weaponry", "+Armor", "+3 Armor", "+General Combat", "+Weaponry, +Armor, +ECM")
_DOWNGRADES = ("-Armor", "-Weaponry", "-Sensors, -Stealth", "-General Combat")
_NAMED_CHANGES = (
    ("Battle Armor", "+3 Weaponry"),
    ("Medium Warship", "-2 Cargo"),
    ("Medium Warship", "-Carrying"),
    ("Medium Warship", "-2 Cargo, -Carrying, +3 Weaponry"),
)
_SPLITS = {  # a type, and the next smaller of its line
    "Land Dreadnought": "Earthcruiser",
    "Continental Siege Unit": "Land Dreadnought",
    "Super Bomber": "Heavy Bombers",
    "Sky Titan": "Large Zeppelin",
    "Sky Leviathan": "Sky Titan",
    "Large Warship": "Medium Warship",
    "Large Carrier": "Medium Carrier",
    "Supercapital Ship": "Large Warship",
    "Megacapital Ship": "Supercapital Ship",
    "Battle Fort": "Combat Fort",
    "Superfort": "Battle Fort",
}
_COUNTERS = {  # what is tried against each kind of unit, in order
    "ground": ("Heavy Bombers", "Super Bomber", "Battle Armor", "Continental Siege Unit", "Megacannon"),
    "air": ("Dogfighters", "Self Propelled Gun, +Anti-Air", "Patrol Ships"),
    "ship": ("Strikers", "Self Propelled Gun", "Medium Warship, +Anti-Umbral Weapons", "Megacannon"),
    "fortification": (
        "Heavy Bombers",
        "Battle Armor",
        "Continental Siege Unit",
        "Megacannon",
        "Supercapital Ship",
    ),
}
_MIX = {
    "Battle Armor": 1,
    "Self Propelled Gun": 1,
    "Heavy Fighters": 1,
    "Heavy Bombers": 1,
    "Medium Warship": 1,
}
_CHANGES = dict(zip(_TYPES, zip(cycle(_UPGRADES), cycle(_DOWNGRADES)), strict=False))


@cache
def _cost(design: str) -> int:
    game = edition(SYSTEM.name).in_memory(())
    assert game.system.tools.quote
    return int(game.system.tools.quote(design, {}, (), game.context)[0]["cost"])


def _sheet(force: Force) -> str:
    return f"ratings = {{ population = 1 }}\n{armed_with(force)}"


def _variants(design: str) -> dict[str, str]:
    changes = [*_CHANGES.get(design, ()), *(change for kind, change in _NAMED_CHANGES if kind == design)]
    variants = {change: f"{design}, {change}" for change in changes}
    if design in _SPLITS:
        variants[f"split into {_SPLITS[design]}"] = _SPLITS[design]
    return variants


LEAGUE = League(
    rules=SYSTEM.name,
    currency="IP",
    designs=[*_TYPES, *_COMMON_DESIGNS],
    cost=_cost,
    sheet=_sheet,
    variants=_variants,
    counters=lambda design: _COUNTERS[_TYPES[design.partition(",")[0]]["kinds"][0]],
    mix=_MIX,
)
