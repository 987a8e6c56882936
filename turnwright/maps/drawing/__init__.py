"""Draws a scene on a map's artwork, as SVG, as PNG, or as a frame of a time-lapse.

What a page can rely on in a zoomable SVG:

- `.world` holds the whole map. Its units are pixels at a zoom of 1.
- `path.place` has `data-place`, `data-owner`, `data-terrain`, and its spot as `data-x` and `data-y`. It may
  also be `.sea`, `.changed` or `.unseen`. Its `fill` is a plain colour or `none`.
- `.force` has `data-force`, `data-power` and `data-place`. Its `.move` and `.route` have the first two.
  `.capital`, `.battle` and `.siege` have `data-place`. Only these markers and places take the pointer.
- `.pin` is drawn around its own origin, so scaling it by 1 / zoom keeps it at one size on the screen.
- A `.label` with `data-zoom` is hidden. With pins so scaled, it collides with nothing from that zoom on.
- `.motifs` and `.powers` belong with the owners' colours, and should be hidden under any others. Each of
  their children has `data-power`.
"""

from turnwright.maps.drawing.fills import Colouring, Swatch, colouring
from turnwright.maps.drawing.lettering import FONTS
from turnwright.maps.drawing.picture import to_png, to_svg
from turnwright.maps.drawing.timelapse import write_gif

__all__ = ["FONTS", "Colouring", "Swatch", "colouring", "to_png", "to_svg", "write_gif"]
