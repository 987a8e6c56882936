import re
from itertools import combinations, product

import numpy as np
import pytest

from turnwright.common.problems import Refusal
from turnwright.maps import colours
from turnwright.maps.colours import PALETTE, UNCLAIMED, WATER
from turnwright.maps.drawing.fills import wash

# A second opinion, by another model of colour blindness (Brettel, Viénot and Mollon, 1997) and another
# measure of distance (CIELAB). Each eye has a plane through linear RGB, and a matrix for either side of it.
EYES = {
    "normal": ([0, 0, 0], np.eye(3), np.eye(3)),
    "protanopia": (
        [0.00048, 0.00393, -0.00441],
        [[0.14980, 1.19548, -0.34528], [0.10764, 0.84864, 0.04372], [0.00384, -0.00540, 1.00156]],
        [[0.14570, 1.16172, -0.30742], [0.10816, 0.85291, 0.03892], [0.00386, -0.00524, 1.00139]],
    ),
    "deuteranopia": (
        [-0.00281, -0.00611, 0.00892],
        [[0.36477, 0.86381, -0.22858], [0.26294, 0.64245, 0.09462], [-0.02006, 0.02728, 0.99278]],
        [[0.37298, 0.88166, -0.25464], [0.25954, 0.63506, 0.10540], [-0.01980, 0.02784, 0.99196]],
    ),
    "tritanopia": (
        [0.03901, -0.02788, -0.01113],
        [[1.01277, 0.13548, -0.14826], [-0.01243, 0.86812, 0.14431], [0.07589, 0.80500, 0.11911]],
        [[0.93678, 0.18979, -0.12657], [0.06154, 0.81526, 0.12320], [-0.37562, 1.12767, 0.24796]],
    ),
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
JUST_NOTICEABLE = 2.3


def cielab(colour, eye):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    plane, one_side, other_side = EYES[eye]
    seen = np.dot(one_side if linear @ plane >= 0 else other_side, linear).clip(0, 1)
    x, y, z = np.cbrt(TO_XYZ @ seen / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("eye", EYES)
def test_the_palette_is_distinct_as_it_is_drawn_to_every_eye(eye):
    drawn = [*map(wash, PALETTE.values()), WATER, UNCLAIMED]
    apart = {(a, b): np.linalg.norm(cielab(a, eye) - cielab(b, eye)) for a, b in combinations(drawn, 2)}
    assert {pair: gap for pair, gap in apart.items() if gap < 3 * JUST_NOTICEABLE} == {}


def test_every_colour_of_the_palette_passes_the_check_against_the_rest():
    for name, colour in PALETTE.items():
        assert colours.checked(name, {other: PALETTE[other] for other in PALETTE if other != name}) == colour


def test_distance_is_that_of_oklab():
    assert colours.distance("#000000", "#ffffff") == pytest.approx(1, abs=1e-6)
    assert colours.lightness("#ff0000") == pytest.approx(0.628, abs=1e-3)


@pytest.mark.parametrize(
    ("text", "colour"),
    [(" #A1B2C3", "#a1b2c3"), ("a1b2c3", "#a1b2c3"), ("#f80", "#ff8800"), ("Teal", PALETTE["teal"])],
)
def test_a_colour_is_read_in_any_usual_form(text, colour):
    assert colours.read(text) == colour


@pytest.mark.parametrize("text", ["", "bad", "#12345", "url(x)", '#123456"'])
def test_what_is_no_colour_is_refused(text):
    with pytest.raises(Refusal, match="is not a colour"):
        colours.read(text)


def test_a_new_power_gets_the_first_colour_that_is_like_nobodys():
    assert colours.choose([]) == PALETTE["red"]
    assert colours.choose(["#c85b53", PALETTE["yellow"]]) == PALETTE["blue"]


def test_a_power_keeps_its_colour_when_others_join():
    assert colours.assign("ABCDE").items() >= colours.assign("ABC").items()
    assert colours.assign("AB", {"B": PALETTE["red"]}) == {"B": PALETTE["red"], "A": PALETTE["blue"]}


def test_a_wish_is_granted_as_nearly_as_can_be():
    assert colours.choose([], wish="#884422") == "#884422"
    near = colours.choose(["#884422"], wish="#884422")
    assert not colours.clash(near, "#884422")
    assert colours.distance(near, "#884422") < 0.1


def test_among_a_hundred_powers_no_neighbours_share_a_colour():
    squares = list(product(range(10), repeat=2))
    neighbours = {
        f"{x} {y}": [f"{x + dx} {y + dy}" for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]
        for x, y in squares
    }
    given = colours.assign(neighbours, neighbours=neighbours)
    assert not [power for power in given if given[power] in map(given.get, neighbours[power])]


def test_a_clash_that_only_the_colour_blind_see_is_named_and_the_colour_offered_will_do():
    others = {"West": "#c05040", "East": "#000080"}
    with pytest.raises(Refusal, match=r"colour of West \(#c05040\).*deuteranopia") as refusal:
        colours.checked("#608a38", others)
    offered = re.search(r"will do is (#\w+)", str(refusal.value))[1]
    assert colours.checked(offered, others) == offered


def test_a_power_may_not_look_like_the_sea():
    with pytest.raises(Refusal, match="the sea"):
        colours.checked("#bbd8e6", {})


def test_once_the_palette_is_used_up_a_colour_need_differ_only_from_the_neighbours():
    assert colours.checked("red", PALETTE, neighbours=["blue"]) == PALETTE["red"]
    with pytest.raises(Refusal, match="colour of red"):
        colours.checked("red", PALETTE, neighbours=["red"])
