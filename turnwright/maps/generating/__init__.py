"""Maps made from a seed phrase, and artwork for places that have none. Importing this loads SciPy."""

from turnwright.maps.generating.generate import generate_map
from turnwright.maps.generating.illustrating.illustrate import illustrate

__all__ = ["generate_map", "illustrate"]
