"""The powers' colours, which must stay distinct for colour-blind players too.

Rules call this, so it must give the same answer on every platform. It therefore keeps to the float
operations that IEEE 754 defines exactly (+, -, *, / and the square root), and uses neither `**` nor `sum`
on floats.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from decimal import Context, Decimal
from functools import cache, lru_cache
from itertools import product
from math import sqrt

from turnwright.common import names
from turnwright.common.problems import Refusal

# In the order in which they are given out. The first six lie furthest apart.
PALETTE = {
    "red": "#c75a52",
    "blue": "#6486ce",
    "yellow": "#f0cc5b",
    "green": "#73ae8b",
    "purple": "#7c5cab",
    "orange": "#f09d47",
    "pink": "#d99fbe",
    "teal": "#24807f",
    "olive": "#999626",
    "lavender": "#a79adf",
    "mint": "#7ddaab",
    "wine": "#923f5a",
    "brown": "#7e5c2a",
    "navy": "#40518b",
}
WATER, UNCLAIMED = "#bcd8e4", "#efe8d4"
LEAST_DISTANCE = 0.06  # in Oklab, where black to white is 1, and about 0.02 can just be noticed

_Vector = tuple[float, float, float]
_Matrix = tuple[_Vector, _Vector, _Vector]

# What each kind of eye makes of linear RGB: Machado, Oliveira and Fernandes (2009), at full severity.
_NORMAL = "normal vision"
_VISIONS: dict[str, _Matrix] = {
    _NORMAL: ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
# The two steps from linear RGB to Oklab (Ottosson, 2020), with a cube root between them.
_TO_CONES: _Matrix = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
_TO_OKLAB: _Matrix = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)
_GROUND = {"the sea": WATER, "unclaimed land": UNCLAIMED}


def read(text: str) -> str:
    """A colour as `#rrggbb`, from that form, `#rgb` or a name in the palette."""
    word = text.strip().lower()
    if word in PALETTE:
        return PALETTE[word]
    if found := re.fullmatch("#?([0-9a-f]{6})", word):
        return f"#{found[1]}"
    if re.fullmatch("#[0-9a-f]{3}", word):
        return "#" + "".join(digit + digit for digit in word[1:])
    raise Refusal(
        f"{names.quoted(text)} is not a colour: write one like #c75a52, or one of {', '.join(PALETTE)}"
    )


def choose(taken: Collection[str], neighbours: Collection[str] = (), wish: str | None = None) -> str:
    """A colour for one more power, given the colour of each other power and those of its neighbours.

    A wish, such as the colour in an imported file, is granted as nearly as can be. Once the palette is
    used up its colours go round again, away from neighbours, and the map tells them apart by patterns.
    """
    if wish and (near := nearest(wish, taken)):
        return near

    beside, everywhere = Counter(neighbours), Counter(taken)  # many powers share a few colours

    def clashes(colour: str, others: Counter[str]) -> int:
        return sum(powers for other, powers in others.items() if clash(colour, other))

    return min(PALETTE.values(), key=lambda colour: (clashes(colour, beside), clashes(colour, everywhere)))


def assign(
    powers: Iterable[str],
    held: Mapping[str, str] | None = None,
    neighbours: Mapping[str, Collection[str]] | None = None,
) -> dict[str, str]:
    """The colours that are already held, and then one for each power that has none."""
    given = dict(held or {})
    for power in powers:
        if power not in given:
            beside = [given[other] for other in (neighbours or {}).get(power, ()) if other in given]
            given[power] = choose(given.values(), beside)
    return given


def checked(text: str, others: Mapping[str, str], neighbours: Collection[str] = ()) -> str:
    """The colour that a player asks for, unless it could be mistaken for another power's or for the ground.

    `others` gives the other powers' colours. If they leave none of the palette free, the colour need
    only differ from those of the powers named in `neighbours`.
    """
    colour = read(text)
    if not any(_is_free(spare, others.values()) for spare in PALETTE.values()):
        others = {power: held for power, held in others.items() if power in neighbours}
    for holder, held in [*others.items(), *_GROUND.items()]:
        if vision := clash(colour, held):
            to_whom = "" if vision == _NORMAL else f" for a colour-blind player (with {vision})"
            near = nearest(colour, others.values())
            offer = f"; the nearest that will do is {near}" if near else ""
            raise Refusal(f"{colour} is too like the colour of {holder} ({held}){to_whom}{offer}")
    return colour


def nearest(colour: str, taken: Collection[str]) -> str | None:
    """The colour itself if it is free, or else the closest that is, if any."""
    avoided = list(dict.fromkeys([*taken, *_GROUND.values()]))
    if _is_free(colour, avoided):
        return colour
    grid = (f"#{r:02x}{g:02x}{b:02x}" for r, g, b in product(range(0, 256, 17), repeat=3))
    by_distance = sorted([*PALETTE.values(), *grid], key=lambda other: distance(colour, other))
    return next((other for other in by_distance if _is_free(other, avoided)), None)


def clash(one: str, other: str) -> str | None:
    """The first kind of vision to which two colours look alike, if there is one."""
    return next((vision for vision in _VISIONS if distance(one, other, vision) < LEAST_DISTANCE), None)


def distance(one: str, other: str, vision: str = _NORMAL) -> float:
    light, green_red, blue_yellow = (
        a - b for a, b in zip(_oklab(one, vision), _oklab(other, vision), strict=True)
    )
    return sqrt(light * light + green_red * green_red + blue_yellow * blue_yellow)


def lightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    return _oklab(colour, _NORMAL)[0]


def mixed(one: str, other: str, share: float) -> str:
    """One colour, moved that share of the way to the other."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _is_free(colour: str, taken: Iterable[str]) -> bool:
    return not any(clash(colour, other) for other in taken)


@lru_cache(maxsize=20_000)
def _oklab(colour: str, vision: str) -> _Vector:
    seen = _times(_VISIONS[vision], map(_linear, bytes.fromhex(colour[1:])))
    cones = _times(_TO_CONES, (min(max(channel, 0), 1) for channel in seen))
    return _times(_TO_OKLAB, map(_cube_root, cones))


def _times(matrix: _Matrix, vector: Iterable[float]) -> _Vector:
    x, y, z = vector
    first, second, third = (a * x + b * y + c * z for a, b, c in matrix)
    return first, second, third


@cache
def _linear(channel: int) -> float:
    """Undo sRGB's gamma."""
    share = channel / 255
    if share <= 0.04045:
        return share / 12.92
    context = Context(prec=20)
    return float(context.power(context.create_decimal_from_float((share + 0.055) / 1.055), Decimal("2.4")))


def _cube_root(number: float) -> float:
    """By Newton's method, for a number from 0 to 1."""
    if number <= 0:
        return 0
    root = sqrt(sqrt(number))
    for _ in range(6):
        root = (2 * root + number / (root * root)) / 3
    return root
