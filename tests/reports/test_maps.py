"""Battle maps, as text and as SVG."""

import re
from itertools import combinations, pairwise
from math import dist
from xml.etree import ElementTree

import msgspec
import pytest

from turnwright.battles.geometry import HEX_DIRECTIONS
from turnwright.reports.formats import FORMATS, render
from turnwright.reports.formats.maps import map_svg, map_text
from turnwright.reports.model import Area, Code, Document, Map, Marker, Scale, Section

SKIRMISH = Map(
    [
        Marker("Guard", "Red", (0, 0), "Tank, power 12", came_from=(-1, -1)),
        Marker("Guns", "Red", (0, 1), out=True),
        Marker("Foot", "Blue", (3, 1)),
        Marker("Horse", "Blue", (3, 1)),
    ],
    sides=["Red", "Green", "Blue"],
    areas=[Area("cover", (1, -1, 2, 0)), Area("water", (2, -50, 2, 50)), Area("lava", (5, 3, 9, 9))],
    scale=Scale("squares", "1 dm"),
)
SIDES = [f"Side {n}" for n in range(12)]
CROWDS = {
    "one square": lambda n: (7, -7),
    "a block": lambda n: (n % 20, n // 20),
    "a line": lambda n: (-n, 0),
    "a column": lambda n: (0, n * 12),
    "scattered": lambda n: (n * 1237 % 5000 - 2500, n * n * 31 % 5000 - 2500),
}
every_crowd = pytest.mark.parametrize("crowd", CROWDS)


def army(crowd: str) -> Map:
    return Map([Marker(f"Unit {n}", SIDES[n % 12], CROWDS[crowd](n)) for n in range(400)], SIDES)


def pair(one: tuple[int, int], other: tuple[int, int], *areas: Area) -> Map:
    return Map([Marker("One", "Red", one), Marker("Other", "Blue", other)], ["Red", "Blue"], areas)


def part(block: Map, name: str) -> ElementTree.Element:
    return ElementTree.fromstring(map_svg(block)).find(f"*[@class='{name}']")


def tokens(block: Map) -> dict[str, ElementTree.Element]:
    groups = (g for g in part(block, "field") if "unit" in g.get("class", ""))
    return {g.findtext("{*}text"): g for g in groups}


def numbers(text: str) -> tuple[float, ...]:
    return tuple(map(float, re.findall(r"-?[\d.]+", text)))


def box(polygon: ElementTree.Element) -> tuple[float, ...]:
    points = numbers(polygon.get("points"))
    return min(points[::2]), min(points[1::2]), max(points[::2]), max(points[1::2])


def words(element: ElementTree.Element) -> str:
    return " ".join(" ".join(element.itertext()).split())


def test_a_small_battle_in_text():
    assert map_text(SKIRMISH).split("\n") == [
        " 3 | .  .  .  .  ~~ .  .  %%",
        " 2 | .  .  .  .  ~~ .  .  .",
        " 1 | .  .  a2 .  ~~ C* .  .",
        " 0 | .  .  A1 ## ~~ .  .  .",
        "-1 | .  .  .  ## ~~ .  .  .",
        "-2 | .  .  .  .  ~~ .  .  .",
        "   +-+-----+-----+-----+----",
        "     -2    0     2     4",
        "",
        "A cell is 1 square. A square is 1 dm.",
        ". open   # cover   ~ water   % lava",
        "A* several units of side A   ** units of several sides",
        "A label in lower case is a unit that is out.",
        "",
        "Red",
        "  A1  Guard at (0,0) from (-1,-1); Tank, power 12",
        "  A2  Guns at (0,1); out",
        "",
        "Blue",
        "  C1  Foot at (3,1)",
        "  C2  Horse at (3,1)",
    ]


def test_a_wide_field_is_scaled_and_keeps_a_narrow_river():
    # With its margins the field is 5,625 squares across, and there is room for 21 cells.
    text = map_text(pair((-2500, -1), (2500, 0), Area("water", (10, -9000, 10, 9000))))
    assert "A cell is 300 x 300 squares" in text
    assert f" -300 | .  A1 {'.  ' * 8}~~ " in text
    assert f"    0 | {'.  ' * 10}~~ {'.  ' * 7}B1 ." in text


def test_enemies_in_one_cell_have_a_sign_of_their_own():
    assert " 0 | .  .  ** .  .\n" in map_text(pair((0, 0), (0, 0)))


def test_sides_beyond_the_list_and_the_alphabet_have_letters():
    block = Map([Marker("Stray", "Pirates", (0, 0))], [str(n) for n in range(26)])
    assert map_text(block).endswith("Pirates\n  AA1  Stray at (0,0)")
    assert list(tokens(block)) == ["AA1"]


@every_crowd
@pytest.mark.parametrize("grid", ["squares", "hexes"])
def test_text_keeps_its_size_and_lists_every_unit(crowd, grid):
    block = msgspec.structs.replace(army(crowd), scale=Scale(grid))
    text = map_text(block)
    assert max(map(len, text.split("\n"))) <= 72
    assert text.count(" | ") <= 30
    assert all(f" {m.name} at ({m.at[0]},{m.at[1]})" in text for m in block.markers)


@every_crowd
def test_no_token_covers_another_or_leaves_the_field(crowd):
    block = army(crowd)
    places = [numbers(token.get("transform")) for token in tokens(block).values()]
    _, _, width, height = box(part(block, "field").find("{*}polygon"))
    assert len(places) == 400
    assert all(max(abs(x - u), abs(y - v)) >= 30 for (x, y), (u, v) in combinations(places, 2))
    assert all(0 < x < width and 0 < y < height for x, y in places)


def test_tokens_stand_on_their_squares_with_y_upward():
    # From -2 to 7 each way: ten squares of 42 pixels.
    drawn = tokens(pair((0, 0), (5, 5)))
    assert numbers(drawn["A1"].get("transform")) == (105, 315)
    assert numbers(drawn["B1"].get("transform")) == (315, 105)


def test_areas_are_cut_to_the_field_and_drawn_in_order():
    areas = Area("lava", (0, 0, 1, 99)), Area("water", (1, 1, 1, 1)), Area("cover", (50, 50, 60, 60))
    _ground, *drawn, _border = part(pair((0, 0), (5, 5), *areas), "field").findall("{*}polygon")
    assert [box(area) for area in drawn] == [(84, 0, 168, 336), (126, 252, 168, 294)]


def test_a_hexs_six_neighbours_are_drawn_equally_far_from_it():
    markers = [Marker(str(at), "Red", at) for at in [(0, 0), *HEX_DIRECTIONS]]
    drawn = tokens(Map(markers, ["Red"], scale=Scale("hexes")))
    centre, *ring = (numbers(token.get("transform")) for token in drawn.values())
    sides = [dist(centre, each) for each in ring] + [dist(*two) for two in pairwise(ring)]
    assert sides == pytest.approx([sides[0]] * 11, abs=0.02)


def test_neighbours_in_a_melee_keep_to_their_hexes():
    markers = [Marker(str(at), "Red", at) for at in [(0, 0), *HEX_DIRECTIONS, (9, 0)]]
    assert "tied to a dot" not in words(part(Map(markers, ["Red"], scale=Scale("hexes")), "legend"))


def test_rows_of_hexes_are_staggered_in_text():
    markers = [Marker("One", "Red", (0, 0)), Marker("Other", "Blue", (0, 1))]
    lines = map_text(Map(markers, ["Red", "Blue"], scale=Scale("hexes", "2 m"))).split("\n")
    assert lines[2:4] == ["       1 / .   .   B1  .   .", "     0 / .   .   A1  .   ."]
    assert "A cell is 1 hex. A hex is 2 m. Columns lean right." in lines


@pytest.mark.parametrize("draw", [map_text, map_svg])
def test_a_measured_field_speaks_of_no_squares(draw):
    drawn = draw(Map(SKIRMISH.markers, ["Red"], scale=Scale("tape", "inches")))
    assert "Distances are in inches" in " ".join(drawn.split())
    assert "square" not in drawn


def test_an_arrow_runs_from_the_last_square_to_the_token():
    markers = [
        Marker("Moved", "Red", (5, 0), came_from=(0, 0)),
        Marker("Held", "Red", (5, 5), came_from=(5, 5)),
    ]
    [(shaft, _head)] = part(Map(markers, ["Red"]), "field").findall("*[@class='move']")
    assert numbers(shaft.get("points")) == (105, 315, 298, 315)


def test_units_that_share_a_square_are_tied_to_it():
    threads = part(pair((0, 0), (0, 0)), "field").findall("{*}polyline")
    assert [numbers(thread.get("points"))[:2] for thread in threads] == [(210, 210)] * 2


def test_each_side_has_a_shape_of_its_own_and_keeps_its_look_alone():
    markers = [Marker("Unit", side, (n, 0)) for n, side in enumerate(SIDES)]
    together = tokens(Map(markers, SIDES))
    assert len({token[0].get("d") for token in together.values()}) == 12
    assert tokens(Map(markers[-1:], SIDES))["L1"][0].attrib == together["L1"][0].attrib


def test_a_wreck_is_not_filled_with_its_sides_colour():
    drawn = tokens(SKIRMISH)
    assert drawn["A1"][0].get("fill") not in {shape.get("fill") for shape in drawn["A2"]}


def test_the_svg_stands_alone_and_says_what_it_shows():
    svg = ElementTree.fromstring(map_svg(SKIRMISH))
    assert svg.tag == "{http://www.w3.org/2000/svg}svg"
    assert svg.findtext("{*}title") == "Battle map"
    assert "Blue: C1 Foot at (3,1). C2 Horse at (3,1)." in svg.findtext("{*}desc")
    legend = words(part(SKIRMISH, "legend"))
    assert "open cover water lava A square is 1 dm." in legend
    assert "Red A1 Guard at (0,0) from (-1,-1); Tank, power 12 A2 Guns at (0,1); out" in legend


def test_users_text_stays_text():
    text = "<a>&\x1b\n\ud800\uffff"
    block = Map([Marker(text, text, (0, 0), text)], [text], ground=text, scale=Scale("squares", text))
    assert words(part(block, "legend")).count("<a>&\ufffd \ufffd\ufffd") == 5
    assert map_text(block).count("<a>&\ufffd \ufffd") == 5


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "html"])
def test_a_map_is_its_text_in_a_code_block(format):
    as_code = Document("", [Code(map_text(SKIRMISH))])
    assert render(Document("", [SKIRMISH]), format) == render(as_code, format)


def test_a_page_holds_the_svg_with_no_style_that_its_policy_would_block():
    assert map_svg(SKIRMISH) in render(Document("", [SKIRMISH]), "html")
    assert "style" not in map_svg(SKIRMISH)


@pytest.mark.parametrize("format", FORMATS)
def test_a_map_with_no_markers_is_left_out(format):
    empty = Section("Field", [Map([], ["Red"])])
    assert render(Document("T", [empty]), format) == render(Document("T", []), format)


def test_a_map_survives_json():
    document = Document("", [SKIRMISH])
    assert msgspec.json.decode(msgspec.json.encode(document), type=Document) == document
