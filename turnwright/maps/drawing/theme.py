"""The colours of everything but the powers."""

from typing import NamedTuple

from turnwright.maps.colours import UNCLAIMED, WATER, lightness

INK, WHITE = "#2b2622", "#ffffff"
ALARM = "#b3201a"  # battles and sieges
GOLD = "#ffe9a3"  # capitals
WASTELAND = "#ddd8cb"
COAST, SEA_LINE, SEA_INK = "#4c6c7c", "#7fa8bd", "#39657f"


class Theme(NamedTuple):
    paper: str  # behind the title and the legend
    ink: str
    faint_ink: str
    backdrop: str  # behind the places
    unowned: str
    fog: str
    fog_opacity: float


ATLAS = Theme("#faf6ec", INK, "#75695c", WATER, UNCLAIMED, "#39414f", 0.2)
SPACE = Theme("#080b16", "#eef1fa", "#98a3c2", "#0e1426", "#b9c3dd", "#03050b", 0.42)


def ink_on(colour: str, dark_from: float = 0.66) -> str:
    """Dark ink on a colour of at least this lightness, and otherwise white."""
    return INK if lightness(colour) >= dark_from else WHITE
