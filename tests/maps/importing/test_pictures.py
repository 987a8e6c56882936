import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.maps.importing.support import borders, place_at, read, refusal, region, shape, warnings
from turnwright.common import limits
from turnwright.common.problems import Refusal

BLUE, SAND = (70, 130, 200), (235, 220, 170)
COLOURS = [(200, 60, 50), (60, 160, 70), (230, 200, 60), (150, 80, 170)]

# Four provinces meet at a point, on an island in a sea.
CORNERS = {"Ash": (60, 50), "Birch": (200, 50), "Cedar": (60, 150), "Dale": (200, 150)}
NAMES = b"name,x,y\nAsh,130,100\nBirch,270,100\nCedar,130,200\nDale,270,200\n"
SIDES = {"Ash-Birch", "Ash-Cedar", "Birch-Dale", "Cedar-Dale"}


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def island(line=2, fills=(SAND,) * 4, sea=BLUE, lettered=False, smooth=False, ink="black"):
    scale = 3 if smooth else 1
    image = Image.new("RGB", (400 * scale, 300 * scale), sea)
    pen = ImageDraw.Draw(image)
    for (x, y), fill in zip(CORNERS.values(), fills, strict=True):
        pen.rectangle([n * scale for n in (x, y, x + 140, y + 100)], fill)
    for name, (x, y) in CORNERS.items():
        ring = [(x, y), (x + 140, y), (x + 140, y + 100), (x, y + 100), (x, y), (x + 140, y)]
        if line:
            pen.line([(a * scale, b * scale) for a, b in ring], ink, line * scale, joint="curve")
        if lettered:
            font = ImageFont.load_default(26 * scale)
            pen.text(((x + 70) * scale, (y + 50) * scale), f"O{name[0]}O", "black", font, anchor="mm")
    if smooth:
        image = image.rotate(7, Image.Resampling.BICUBIC, fillcolor=sea).resize((400, 300))
    return image


def with_towns(image):
    for x, y in CORNERS.values():
        ImageDraw.Draw(image).circle((x + 70, y + 50), 6, "red", "black")
    return image


def with_textured_sea(image, grain):
    pixels = np.array(image)
    chance = np.random.default_rng(1)
    clouds = Image.fromarray(chance.integers(0, 32, (9, 12), np.uint8)).resize(image.size)
    shade = np.asarray(clouds) // 8 * 8 + chance.integers(0, grain + 1, pixels.shape[:2], np.uint8)
    is_sea = (pixels == BLUE).all(axis=2)
    pixels[is_sea] += shade[is_sea][:, None]
    return Image.fromarray(pixels)


STYLES = {
    "thin lines": lambda: saved(island(1)),
    "thick lines": lambda: saved(island(9)),
    "lines on white": lambda: saved(island(2, ["white"] * 4, "white").convert("1")),
    "smooth lines": lambda: saved(island(1, smooth=True)),
    "faint lines": lambda: saved(island(1, smooth=True, ink="#808080")),
    "white lines": lambda: saved(island(2, ["silver"] * 4, smooth=True, ink="white")),
    "white lines between colours": lambda: saved(island(4, COLOURS, ink="white")),
    "red lines": lambda: saved(island(2, ink="red")),
    "broad brown lines": lambda: saved(island(7, smooth=True, ink="#5a3c1e")),
    "a name on each town's dot": lambda: saved(with_towns(island())),
    "lettering": lambda: saved(island(lettered=True, smooth=True)),
    "lines in a JPEG": lambda: saved(island(2, COLOURS, lettered=True, smooth=True), "JPEG", quality=60),
    "flat colours": lambda: saved(island(0, COLOURS)),
    "close colours": lambda: saved(island(0, [(200, 100 + 5 * n, 50) for n in range(4)])),
    "a chequer": lambda: saved(island(0, [COLOURS[n] for n in (0, 1, 1, 0)])),
    "smooth colours": lambda: saved(island(0, COLOURS, lettered=True, smooth=True)),
    "colours in a JPEG": lambda: saved(island(0, COLOURS, smooth=True), "JPEG", quality=70),
    "a navy sea": lambda: saved(island(2, sea=(10, 20, 90))),
    "a cloudy sea": lambda: saved(with_textured_sea(island(), 0)),
    "a cloudy sea with no lines": lambda: saved(with_textured_sea(island(0, COLOURS), 0)),
    "a grainy sea": lambda: saved(with_textured_sea(island(), 20)),
    "a grainy sea with no lines": lambda: saved(with_textured_sea(island(0, COLOURS), 20)),
    "GIF": lambda: saved(island(), "GIF"),
    "BMP": lambda: saved(island(), "BMP"),
    "WebP": lambda: saved(island(), "WEBP"),
}


@pytest.mark.parametrize("style", STYLES)
def test_places_border_along_edges_and_not_at_corners(style):
    draft = read(STYLES[style](), names=NAMES)
    assert list(draft.layout.places) == list(CORNERS)
    assert borders(draft) == SIDES
    assert not draft.layout.wraps
    assert not draft.warnings
    for name in CORNERS:
        assert shape(draft, name).area == pytest.approx(140 * 100, rel=0.06)
        assert place_at(draft, *region(draft, name).anchor) == name
    assert Image.open(io.BytesIO(draft.artwork.painting), formats=["PNG", "JPEG"]).size == (400, 300)


@pytest.mark.parametrize("style", STYLES)
def test_with_no_names_places_are_numbered_and_the_sea_is_told_from_land(style):
    draft = read(STYLES[style]())
    assert {name: place.is_sea for name, place in draft.layout.places.items()} == {
        "Sea 1": True,
        **{f"Province {n}": False for n in (1, 2, 3, 4)},
    }
    assert len(draft.layout.borders) == 4 + 4


def test_the_gms_own_file_is_kept():
    data = saved(island())
    assert read(data).artwork.painting == data


def test_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned a quarter clockwise
    draft = read(saved(island().rotate(90, expand=True), "JPEG", exif=exif, quality=90), names=NAMES)
    assert borders(draft) == SIDES
    assert Image.open(io.BytesIO(draft.artwork.painting)).size == (400, 300)


def test_lines_on_a_transparent_ground():
    image = Image.new("RGBA", (400, 300))
    image.putalpha(island(2, ["white"] * 4, "white").convert("L").point(lambda value: 255 - value))
    assert borders(read(saved(image), names=NAMES)) == SIDES


def test_rows_of_one_name_are_islands_and_a_lake_is_no_place():
    image = island()
    pen = ImageDraw.Draw(image)
    pen.rectangle((10, 10, 16, 16), SAND, "black")
    pen.rectangle((360, 240, 390, 290), SAND, "black")
    pen.ellipse((70, 60, 100, 90), BLUE, "black")
    draft = read(
        saved(image), names=b"X;Y;Name;Terrain\n" + b"130;100;Ash;\n13;13;ash;Hills\n5;200;Gulf;sea\n"
    )
    assert (place_at(draft, 13, 13), place_at(draft, 85, 75)) == ("Ash", None)
    assert [(p.terrain, p.is_sea) for p in draft.layout.places.values()] == [("hills", False), ("sea", True)]
    assert "no row names the land at" in warnings(draft)
    assert len(draft.artwork.wasteland) == 2
    assert place_at(read(saved(image)), 85, 75) is None


def test_a_river_does_not_part_a_province():
    image = island()
    ImageDraw.Draw(image).line((100, 53, 110, 147), (90, 150, 240), 3)
    draft = read(saved(image))
    assert place_at(draft, 70, 100) == place_at(draft, 180, 100)


@pytest.mark.parametrize("road", ["white", "#ff4040"])
@pytest.mark.parametrize(("line", "fills"), [(2, [SAND] * 4), (0, COLOURS)])
def test_a_road_does_not_part_a_province(road, line, fills):
    image = island(line, fills)
    ImageDraw.Draw(image).line((60, 90, 340, 110), road, 2)
    draft = read(saved(image))
    assert place_at(draft, 270, 60) == place_at(draft, 270, 140) != place_at(draft, 270, 160)


def test_a_small_enclave_is_a_place():
    image = island()
    ImageDraw.Draw(image).circle((90, 80), 8, "red", "black")
    assert borders(read(saved(image), names=NAMES + b"Elm,90,80\n")) == {*SIDES, "Ash-Elm"}
    draft = read(saved(image))
    assert place_at(draft, 90, 80) != place_at(draft, 130, 100)


def test_a_gap_in_a_line_is_closed_between_two_names():
    image = island()
    ImageDraw.Draw(image).rectangle((195, 70, 205, 73), SAND)
    draft = read(saved(image), names=NAMES.replace(b"270,100", b"215,100"), names_file="names.csv")
    assert borders(draft) == SIDES
    assert place_at(draft, 190, 100) == "Ash"
    assert "names.csv, line 3: 'Ash' and 'Birch' are in one area" in warnings(draft)


def world():
    """One continent lies across the picture's edge, with a border on its right half."""
    image = Image.new("RGB", (400, 300), BLUE)
    pen = ImageDraw.Draw(image)
    for box in ((-9, 60, 80, 200), (300, 60, 409, 200), (150, 100, 230, 260)):
        pen.rectangle(box, SAND, "black")
    return saved(image)


def test_a_map_that_wraps_is_recognised():
    names = b"name,x,y\nWest,40,100\nEast,350,100\nMiddle,190,150\n"
    assert borders(read(world(), names=names)) == {"East-West"}
    assert borders(read(world(), names=names, wraps=False)) == set()
    draft = read(world())
    assert draft.layout.wraps
    assert place_at(draft, 40, 100) == place_at(draft, 350, 100) != place_at(draft, 190, 150)


def test_a_grid_wraps_only_if_it_is_said_to():
    image = Image.new("RGB", (300, 100))
    for n in range(3):
        image.paste(COLOURS[n], (100 * n, 0, 100 * n + 100, 100))
    assert len(read(saved(image)).layout.borders) == 2
    assert len(read(saved(image), wraps=True).layout.borders) == 3


def test_an_open_sea_can_be_cut_into_zones():
    draft = read(saved(island()), names=NAMES, sea_zones=True)
    places, neighbours = draft.layout.places, draft.layout.neighbours
    assert sum(place.is_sea for place in places.values()) > 1
    assert all(any(places[other].is_sea for other in neighbours[name]) for name in CORNERS)


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        (b"place,x,y\nAsh,1,1\n", "line 1: the table needs the headings name, x and y"),
        (b"name,x,y\nAsh,1,1\nElm,400,1\n", "line 3: 'Elm' is outside the picture, which is 400 by 300"),
        (b"name,x,y\nAsh,left,1\n", "line 2: 'left' is not a number"),
        (b"name,x,y\n,1,1\n", "line 2: the row has no name"),
        (b"name,x,y\nAsh,1,1\nElm,1,1\n", "line 3: 'Elm' is at the very point of 'Ash'"),
        (b"name,x,y,terrain\nAsh,1,1,sea\nAsh,2,2,hills\n", "line 3: 'Ash' has the terrain 'sea'"),
    ],
)
def test_a_fault_in_the_names_gives_its_line(table, fault):
    assert f"names.csv, {fault}" in refusal(saved(island()), names=table, names_file="names.csv")


def test_a_damaged_picture_is_refused():
    assert "cut short or damaged" in refusal(saved(island())[:300])


def test_too_many_pixels_are_refused_from_the_header_alone(monkeypatch):
    monkeypatch.setattr(limits, "MAP_PIXELS", 400 * 300 - 1)
    assert "limit of 119,999 pixels" in refusal(saved(island())[:100])


def test_any_pixels_give_a_map_or_a_refusal():
    chance = np.random.default_rng(0)
    for shades, side in [(1, 4), (2, 5), (2, 40), (3, 40), (256, 40)] * 3:
        image = Image.fromarray(
            (chance.integers(0, shades, (side, side, 3)) * (255 // shades)).astype(np.uint8)
        )
        for options in ({}, {"names": b"name,x,y\nAsh,0,0\nElm,1,0\nOak,3,3\n"}, {"wraps": True}):
            try:
                draft = read(saved(image), sea_zones=True, **options)
            except Refusal as fault:
                assert "the picture has no" in str(fault)  # noqa: PT017
            else:
                assert len(draft.artwork.regions) == len(draft.layout.places) > 0


def test_named_water_with_no_terrain_is_pointed_out():
    draft = read(saved(island()), names=NAMES + b"Gulf,5,5\n")
    assert not draft.layout.places["Gulf"].is_sea
    assert "until given the terrain 'sea': 'Gulf'" in warnings(draft)
