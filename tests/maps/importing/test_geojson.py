import gzip
import json
from decimal import Decimal

import pytest

from tests.maps.importing.support import borders, read, refusal, region, shape, warnings
from turnwright.common import limits


def box(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]


def feature(name, *polygons, **properties):
    outline = {"type": "MultiPolygon", "coordinates": [[ring] for ring in polygons]}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": outline}


def collection(*features):
    return json.dumps({"type": "FeatureCollection", "features": features}, indent=1).encode()


def row(*names):
    return collection(*(feature(name, box(n, 0, n + 1, 1)) for n, name in enumerate(names)))


@pytest.mark.parametrize("unit", [0.0001, 1, 100_000])
@pytest.mark.parametrize("slip", [0, 0.001, -0.001])
def test_edges_border_and_corners_do_not_though_they_are_a_little_apart(unit, slip):
    corners = {"Ash": (0, 0), "Birch": (1, 0), "Cedar": (0, 1), "Dale": (1, 1), "Elm": (2.05, 0)}
    boxes = {name: (x + slip, y + slip, x + 1 - slip, y + 1 - slip) for name, (x, y) in corners.items()}
    draft = read(collection(*(feature(name, box(*(n * unit for n in at))) for name, at in boxes.items())))
    assert borders(draft) == {"Ash-Birch", "Ash-Cedar", "Birch-Dale", "Cedar-Dale"}
    assert shape(draft, "Ash").touches(shape(draft, "Birch"))
    assert region(draft, "Cedar").anchor[1] < region(draft, "Ash").anchor[1]  # north is up
    assert "nothing borders Elm" in warnings(draft)


@pytest.mark.parametrize(("overlap", "across_the_gap"), [(0, set()), (0.02, {"Birch-Cedar"})])
def test_gaps_are_borders_in_a_file_that_has_overlaps_as_wide(overlap, across_the_gap):
    sides = {
        "Ash": (0, 1 + overlap),
        "Birch": (1, 2),
        "Cedar": (2.02, 3),
        "Strip": (3, 3.02),
        "Dale": (3.02, 4),
        "Isle": (4.1, 5),
    }
    draft = read(
        collection(*(feature(name, box(left, 0, right, 1)) for name, (left, right) in sides.items()))
    )
    assert borders(draft) == {"Ash-Birch", "Cedar-Strip", "Dale-Strip", *across_the_gap}


def test_an_edge_need_not_have_the_same_points_and_an_enclave_needs_no_hole():
    draft = read(
        collection(
            feature("Ash", box(0, 0, 4, 4), box(9, 0, 10, 1)),
            feature("Birch", box(4, 1, 9, 2)),
            feature("Cedar", box(1, 1, 2, 2)),
            feature("Dale", box(10, 0, 11, 1)),
        )
    )
    assert borders(draft) == {"Ash-Birch", "Ash-Cedar", "Ash-Dale"}
    assert shape(draft, "Ash").area == pytest.approx(16 * shape(draft, "Cedar").area, rel=0.01)


@pytest.mark.parametrize(
    "across",
    [[box(175, 0, -175, 10)], [box(175, 0, 185, 10)], [box(175, 0, 180, 10), box(-180, 0, -175, 10)]],
)
def test_a_region_across_the_antimeridian_is_drawn_whole(across):
    west, east = feature("West", box(165, -1, 175, 10)), feature("East", box(-175, -1, -165, 10))
    draft = read(collection(west, feature("Mid", *across), east))
    assert borders(draft) == {"Mid-West", "East-Mid"}
    assert not draft.layout.wraps
    assert len(region(draft, "Mid").rings) == 1
    assert sorted(draft.layout.places, key=lambda name: region(draft, name).anchor) == ["West", "Mid", "East"]


def test_a_world_wraps():
    data = collection(
        *(feature(name, box(120 * n - 180, -90, 120 * n - 60, 50)) for n, name in enumerate("ABC"))
    )
    draft = read(data)
    assert borders(draft) == {"A-B", "B-C", "A-C"}
    assert shape(draft, "C").bounds[2:] == (draft.artwork.width, draft.artwork.height)
    assert borders(read(data, wraps=False)) == {"A-B", "B-C"}


@pytest.mark.parametrize(("plain", "ratio"), [(False, 0.5), (True, 1)])
def test_a_degree_of_longitude_is_half_as_long_at_sixty_north(plain, ratio):
    draft = read(collection(feature("Ash", box(0, 59, 2, 61))), plain_coordinates=plain)
    left, top, right, bottom = shape(draft, "Ash").bounds
    assert (right - left) / (bottom - top) == pytest.approx(ratio, rel=0.01)


def test_properties_give_names_owners_terrain_and_figures():
    data = collection(
        feature(
            "x", box(0, 0, 1, 1), TITLE="Ash", Realm="North", POP=1.1, terrain="Hills", rank=2, Ore="1,500"
        ),
        feature("y", box(1, 0, 2, 1), TITLE="Gulf", Realm=None, POP=float("nan"), terrain="ocean"),
    )
    draft = read(data, name_by="title", owner_by="Realm", figures=("people=POP", "Ore"))
    ash, gulf = draft.layout.places["Ash"], draft.layout.places["Gulf"]
    assert (ash.terrain, ash.figures) == ("hills", {"people": Decimal("1.1"), "ore": 1500})
    assert (gulf.terrain, gulf.is_sea, gulf.figures) == ("sea", True, {"people": 0, "ore": 0})
    assert (draft.owners, draft.unused_figures) == ({"Ash": "North"}, ["rank"])
    assert "did you mean 'TITLE'" in refusal(data, name_by="TITEL")
    assert "feature 1 (x): its 'Realm' cannot be a figure" in refusal(data, figures=("Realm",))


def test_names_are_made_valid_and_distinct():
    draft = read(row("Ash", "ash", "Ash 2", "Zone #4: east", None, "Elm\ud83c", "a" * 90))
    assert list(draft.layout.places) == [
        "Ash",
        "ash 3",
        "Ash 2",
        "Zone 4 east",
        "Province 1",
        "Elm",
        "a" * 80,
    ]
    assert "'ash' is now 'ash 3'" in warnings(draft)
    assert "want of a name: feature 5" in warnings(draft)


def test_features_with_no_area_are_left_out_and_crossed_outlines_are_mended():
    town = {"properties": {"name": "Town"}, "geometry": {"type": "Point", "coordinates": [0, 0]}}
    draft = read(collection(town, feature("Bow", [[0, 0], [2, 2], [2, 0], [0, 2], [0, 0]])))
    assert len(region(draft, "Bow").rings) == 2
    assert warnings(draft) == "left out for having no area: feature 1 (Town)"


def test_sea_zones_fill_the_water_and_join_every_island():
    islands = [feature(f"Isle {n}", box(7 * n, n % 3 * 6, 7 * n + 2, n % 3 * 6 + 2)) for n in range(6)]
    draft = read(collection(*islands), sea_zones=True)
    layout, reached = draft.layout, ["Isle 0"]
    for name in reached:
        reached += [other for other in layout.neighbours[name] if other not in reached]
    assert set(reached) == set(layout.places)
    assert layout.places["Sea of Isle 0"].is_sea
    covered = sum(shape(draft, name).area for name in layout.places)
    assert covered == pytest.approx(draft.artwork.width * draft.artwork.height)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_may_be_saved_in_any_unicode_and_gzipped(encoding):
    data = row("Ash", "Elm").decode().replace("Elm", "Élan").encode(encoding)
    assert borders(read(gzip.compress(data))) == {"Ash-Élan"}


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "the file is empty"),
        (b"Dear GM", "this is not a map"),
        (b'<?xml version="1.0"?><svg>', "SVG"),
        (b'{"type": "Topology", "arcs": []}', "TopoJSON"),
        (b'{"turn": 1}', "this JSON is not a map"),
        (b'{\n"features": [\n{]}', "line 3: the JSON is damaged at column 2"),
        (b'{\n"features": [', "line 2: the JSON is cut short"),
        (b'{"features": ' + b"[" * 100_000, "too many brackets"),
        (gzip.compress(row("Ash"))[:-20], "gzip file is cut short"),
        (collection(), "no feature has an area"),
        (collection(7), "feature 1 is damaged"),
        (collection(feature("Ash", [[0, 0], [1, "one"], [2, 0]])), "feature 1 (Ash) is damaged"),
        (collection(feature("Ash", [[0, 0], [1], [2, 0]])), "feature 1 (Ash) has a point that lacks"),
        (collection(feature("Ash", [[0, 0], [1, 1]])), "fewer than three points"),
        (collection(feature("Ash", box(0, 0, 1e300, 1))), "too large"),
        (row("Ash").replace(b'"name"', b'"ADMIN"'), "--name-by which of 'ADMIN'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_names_its_fault(data, fault):
    assert fault in refusal(data)


@pytest.mark.parametrize(
    ("limit", "size"), [("PLACES", 2), ("MAP_POINTS", 10), ("MAP_BYTES", len(row("A", "B")))]
)
def test_a_limit_can_be_reached_and_not_passed(monkeypatch, limit, size):
    data = gzip.compress(row("A", "B"))
    monkeypatch.setattr(limits, limit, size)
    assert borders(read(data)) == {"A-B"}
    monkeypatch.setattr(limits, limit, size - 1)
    assert f"limit of {size - 1:,}" in refusal(data)


def test_two_spellings_of_an_owner_are_one_owner():
    ash, elm = feature("Ash", box(0, 0, 1, 1), owner="North"), feature("Elm", box(1, 0, 2, 1), owner="NORTH")
    assert read(collection(ash, elm)).owners == {"Ash": "North", "Elm": "North"}
