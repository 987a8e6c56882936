import re
from itertools import product
from random import Random

import numpy as np
import pytest
from PIL import ImageFont

from tests.maps.scenes import of_class, pixels, row, square, svg, words
from turnwright.maps.artwork import Artwork
from turnwright.maps.drawing import FONTS
from turnwright.maps.layout import Layout, Place
from turnwright.maps.scene import Scene


def crowd(across, style="provinces"):
    """Small squares with names of every length, held by two powers."""
    chance = Random(1)
    regions = tuple(square(20 * x, 20 * y, 20) for x, y in product(range(across), repeat=2))
    names = [
        f"{'Wide'[: chance.randint(1, 4)]}{chance.choice(['', ' ', 'shire '])}{n}" for n in range(across**2)
    ]
    layout = Layout({name: Place(regions=(index,)) for index, name in enumerate(names)})
    owners = {name: "West" if index < len(names) / 2 else "East" for index, name in enumerate(names)}
    return Scene(title="", layout=layout, owners=owners), Artwork(20 * across, 20 * across, regions, style)


def boxes(root, zoom):
    """Of each name that is shown at a zoom: its left, top, right and bottom on the screen."""
    found = []
    for label in of_class(root, "label") + of_class(root, "power"):
        if float(label.get("data-zoom", 1)) <= zoom:
            x, y = (zoom * float(along) for along in re.findall(r"-?[\d.]+", label.get("transform")))
            for line in label.findall(".//{*}text"):
                left, base, size, length = (
                    float(line.get(key)) for key in ("x", "y", "font-size", "textLength")
                )
                found.append((x + left, y + base - 0.7 * size, x + left + length, y + base + 0.2 * size))
    return np.reshape(found, (-1, 4))


@pytest.mark.parametrize(("across", "style"), [(12, "provinces"), (12, "stars"), (26, "provinces")])
def test_names_never_collide_at_any_zoom_and_all_show_in_the_end(across, style):
    root = svg(*crowd(across, style), size=20 * across, zoomable=True, frame=False)
    labels = of_class(root, "label")
    hidden = [label for label in labels if label.get("visibility") == "hidden"]
    assert len(labels) == across**2
    assert hidden == [label for label in labels if label.get("data-zoom")] != []
    for zoom in (1, 1.2, 1.5, 2, 2.5, 3, 4, 8):
        left, top, right, bottom = boxes(root, zoom).T
        meet = (
            (left[:, None] < right)
            & (right[:, None] > left)
            & (top[:, None] < bottom)
            & (bottom[:, None] > top)
        )
        assert meet.sum() == len(left)  # each meets only itself
        assert (np.minimum(left, top) >= 0).all()
        assert (np.maximum(right, bottom) <= zoom * 20 * across).all()
    assert len(left) >= across**2


def test_a_still_picture_holds_only_the_names_that_fit():
    labels = of_class(svg(*crowd(12), size=240), "label")
    assert 0 < len(labels) < 144
    assert not any(label.get("visibility") for label in labels)


def test_a_crowded_map_still_has_its_owners_colours_and_names():
    scene, artwork = crowd(26)
    image = pixels(scene, artwork)
    (west_red, _, west_blue), (east_red, _, east_blue) = image.getpixel((10, 10)), image.getpixel((510, 10))
    assert west_red > west_blue
    assert east_blue > east_red
    assert {"WEST", "EAST"} <= set(words(svg(scene, artwork, size=520)))


def test_a_powers_name_lies_on_its_own_land():
    root = svg(*row("Ash", "Birch", "Cedar", owners={"Cedar": "East"}), size=600, names=False, frame=False)
    ((left, _, right, _),) = boxes(root, 1)
    assert 400 <= left < right <= 600


def test_a_name_is_given_the_room_that_the_font_needs():
    (line,) = of_class(svg(*row("Wessex")), "label")[0].findall(".//{*}text")
    font = ImageFont.truetype(FONTS / "AlegreyaSans-Medium.ttf", 100 * int(line.get("font-size")))
    assert float(line.get("textLength")) == pytest.approx(font.getlength("Wessex") / 100, rel=0.04)


def test_a_title_too_long_for_the_picture_is_cut_short():
    root = svg(*row("Ash", title="The Long War " * 30), size=300)
    (title,) = of_class(root, "heading")[0]
    assert title.text.endswith("…")
    assert float(title.get("textLength")) < int(root.get("width"))
