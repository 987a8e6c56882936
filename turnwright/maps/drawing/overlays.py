"""What is laid over whole places, on every kind of map."""

from collections import defaultdict

from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.fills import wash
from turnwright.maps.drawing.markup import layer, path
from turnwright.maps.drawing.theme import INK, WHITE


def motifs(canvas: Canvas) -> str:
    """The patterns of the powers that share a colour."""
    if not canvas.colouring.is_political:
        return ""
    drawn = []
    for owner, places in canvas.holdings().items():
        power = canvas.colouring.powers[owner]
        if power.pattern:
            ground = canvas.theme.backdrop if canvas.sheet.is_stars else wash(power.colour)
            motif = canvas.patterns.motif(power.pattern, ground)
            drawn.append(canvas.filled(places, fill=motif, data_power=owner))
    return layer("motifs", drawn, fill_opacity=0.6 if canvas.sheet.is_stars else None)


def changes(canvas: Canvas) -> str:
    """A place that has changed hands has a bright rim, and stripes of the colour that it had before."""
    by_colour = defaultdict(list)
    for place, former in canvas.scene.former_owners.items():
        if place in canvas.spots:
            by_colour[
                wash(canvas.colouring.powers[former].colour) if former else canvas.theme.unowned
            ].append(place)
    if not by_colour:
        return ""
    canvas.symbols.add("change")
    stripes = [
        canvas.filled(
            places,
            fill=canvas.patterns.stripes(colour),
            fill_opacity=0.4 if canvas.sheet.is_stars else None,
        )
        for colour, places in by_colour.items()
        if canvas.colouring.is_political
    ]
    rim = canvas.outline(place for places in by_colour.values() for place in places)
    casing = path(rim, **canvas.stroke(INK, 4.4, 0.85))
    return layer("changes", [*stripes, casing, path(rim, **canvas.stroke(WHITE, 2))])


def fog(canvas: Canvas) -> str:
    unseen = [place for place in canvas.spots if not canvas.is_seen(place)]
    if unseen:
        canvas.symbols.add("fog")
    return layer("fog", [canvas.filled(unseen)], fill=canvas.theme.fog, fill_opacity=canvas.theme.fog_opacity)
