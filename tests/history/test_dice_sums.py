"""Story rolls of several pools, and what `verify` makes of them."""

import pytest

from tests.history.test_format import documented_verifier
from tests.history.test_proof import exported, forged


def test_a_sum_keeps_drops_and_takes_away(played):
    roll = played.json("roll g '4d6kh3 - 1d4*2 + 5' --for storm")
    *sixes, four = roll["faces"]
    assert (len(sixes), roll["total"]) == (4, sum(sixes) - min(sixes) - 2 * four + 5)


def test_exploding_dice_are_verified_by_us_and_by_the_documented_verifier(played):
    faces = played.json("roll g 40d2! --for storm")["faces"]
    assert len(faces) == 40 + min(faces.count(2), 100)
    played("roll g 2d6+1d4 --for flood")
    played("run g")
    assert documented_verifier(played("export g -").out).stdout.strip() == played.json("verify g")["head"]


@pytest.mark.parametrize(
    "change",
    [
        lambda roll: roll["faces"].pop(),
        lambda roll: roll["later"][0].update(faces=[roll["later"][0]["faces"][0] % 4 + 1]),
        lambda roll: roll["later"][0].update(purpose="another"),
        lambda roll: roll.pop("later"),
        lambda roll: roll.update(notation="nonsense"),
    ],
)
def test_a_forged_sum_is_found(tw, change):
    tw.start()
    tw("roll g 9d6!+1d4 --for storm")
    tw("run g")
    text, seq = forged(exported(tw), "rolled", lambda event: change(event["roll"]))
    result = tw("verify --file -", text, status=1)
    assert f"event {seq}" in (result.out + result.err).lower()
