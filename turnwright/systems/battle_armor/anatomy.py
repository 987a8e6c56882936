"""The locations of a 'Mech, and the plates of armor that cover them."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from turnwright.common import names

Location = Literal["H", "CT", "LT", "RT", "LA", "RA", "LL", "RL"]
Plate = Literal["H", "CT", "LT", "RT", "LA", "RA", "LL", "RL", "rear CT", "rear LT", "rear RT"]
P = TypeVar("P", Location, Plate)

LOCATIONS: dict[Location, str] = {
    "H": "head",
    "CT": "centre torso",
    "LT": "left torso",
    "RT": "right torso",
    "LA": "left arm",
    "RA": "right arm",
    "LL": "left leg",
    "RL": "right leg",
}
ARMS: tuple[Location, ...] = ("LA", "RA")
LEGS: tuple[Location, ...] = ("LL", "RL")
VITALS: tuple[Location, ...] = ("H", "CT")
REAR: dict[Location, Plate] = {"CT": "rear CT", "LT": "rear LT", "RT": "rear RT"}  # of each torso
INWARD: dict[Location, Location] = {"LA": "LT", "LL": "LT", "RA": "RT", "RL": "RT", "LT": "CT", "RT": "CT"}
ARM_OF: dict[Location, Location] = {"LT": "LA", "RT": "RA"}

UNDER: dict[Plate, Location] = {
    **{location: location for location in LOCATIONS},
    **{plate: torso for torso, plate in REAR.items()},
}
PLATES: dict[Plate, str] = {
    plate: ("rear " if plate != location else "") + LOCATIONS[location] for plate, location in UNDER.items()
}


def plate_of(location: Location, from_behind: bool) -> Plate:
    return REAR.get(location, location) if from_behind else location


def read_location(text: str, known: Mapping[P, str]) -> P:
    """One of `LOCATIONS` or of `PLATES`, by its name or its initials."""
    text = names.key(text.replace("_", " ")).replace("center", "centre")
    by_name = {name: code for code, name in known.items()}
    initials = [code for code in known if names.key(code) == text]
    return initials[0] if initials else by_name[names.choose(text, by_name, "location")]
