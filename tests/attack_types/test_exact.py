"""Every fall of the dice goes through the real processors, and the damage matches icepool's exactly."""

import pytest
from icepool import Die, d

from tests.attack_types.field import armed, field, target
from tests.battles.exact import every_face, every_outcome


def damage(battle, order="attack T", wins_from=None):
    """With `wins_from`, the faces on either side of that threshold stand for all the d1000's."""

    def faces(sides):
        if sides == 1000 and wins_from:
            return {wins_from - 1: wins_from - 1, wins_from: 1001 - wins_from}
        return every_face(sides)

    return every_outcome(battle, [f"A: {order}"], lambda units: 500 - units["T"].hp, faces)


@pytest.mark.parametrize(("bonus", "most", "ar"), [(0, 1000, 501), (150, 700, 700), (-200, 699, 700)])
def test_all_thousand_faces_of_an_attack_roll(bonus, most, ar):
    battle = field(A=armed("C", "7", holder={"bonus": bonus, "max_roll": most}), T=target(ar=ar))
    hits = (d(1000) + bonus).clip(None, most) >= ar
    assert damage(battle).equals(hits.if_else(7, 0).simplify())
    assert battle["A"].weapons[0].chance(ar, battle.game.context.rules) == pytest.approx(
        hits.probability(True)
    )


@pytest.mark.parametrize(
    ("kind", "more", "rolls"),
    [
        ("A", {}, 1),
        ("B", {}, 1),
        ("C", {}, 1),
        ("D", {}, 2),
        ("E", {}, 3),
        ("E", {"ammo": 2}, 2),
        ("A", {"attacks": 3, "holder": {"family": "alien"}}, 3),
        ("B", {"attacks": 2, "holder": {"family": "robot"}}, 2),
    ],
)
def test_the_rolls_of_each_type(kind, more, rolls):
    battle = field(A=armed(kind, "1d3+1", **more), T=target(ar=701))
    expected = (rolls @ (d(1000) >= 701)) @ (d(3) + 1)
    assert damage(battle, wins_from=701).equals(expected.simplify())


def test_full_auto():
    expected = ((5 @ (d(1000) >= 501)) @ (d(4) - 1)) * 2
    assert damage(field(A=armed("F", "2"), T=target()), wins_from=501).equals(expected.simplify())


@pytest.mark.parametrize("radius", [0, 1, 3])
def test_an_area_attack_and_its_scatter(radius):
    battle = field(A=armed("AOE", "1d4", radius=radius), T=target(20, 0, ar=9999))
    caught = (d(1000) >= 600).if_else(Die([True]), d(6) <= radius)
    assert damage(battle, "attack 20,0", wins_from=600).equals(caught.if_else(d(4), 0).simplify())
