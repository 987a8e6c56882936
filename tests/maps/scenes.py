"""Small maps of squares and of stars for the tests of drawing, and ways to look at what is drawn."""

import io
from xml.etree import ElementTree

from PIL import Image

from turnwright.maps.artwork import Artwork, Region
from turnwright.maps.drawing import to_png, to_svg
from turnwright.maps.layout import Border, Layout, Place
from turnwright.maps.scene import Scene

RED, BLUE = "#c80000", "#0000c8"


def square(left, top=0, side=100):
    ring = (left, top, left + side, top, left + side, top + side, left, top + side)
    return Region((left + side // 2, top + side // 2), side // 2, (ring,))


def row(*names, wraps=False, **scene):
    """Squares of 100 side by side, each bordering the next."""
    places = {name: Place(regions=(index,)) for index, name in enumerate(names)}
    borders = tuple(map(Border, names, names[1:]))
    artwork = Artwork(100 * len(names), 100, tuple(square(100 * index) for index in range(len(names))))
    defaults = {"title": "Test", "colours": {"West": RED, "East": BLUE}}
    return Scene(layout=Layout(places, borders, wraps), **defaults | scene), artwork


def pixels(scene, artwork):
    """The bare map, with one pixel for each of the artwork's units."""
    png = to_png(scene, artwork, size=max(artwork.width, artwork.height), frame=False, names=False)
    return Image.open(io.BytesIO(png)).convert("RGB")


def svg(scene, artwork, **options):
    return ElementTree.fromstring(to_svg(scene, artwork, **options))


def of_class(root, name):
    return [element for element in root.iter() if name in element.get("class", "").split()]


def words(root):
    return [element.text for element in root.findall(".//{*}text")]
