from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import networkx
import pytest
from rapidfuzz.distance import OSA

from tests.maps.generated import anchors, crossings, edges, holds, touching
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.maps.generating import generate_map

generated = cache(generate_map)
PROVINCES = [("salt", 40, 4), ("iron", 70, 6)]
WRAPPING = ("wool", 50, 3, "provinces", True)
STARS = [(seed, 60, 5, "stars") for seed in ("salt", "iron", "wool", "silk")]
ALL = [*PROVINCES, WRAPPING, *STARS]


def overland(layout):
    graph = networkx.Graph()
    graph.add_nodes_from(name for name, place in layout.places.items() if not place.is_sea)
    for border in layout.borders:
        if border.one in graph and border.other in graph:
            graph.add_edge(border.one, border.other, weight=border.length or 1)
    return graph


def test_a_seed_gives_one_map_however_it_is_typed():
    assert generate_map(" SALT", 40, 4) == generated("salt", 40, 4)
    assert generated(*STARS[0]).layout != generated(*STARS[1]).layout


@pytest.mark.parametrize("wish", ALL)
def test_starts_are_apart_and_have_like_shares_of_land_that_is_all_reachable(wish):
    draft = generated(*wish)
    land = overland(draft.layout)
    assert (len(draft.layout.places), len(set(draft.starts))) == wish[1:3]
    assert networkx.is_connected(land)
    assert not any(land.has_edge(*pair) for pair in combinations(draft.starts, 2))

    distance = {start: networkx.single_source_dijkstra_path_length(land, start) for start in draft.starts}
    places, people = Counter(), Counter()
    for name in land:
        least = min(distance[start][name] for start in draft.starts)
        nearest = [start for start in draft.starts if distance[start][name] == least]
        for start in nearest:
            places[start] += Fraction(1, len(nearest))
            people[start] += Fraction(draft.layout.places[name].figures["people"]) / len(nearest)
    assert min(places.values()) / max(places.values()) >= 0.8
    assert min(people.values()) / max(people.values()) >= 0.9
    assert not draft.warnings


@pytest.mark.parametrize("wish", PROVINCES)
def test_provinces_border_just_where_their_outlines_meet(wish):
    draft = generated(*wish)
    assert touching(draft.layout, draft.artwork) == edges(draft.layout)
    assert all(holds(region, region.anchor) for region in draft.artwork.regions)
    assert 0 < sum(place.is_sea for place in draft.layout.places.values()) < wish[1] / 4


def test_a_wrapping_map_has_places_on_both_sides_of_its_seam():
    draft = generated(*WRAPPING)
    spans = [{x for ring in region.rings for x in ring[::2]} for region in draft.artwork.regions]
    assert draft.layout.wraps
    assert any({0, draft.artwork.width} <= xs for xs in spans)
    assert touching(draft.layout, draft.artwork) <= edges(draft.layout)


@pytest.mark.parametrize("wish", STARS)
def test_starways_do_not_cross_and_the_longer_look_longer(wish):
    draft = generated(*wish)
    at = anchors(draft.layout, draft.artwork)
    ways = sorted(draft.layout.borders, key=lambda way: abs(at[way.one] - at[way.other]))
    assert not crossings(draft.layout, draft.artwork)
    assert 0 < ways[0].length < ways[len(ways) * 3 // 4].length <= ways[-1].length


def test_no_slip_turns_one_name_into_another():
    called = list(generate_map("names", 300, 1, "stars").layout.places)
    assert len({name[:6] for name in called}) == 300
    assert min(OSA.distance(*pair) for pair in combinations(called, 2)) >= 2
    assert all(names.find(name + "s", called) == name for name in called)


def test_starts_that_cannot_be_fair_are_warned_of(monkeypatch):
    monkeypatch.setattr("turnwright.maps.generating.generate.FAIR", 1.01)
    assert "try another seed" in generate_map("salt", 12, 2, "stars").warnings[0].message


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        ((limits.GENERATED_PLACES + 1, 2), "limit of 10,000 places"),
        ((5000, limits.GENERATED_STARTS + 1), "limit of 200 powers"),
        ((20, 7), "7 powers needs at least 21 places"),
        ((-1, 1), "at least 6 places"),
        ((20, 0), "at least 1 power"),
        ((20, 2, "stars", True), "cannot wrap"),
    ],
)
def test_a_map_that_cannot_be_made_is_refused(wish, reason):
    with pytest.raises(Refusal, match=reason):
        generate_map("salt", *wish)
