from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turnwright.battles.geometry import (
    HEX_DIRECTIONS,
    away_from,
    hexes_apart,
    squares_apart,
    straight_line,
    toward,
)

POINTS = st.tuples(st.integers(-200, 200), st.integers(-200, 200))
every_distance = pytest.mark.parametrize("distance", [squares_apart, hexes_apart, straight_line])


def test_hexes_apart_is_the_least_number_of_steps():
    reached = ring = {(0, 0)}
    for steps in range(1, 6):
        ring = {(q + dq, r + dr) for q, r in ring for dq, dr in HEX_DIRECTIONS} - reached
        reached = reached | ring
        assert len(ring) == 6 * steps
        assert {hexes_apart((0, 0), each) for each in ring} == {steps}


@pytest.mark.parametrize(("point", "length"), [((0, 0), 0), ((3, 4), 5), ((1, 1), 2), ((30, 1), 31)])
def test_a_part_of_a_unit_on_the_tape_counts_as_one(point, length):
    assert straight_line((0, 0), point) == length


@every_distance
@given(POINTS, POINTS, st.integers(1, 50))
def test_a_move_keeps_within_its_limit_and_gains_nearly_all_of_it(distance, start, goal, most):
    end = toward(start, goal, most, distance)
    assert distance(start, end) <= most
    assert distance(end, goal) <= max(distance(start, goal) - most + 2 * (distance is straight_line), 0)


@every_distance
@given(POINTS, POINTS, st.integers(1, 50))
def test_a_flight_ends_further_off(distance, start, threat, most):
    end = away_from(start, threat, most, distance)
    assert distance(start, end) <= most
    assert dist(end, threat) > dist(start, threat)
