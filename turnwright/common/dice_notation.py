"""The plain dice of a battle system's rulebook: `d20`, `2d6`, `3d6+1`."""

import re
from functools import lru_cache
from typing import NamedTuple

from turnwright.common import limits, names
from turnwright.common.problems import Refusal


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int


@lru_cache(maxsize=256)
def read_dice(text: str) -> Dice:
    found = re.fullmatch(r"(\d{0,9})d(\d{1,9})([+-]\d{1,9})?", names.key(text).replace(" ", ""))
    if not found:
        raise Refusal(f"{names.quoted(text)} is no roll: write it as d20, 2d6 or 3d6+1")
    dice = Dice(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    check_dice(dice.number, dice.sides)
    return dice


def check_dice(number: int, sides: int) -> None:
    if not (1 <= number <= limits.DICE and 2 <= sides <= limits.SIDES):
        raise Refusal(
            f"a roll has 1 to {limits.DICE} dice, of 2 to {limits.SIDES:,} sides", code="over_limit"
        )
