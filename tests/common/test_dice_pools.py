import re
from contextlib import suppress

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnwright.common import limits
from turnwright.common.dice_pools import read_pool, read_sum
from turnwright.common.problems import Refusal


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("D20", "1d20"),
        ("2 d 6 + 1d4 − 1", "2d6+1d4-1"),
        ("/roll 3+d%", "1d100+3"),
        ("!r 2d20kh", "2d20kh1"),
        ("[[4d6k3]]", "4d6kh3"),
        ("4d6d1", "4d6dl1"),
        ("4d6ph2", "4d6dh2"),
        ("d20 with advantage + 5", "2d20kh1+5"),
        ("1d20 dis", "2d20kl1"),
        ("3d6e6", "3d6!"),
        ("5d10k3!!", "5d10!!kh3"),
        ("dF+1", "4dF+1"),
        ("3W6", "3d6"),
        ("(2d6+6)x5", "2d6*5+30"),
        ("10-(d4-1)", "-1d4+11"),
    ],
)
def test_spellings(typed, plain):
    assert str(read_sum(typed)) == str(read_sum(plain)) == plain


@pytest.mark.parametrize(
    ("typed", "faces", "used", "total"),
    [
        ("4d6kh3", (2, 5, 2, 6, 1), 4, 13),
        ("4d6dh1", (2, 5, 2, 6, 1), 4, 9),
        ("2d6!", (6, 6, 1, 4, 5), 4, 17),
        ("2d6!kh1", (6, 3, 4, 5), 3, 6),
        ("2d6!!kh1", (6, 3, 4, 5), 3, 9),
        ("2d6ro1", (1, 1, 4, 5), 3, 5),
        ("2d6rr1", (1, 1, 4, 5, 6), 4, 9),
        ("4dF", (1, 3, 3, 2, 3), 4, 1),
        ("1d6!", (6,) * 300, 1 + limits.DICE, 6 + 6 * limits.DICE),
    ],
)
def test_what_faces_come_to(typed, faces, used, total):
    pool = read_pool(typed)
    assert pool.draw(lambda count: faces[:count]) == faces[:used]
    assert pool.total(faces[:used]) == total


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("3d6", 3 @ icepool.d6),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("2d20kl1", icepool.d20.lowest(2, 1)),
        ("2d6!", 2 @ icepool.d6.explode()),
        ("1d8ro1", icepool.d8.reroll([1], depth=1)),
    ],
)
def test_the_average_is_close_to_the_true_one(typed, die):
    assert abs(read_pool(typed).average - die.mean()) < 0.1


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("7", "is no roll"),
        ("2d6+", "is no roll"),
        ("2d6 3", "a sign is missing"),
        ("d6*d6", "only by a number"),
        ("2d6kh3", "3 of 2 dice"),
        ("2d6dl2", "2 of 2 dice"),
        ("4d6kh3dl1", "only once"),
        ("2d6r1", "write ro1"),
        ("2d6!>5", "do not agree"),
        ("2d6!5", "highest face"),
        ("d1!", "2 to 1,000,000 sides"),
        ("+".join(["d6"] * 11), "at most 10 sets"),
        ("(" * 400 + "d6", "at most 30 deep"),
        ("d6*999999999*999999999", "at most 9 digits"),
    ],
)
def test_a_slip_is_named(typed, says):
    with pytest.raises(Refusal, match=re.escape(says)):
        read_sum(typed)


@settings(derandomize=True, max_examples=300)
@given(
    st.lists(st.sampled_from([*"d0126+-*()!%fk ", "2d6", "kh", "dl", "ro", "adv"]), max_size=8).map("".join)
)
def test_any_text_is_refused_or_reads_back_as_it_is_written(text):
    dice = None
    with suppress(Refusal):
        dice = read_sum(text)
    assert dice is None or read_sum(str(dice)) == dice
