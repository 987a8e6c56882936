"""Maps made from a seed phrase, and artwork for places that have none. Importing this loads SciPy."""

from turnwright.maps.generating.generate import generate_map

__all__ = ["generate_map"]
