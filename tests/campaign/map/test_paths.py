"""The search for a route, against a search that tries every route."""

from itertools import combinations

import networkx
from hypothesis import given
from hypothesis import strategies as st

from turnwright.campaign.map.paths import Landmarks, cheapest
from turnwright.maps.layout import Border, Layout, Place

NAMES = "ABCDEFG"


@given(
    st.sets(st.sampled_from(list(combinations(NAMES, 2))), min_size=5, max_size=12),
    st.fixed_dictionaries({name: st.integers(1, 2) for name in NAMES}),
    st.permutations(NAMES),
)
def test_landmarks_change_neither_the_cheapest_route_nor_who_wins_a_tie(pairs, costs, order):
    start, end = order[:2]
    layout = Layout({name: Place() for name in NAMES}, tuple(Border(*pair) for pair in sorted(pairs)))
    routes = networkx.all_simple_paths(
        networkx.Graph({n: list(layout.neighbours[n]) for n in NAMES}), start, end
    )
    best = min(routes, key=lambda route: (sum(map(costs.get, route)), route[::-1]), default=None)

    def ways(here):
        return [(there, costs[there]) for there in layout.neighbours[here]]

    found = cheapest(start, end, ways, 0, Landmarks(layout).least_borders_to(end))
    assert found == (best and best[1:])
