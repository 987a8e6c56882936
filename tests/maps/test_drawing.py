import io
from decimal import Decimal

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from tests.maps.scenes import BLUE, RED, of_class, pixels, row, square, svg, words
from turnwright.maps.artwork import Artwork, Region
from turnwright.maps.colours import PALETTE, assign
from turnwright.maps.drawing import colouring, to_png, to_svg
from turnwright.maps.layout import Border, Layout, Place
from turnwright.maps.scene import ForceMarker, Scene, Shading

WATER, UNCLAIMED = (0xBC, 0xD8, 0xE4), (0xEF, 0xE8, 0xD4)
OWNERS = {"Ash": "West", "Birch": "West", "Cedar": "East"}


def is_red(pixel):
    return pixel[0] > 150 and max(pixel[1:]) < 110


def is_blue(pixel):
    return pixel[2] > 150 and max(pixel[:2]) < 110


def darkness_of_line(image, x):
    """How much darker the line at x is than the ground beside it."""
    return sum(image.getpixel((x - 12, 8))) - min(sum(image.getpixel((x + dx, 8))) for dx in (-1, 0))


def test_places_have_their_owners_colours():
    image = pixels(*row("Ash", "Birch", "Cedar", "Dale", owners=OWNERS))
    assert is_red(image.getpixel((20, 8)))
    assert is_blue(image.getpixel((220, 8)))
    assert image.getpixel((320, 8)) == UNCLAIMED


def test_a_national_border_is_strong_an_inner_one_faint_and_a_merged_place_has_none():
    scene, artwork = row("Ash", "Birch", "Cedar", owners=OWNERS)
    image = pixels(scene, artwork)
    assert darkness_of_line(image, 200) > 2 * darkness_of_line(image, 100) > 0
    merged = Layout({"Ash": Place(regions=(0, 1)), "Cedar": Place(regions=(2,))})
    scene = replace(scene, layout=merged, owners={"Ash": "West"})
    assert darkness_of_line(pixels(scene, artwork), 100) == 0


def test_a_hole_is_a_lake_and_the_edge_of_the_map_is_no_coast():
    scene, artwork = row("Ash")
    holed = Region((10, 10), 10, (*square(0).rings, *square(20, 20, 60).rings))
    image = pixels(scene, replace(artwork, regions=(holed,)))
    assert image.getpixel((50, 50)) == WATER
    assert image.getpixel((0, 50)) == image.getpixel((50, 0)) == UNCLAIMED


def test_a_place_that_changed_hands_is_striped_with_its_old_colour():
    image = pixels(*row("Ash", "Birch", "Cedar", owners=OWNERS, former_owners={"Birch": "East"}))
    across = [image.getpixel((x, 12)) for x in range(110, 190)]
    assert sum(map(is_red, across)) > 2 * sum(map(is_blue, across)) > 0
    assert not any(is_blue(image.getpixel((x, 12))) for x in range(10, 90))


def test_what_is_out_of_sight_is_dimmed_even_where_one_place_lies_on_another():
    scene, artwork = row("Ash", "Birch", in_sight=frozenset({"Ash"}))
    places = scene.layout.places | {"Fort": Place(regions=(2,))}
    artwork = replace(artwork, regions=(*artwork.regions, square(130, 30, 40)))
    image = pixels(replace(scene, layout=Layout(places)), artwork)
    assert image.getpixel((50, 50)) == UNCLAIMED
    assert sum(image.getpixel((115, 15))) < sum(UNCLAIMED) - 60
    assert sum(image.getpixel((150, 50))) < sum(UNCLAIMED) - 60


def test_a_page_can_tell_places_and_forces_apart():
    forces = (
        ForceMarker("West", "Vanguard", "Birch", 12, came_by=("Ash",), route=("Cedar",)),
        ForceMarker("East", "Navy", "Birch", 3, is_fleet=True),
    )
    scene, artwork = row("Ash", "Birch", "Cedar", owners=OWNERS, forces=forces, battles=frozenset({"Birch"}))
    root = svg(scene, artwork, zoomable=True, frame=False)
    assert {place.get("data-place"): place.get("data-owner") for place in of_class(root, "place")} == OWNERS
    drawn = [
        (force.get("data-force"), force.get("data-place"), words(force)) for force in of_class(root, "force")
    ]
    assert drawn == [("Vanguard", "Birch", ["12"]), ("Navy", "Birch", ["3"])]
    assert [arrow.get("data-force") for arrow in of_class(root, "move") + of_class(root, "route")] == [
        "Vanguard",
        "Vanguard",
    ]
    assert [battle.get("data-place") for battle in of_class(root, "battle")] == ["Birch"]
    assert "Test" not in words(root)


def test_a_crowd_of_forces_is_summed_by_power_in_a_still_picture():
    forces = tuple(ForceMarker("West", f"Army {number}", "Ash", number) for number in range(1, 11))
    scene, artwork = row("Ash", forces=forces)
    assert [words(force) for force in of_class(svg(scene, artwork), "force")] == [["55"]]
    assert len(of_class(svg(scene, artwork, zoomable=True), "force")) == 10


def test_the_legend_counts_places_and_explains_only_the_symbols_in_use():
    (legend,) = of_class(
        svg(*row("Ash", "Birch", "Cedar", owners=OWNERS, sieges=frozenset({"Ash"}))), "legend"
    )
    assert words(legend) == ["West", "(2)", "East", "(1)", "Siege"]


def test_names_stay_text_and_nothing_needs_a_style_or_a_script():
    name = """<script>&"it's"</script>"""
    scene, artwork = row(
        name,
        "Bad\x00\ud800",
        title=name,
        subtitle=name,
        owners={name: f"{name}s"},
        forces=(ForceMarker(f"{name}s", name, name, 1),),
    )
    root = svg(scene, artwork, zoomable=True)
    assert of_class(root, "place")[0].get("data-place") == name
    assert name in words(root)
    assert not root.findall(".//{*}script") + root.findall(".//{*}style") + root.findall(".//*[@style]")
    assert to_png(scene, artwork, size=200).startswith(b"\x89PNG")


@pytest.mark.parametrize("script", ["Łęczyca", "Ελλάς", "Новгород"])
def test_the_shipped_font_has_latin_greek_and_cyrillic(script):
    """If it lacked them, every letter would be the same box, and so would the name written backwards."""
    one, other = (
        Image.open(io.BytesIO(to_png(*row("A", title=title), size=50))) for title in (script, script[::-1])
    )
    assert ImageChops.difference(one.convert("L"), other.convert("L")).getbbox()


def test_on_a_map_that_wraps_a_move_takes_the_short_way_round():
    force = ForceMarker("West", "Vanguard", "Ash", 1, came_by=("Dale",))
    image = pixels(*row("Ash", "Birch", "Cedar", "Dale", wraps=True, forces=(force,)))
    crossed = [any(is_red(image.getpixel((x, y))) for y in range(100)) for x in (3, 200, 396)]
    assert crossed == [True, False, True]


def test_a_shape_that_runs_over_the_edge_of_a_map_that_wraps_comes_in_at_the_other():
    scene, _ = row("Ash", wraps=True, owners={"Ash": "West"})
    image = pixels(scene, Artwork(400, 100, (square(330),)))
    assert is_red(image.getpixel((15, 8)))
    assert image.getpixel((100, 8)) == WATER


@pytest.mark.parametrize("kind", ["strait", "edge"])
def test_a_border_between_places_that_do_not_touch_is_drawn_as_a_line(kind):
    scene, _ = row("Ash", "Birch")
    artwork = Artwork(300, 120, (square(0, 10), square(200, 10)))
    joined = replace(scene, layout=replace(scene.layout, borders=(Border("Ash", "Birch", kind),)))
    parted = replace(scene, layout=replace(scene.layout, borders=()))
    left, _, right, _ = ImageChops.difference(pixels(joined, artwork), pixels(parted, artwork)).getbbox()
    assert 90 < left <= 100
    assert 200 <= right < 210


def painted(**scene):
    painting, file = Image.new("RGB", (400, 200), "white"), io.BytesIO()
    painting.paste("black", (0, 0, 40, 40))
    painting.paste("green", (200, 0, 400, 200))
    painting.save(file, "png")
    scene, artwork = row("Ash", "Birch", **scene)
    return scene, replace(artwork, painting=file.getvalue())


def test_a_painting_shows_through_its_owners_tint_and_is_untouched_elsewhere():
    image = pixels(*painted(owners={"Ash": "West"}))
    over_black, over_white = image.getpixel((8, 8)), image.getpixel((60, 8))
    assert is_red(over_white)
    assert sum(over_white) - sum(over_black) > 200
    assert image.getpixel((150, 50)) == pytest.approx((0, 128, 0), abs=3)


def test_a_painting_can_be_given_by_its_address():
    assert "data:image" in to_svg(*painted())
    (painting,) = of_class(svg(*painted(), painting_url="/art?a=1&b=2"), "painting")
    assert painting.get("href") == "/art?a=1&b=2"


@pytest.mark.parametrize("anchors", [[(100, 100), (300, 100)], [(100, 100), (300, 100), (300, 100)]])
def test_stars_have_their_owners_space_around_them_and_starways_their_length(anchors):
    places = {f"Star {index}": Place(regions=(index,)) for index in range(len(anchors))}
    layout = Layout(places, (Border("Star 0", "Star 1", "starway", Decimal("7.5")),))
    scene = Scene(title="Test", layout=layout, owners={"Star 0": "West"}, colours={"West": RED})
    artwork = Artwork(400, 200, tuple(map(Region, anchors)), "stars")
    image = pixels(scene, artwork)
    owned, unowned = image.getpixel((80, 80)), image.getpixel((320, 80))
    assert owned[0] > unowned[0] + 30
    assert {"Star 0", "Star 1", "7.5"} <= set(words(svg(scene, artwork)))


def test_an_arrow_that_comes_down_to_a_star_ends_above_its_fleet():
    layout = Layout({"Top": Place(regions=(0,)), "Low": Place(regions=(1,))})
    fleet = ForceMarker("West", "Navy", "Low", 1, is_fleet=True, came_by=("Top",))
    scene = Scene(title="Test", layout=layout, colours={"West": RED}, forces=(fleet,))
    image = pixels(scene, Artwork(1200, 800, (Region((600, 100)), Region((600, 700))), "stars"))
    crossed = [any(is_red(image.getpixel((x, y))) for x in range(500, 700)) for y in (630, 657, 680)]
    assert crossed == [True, False, True]  # the arrow, a gap, and the fleet


@pytest.mark.parametrize("style", ["provinces", "stars"])
@pytest.mark.parametrize("regions", [(), (Region((5, 0)),)])
def test_a_map_with_next_to_nothing_on_it_still_draws(style, regions):
    layout = Layout({"Nowhere": Place(), "Ash": Place(regions=tuple(range(len(regions))))})
    scene = Scene(
        title="", layout=layout, owners={"Ash": "West"}, forces=(ForceMarker("West", "A", "Nowhere", 1),)
    )
    assert to_png(scene, Artwork(5_000, 1, regions, style), size=100).startswith(b"\x89PNG")


def test_a_figure_is_shaded_from_light_to_dark_in_classes_of_equal_size():
    names = [f"P{number}" for number in range(12)]
    values = {name: Decimal(10**number) for number, name in enumerate(names)}
    shades = colouring(row(*names, shading=Shading("People", values))[0])
    assert [swatch.label for swatch in shades.legend[:2]] == ["1 to 10", "100 to 1,000"]
    assert {swatch.places for swatch in shades.legend} == {2}
    brightness = [sum(bytes.fromhex(shades.fills[name][1:])) for name in names]
    assert brightness == sorted(brightness, reverse=True)


def test_terrain_is_known_by_the_words_in_its_name():
    terrains = {"A": "forest", "B": "Temperate deciduous forest", "C": "desert", "D": "crystal wastes"}
    layout = Layout({name: Place(terrain) for name, terrain in terrains.items()})
    fills = colouring(Scene(title="", layout=layout, by_terrain=True)).fills
    assert fills["A"] == fills["B"]
    assert len(set(fills.values())) == 3


def test_a_hundred_powers_each_have_a_look_of_their_own():
    scene, artwork = row("Ash", colours=assign(f"Power {number}" for number in range(100)))
    (legend,) = of_class(svg(scene, artwork), "legend")
    assert len({tuple(box.get("fill") for box in entry.findall("{*}path")) for entry in legend}) == 100
    assert sum(not swatch.pattern for swatch in colouring(scene).legend) == len(PALETTE)


def test_of_two_powers_with_one_colour_the_later_is_patterned():
    image = pixels(
        *row("Ash", "Cedar", owners={"Ash": "West", "Cedar": "East"}, colours={"West": BLUE, "East": BLUE})
    )
    assert len(image.crop((10, 2, 40, 18)).getcolors()) == 1
    assert len(image.crop((150, 2, 180, 18)).getcolors()) > 1
