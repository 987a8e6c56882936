"""Lords of Ether's unit types, as `TYPE, PRICE PP`, with any quality of the power after a semicolon."""

import tomllib
from typing import Any

from benchmarks.arena import Force, League, armed_with
from turnwright.common.toml_writing import as_toml
from turnwright.systems.lords_of_ether import SYSTEM
from turnwright.systems.lords_of_ether.rulebook import TECHNOLOGY

_QUALITIES: dict[str, dict[str, Any]] = {
    "": {},
    "level 3": {"advancement": dict.fromkeys(TECHNOLOGY, 300)},
    "level 5": {"advancement": dict.fromkeys(TECHNOLOGY, 500)},
    "elite": {"advantages": ["Elite Armed Forces"]},
    "incompetent": {"disadvantages": ["Incompetent Armed Forces"]},
    "biology 4": {"advancement": {"biology": 400, "psychology": 400}},
}
_EDGES = (
    ("Vehicles, 10 PP; level 3", "Vehicles, 10 PP"),
    ("Vehicles, 10 PP; level 5", "Vehicles, 10 PP"),
    ("Vehicles, 20 PP", "Vehicles, 10 PP; level 5"),
    ("Vehicles, 10 PP; elite", "Vehicles, 10 PP"),
    ("Vehicles, 10 PP", "Vehicles, 10 PP; incompetent"),
    ("Infantry, 10 PP; biology 4", "Infantry, 10 PP, clones; biology 4"),
)
_COUNTERS = {  # what is tried against a type, in order
    "Aircraft": ("Escorts", "Fortification"),
    "Escorts": ("Warship", "Artillery"),
    "Warship": ("Artillery", "Aircraft"),
    "Freighter": ("Warship",),
    "Fortification": ("Vehicles", "Artillery", "WMD"),
    "Mages": ("Vehicles", "Infantry"),
}
_AGAINST_GROUND = ("Aircraft", "Vehicles")


def _type(design: str) -> str:
    return design.partition(",")[0]


def _sheet(force: Force) -> str:
    (quality,) = {design.partition("; ")[2] for design in force}
    keys = {"kind": "nation", "population": 50, "military": 500} | _QUALITIES[quality]
    lines = "".join(f"{key} = {as_toml(value)}\n" for key, value in keys.items())
    return lines + armed_with({design.partition(";")[0]: batches for design, batches in force.items()})


LEAGUE = League(
    rules=SYSTEM.name,
    currency="PP",
    designs=[f"{kind}, 10 PP" for kind in tomllib.loads(SYSTEM.rulebook())["units"]],
    cost=lambda design: int(design.split(", ")[1].split()[0]),
    sheet=_sheet,
    variants=lambda design: {f"at {pp} PP a batch": f"{_type(design)}, {pp} PP" for pp in (1, 30)},
    counters=lambda design: [f"{kind}, 10 PP" for kind in _COUNTERS.get(_type(design), _AGAINST_GROUND)],
    mix={f"{kind}, 2 PP": 1 for kind in ("Vehicles", "Artillery", "Aircraft", "Escorts", "Warship")},
    edges=_EDGES,
)
