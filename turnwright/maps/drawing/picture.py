"""A whole picture: its layers in order, as SVG, and that SVG as PNG."""

from resvg import render, usvg

from turnwright.maps.artwork import Artwork
from turnwright.maps.drawing import links, overlays, stars
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.frame import framed
from turnwright.maps.drawing.labels import by_importance, place_labels
from turnwright.maps.drawing.lettering import FAMILY, FONTS, needs_other_fonts
from turnwright.maps.drawing.markers import markers
from turnwright.maps.drawing.markup import tag, tooltip
from turnwright.maps.drawing.moves import moves
from turnwright.maps.drawing.power_labels import power_labels
from turnwright.maps.drawing.provinces import Provinces
from turnwright.maps.drawing.relief import relief
from turnwright.maps.drawing.sheet import Sheet
from turnwright.maps.scene import Scene

_IDENTITY = (1, 0, 0, 0, 1, 0)


def to_svg(
    scene: Scene,
    artwork: Artwork,
    *,
    size: int | None = None,
    names: bool = True,
    frame: bool = True,
    zoomable: bool = False,
    painting_url: str | None = None,
) -> str:
    """The scene as SVG with no styles or scripts, fit for a file or to stand inline in a page.

    `size` is the map's longer side in pixels, which otherwise suits the number of places. `names` can be
    turned off for a painting that has its own, and `frame` to leave out the title and legend. `zoomable`
    adds the names that fit only when zoomed in. `painting_url` is used in place of embedding the painting.
    """
    canvas = Canvas(scene, Sheet(artwork, wraps=scene.layout.wraps, size=size, zoomable=zoomable))
    return draw(canvas, names=names, frame=frame, painting_url=painting_url)


def to_png(
    scene: Scene, artwork: Artwork, *, size: int | None = None, names: bool = True, frame: bool = True
) -> bytes:
    return rasterised(to_svg(scene, artwork, size=size, names=names, frame=frame))


def draw(canvas: Canvas, *, names: bool, frame: bool = True, painting_url: str | None = None) -> str:
    content, width, height = _layers(canvas, names, painting_url), canvas.sheet.width, canvas.sheet.height
    if frame:
        content, width, height = framed(canvas, content)
    return tag(
        "svg",
        tooltip(", ".join(filter(None, [canvas.scene.title, canvas.scene.subtitle]))),
        tag("defs", *canvas.patterns.definitions.values()),
        content,
        xmlns="http://www.w3.org/2000/svg",
        class_="map",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family=f"'{FAMILY}', 'Gill Sans', Calibri, sans-serif",
        font_weight=500,
        fill_rule="evenodd",
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def rasterised(svg: str) -> bytes:
    """The computer's own fonts are slow to load, so they are used only for scripts that ours lacks."""
    options = usvg.Options.default()
    options.load_fonts_dir(str(FONTS))
    if needs_other_fonts(svg):
        options.load_system_fonts()
    return render(usvg.Tree.from_str(svg, options), _IDENTITY)


def _layers(canvas: Canvas, names: bool, painting_url: str | None) -> str:
    sheet = canvas.sheet
    # These take their room in order of importance, which is not the order in which they are stacked.
    suns = stars.suns(canvas) if sheet.is_stars else ""
    standing, arrows = markers(canvas), moves(canvas)
    notable, others = by_importance(canvas) if names else ([], [])
    powers = power_labels(canvas) if sheet.is_crowded else ""  # there, few places can be named anyway
    lettering = [
        place_labels(canvas, notable, are_notable=True),
        powers if sheet.is_crowded else power_labels(canvas),
        place_labels(canvas, others, are_notable=False),
        links.lengths(canvas),
    ]
    if sheet.is_stars:
        ground, symbols, borders = stars.sky(canvas) + stars.cells(canvas), "", stars.borders(canvas)
    else:
        provinces = Provinces(canvas, painting_url)
        ground, borders = provinces.ground(), provinces.borders()
        symbols = "" if provinces.is_painted else relief(canvas)
    layers = [
        tag("rect", class_="backdrop", width=sheet.width, height=sheet.height, fill=canvas.theme.backdrop),
        ground,
        overlays.motifs(canvas),
        symbols,
        borders,
        overlays.fog(canvas),
        overlays.changes(canvas),
        links.links(canvas),
        arrows,
        suns,
        *lettering,
        standing,
    ]
    return tag("g", *layers, class_="world", pointer_events="none")
