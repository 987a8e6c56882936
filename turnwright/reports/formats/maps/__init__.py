"""A battle map, drawn as text or as SVG. Each cleans users' text itself, so it can be called directly."""

from turnwright.reports.formats.maps.svg import map_svg
from turnwright.reports.formats.maps.text import map_text

__all__ = ["map_svg", "map_text"]
