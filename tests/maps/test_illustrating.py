from decimal import Decimal
from itertools import combinations, pairwise

import pytest

from tests.maps.generated import anchors, crossings, edges, holds, touching
from turnwright.maps.editing import AddBorder, AddPlace, apply_edits
from turnwright.maps.generating import generate_map, illustrate
from turnwright.maps.layout import Border, Layout, Place

CHAIN = list(pairwise(range(5)))
SQUARES = [(n, n + 1) for n in range(9) if n % 3 < 2] + [(n, n + 3) for n in range(6)]
WHEEL = [(0, n) for n in range(1, 8)] + list(pairwise([*range(1, 8), 1]))
TREE = [(n, (n - 1) // 3) for n in range(1, 13)]


def layout_of(count, pairs):
    return Layout({f"P{n}": Place() for n in range(count)}, tuple(Border(f"P{a}", f"P{b}") for a, b in pairs))


def with_star(layout, name, *others):
    ways = [AddBorder(name, other, "starway", Decimal(3)) for other in others]
    return apply_edits(layout, [AddPlace(name), *ways]).layout


def furthest_moved(before, after):
    """Against the others, in lengths of the average border."""
    old, new = anchors(*before), anchors(*after)
    shift = sum(new[name] - old[name] for name in old) / len(old)
    spans = [abs(old[border.one] - old[border.other]) for border in before.layout.borders]
    return max(abs(new[name] - old[name] - shift) for name in old) / (sum(spans) / len(spans))


@pytest.mark.parametrize(
    ("count", "pairs"),
    [
        (1, []),
        (7, []),
        (2, [(0, 1)]),
        (3, [(0, 1), (1, 2), (0, 2)]),
        (7, CHAIN),
        (9, SQUARES),
        (8, WHEEL),
        (13, TREE),
    ],
)
def test_provinces_touch_just_where_they_border(count, pairs):
    layout, artwork = illustrate(layout_of(count, pairs))
    assert touching(layout, artwork) == edges(layout)
    assert len(artwork.regions) == count
    assert all(holds(region, region.anchor) for region in artwork.regions)


def test_land_within_a_ring_of_seas_is_drawn_as_provinces():
    layout, artwork = illustrate(generate_map("c", 30, 1).layout)
    shown = touching(layout, artwork)
    assert shown <= edges(layout)
    assert len(shown) >= 0.92 * len(edges(layout))


def test_borders_that_no_flat_map_has_are_drawn_between_discs():
    layout, artwork = illustrate(layout_of(6, combinations(range(6), 2)))
    assert not touching(layout, artwork)
    for one, other in combinations(artwork.regions, 2):
        assert abs(complex(*one.anchor) - complex(*other.anchor)) > one.room + other.room > 0


def test_a_layout_is_always_drawn_alike_and_an_empty_one_is_blank():
    assert illustrate(layout_of(5, CHAIN)) == illustrate(layout_of(5, CHAIN))
    assert illustrate(Layout()).artwork.regions == ()


def test_starways_are_drawn_to_scale():
    ways = [("P0", "P1", 3), ("P1", "P2", 4), ("P0", "P2", 5)]
    edits = [AddBorder(one, other, "starway", Decimal(length)) for one, other, length in ways]
    drawn = illustrate(apply_edits(layout_of(3, []), edits).layout)
    at = anchors(*drawn)
    assert drawn.artwork.style == "stars"
    assert abs(at["P0"] - at["P2"]) / abs(at["P0"] - at["P1"]) == pytest.approx(5 / 3, rel=0.05)


@pytest.mark.parametrize("seed", ["salt", "iron", "wool"])
def test_a_new_star_hardly_moves_the_others(seed):
    before = illustrate(generate_map(seed, 25, 1, "stars").layout)
    way = before.layout.borders[5]
    grown = with_star(before.layout, "New", way.one)
    assert not crossings(*before)
    assert furthest_moved(before, illustrate(grown, like=before)) < 0.5
    assert furthest_moved(before, illustrate(grown)) < 1


def test_a_new_province_hardly_moves_the_others():
    before = illustrate(layout_of(10, SQUARES))
    grown = apply_edits(
        before.layout, [AddPlace("New"), AddBorder("New", "P0"), AddBorder("New", "P1")]
    ).layout
    after = illustrate(grown, like=before)
    assert touching(*after) == edges(grown)
    assert furthest_moved(before, after) < 0.75


def test_a_place_added_to_a_drawn_map_goes_beside_its_neighbour_and_nothing_moves():
    before = illustrate(layout_of(5, CHAIN))
    grown = apply_edits(before.layout, [AddPlace("New"), AddBorder("New", "P4"), AddPlace("Lone")]).layout
    layout, artwork = illustrate(grown, before.artwork)
    at = anchors(layout, artwork)
    assert artwork.regions[:5] == before.artwork.regions
    assert min(before.layout.places, key=lambda name: abs(at[name] - at["New"])) == "P4"
    assert not any(holds(old, new.anchor) for old in artwork.regions[:5] for new in artwork.regions[5:])


def test_a_star_added_to_a_drawn_map_crosses_nothing():
    draft = generate_map("salt", 25, 1, "stars")
    way = draft.layout.borders[5]
    layout, artwork = illustrate(with_star(draft.layout, "New", way.one, way.other), draft.artwork)
    assert artwork.regions[:-1] == draft.artwork.regions
    assert not crossings(layout, artwork)


def test_hundreds_of_places_around_one_each_get_a_spot():
    _, artwork = illustrate(layout_of(1000, [(0, n) for n in range(1, 1000)]))
    assert len({region.anchor for region in artwork.regions}) == 1000
    assert min(region.room for region in artwork.regions) >= 20
