import pytest

from tests.after_ether.support import done, game, refused, rule, stock

POST = "an envoy calls, https://forum.example/1"


def with_npc(lines="", extra=""):
    box = game(extra)
    rule(box, f"give Aurelia 4 influence\nnpc Tarn is standard\n{lines}")
    return box


@pytest.mark.parametrize(("extra", "first", "later"), [("", 4, 8), ('traits = ["Kingmaker"]', 5, 9)])
def test_influence_comes_yearly_and_four_are_carried(extra, first, later):
    box = game(extra)
    box.run(turns=4)
    assert stock(box, "influence") == first
    box.run(turns=5)
    assert stock(box, "influence") == later


def test_influence_is_bought_with_credits_or_ether():
    box = game(ether_stock=40)
    verdicts = done(box, "buy 2 influence with wealth\nbuy 1 influence with ether")
    assert [verdict.price for verdict in verdicts] == [{"credits": 400}, {"ether": 100}]
    assert stock(box, "influence") == 7
    assert "`with credits` (200 each)" in refused(box, "buy 1 influence")


@pytest.mark.parametrize(
    ("standing", "target", "price"),
    [
        ("npc Tarn is small", "Tarn", 2),
        ("npc Tarn is large", "Tarn", 6),
        ("npc Tarn is distant to Aurelia", "Tarn", 4),
        ("npc Tarn is normal to Aurelia", "Tarn", 3),
        ("npc Tarn is close to Aurelia", "Tarn", 2),
        ("npc Tarn is hostile to Borealis", "Tarn", 4),
        ("npc Tarn is close to Borealis\nretire Borealis", "Tarn", 4),
        ("", "Tarn (year, significant 2)", 7),
        ("", "Tarn (minor)", 3),
        ("npc Tarn is small\nnpc Tarn is close to Aurelia", "Tarn (minor)", 1),  # 2 - 2 - 1, raised to 1
        ("", "Borealis (wayward 1,001 IP)", 3),
    ],
)
def test_the_price_of_a_meta_action(standing, target, price):
    assert done(with_npc(standing), f"meta {target}: {POST}")[0].price == {"influence": price}


@pytest.mark.parametrize(
    ("standing", "order", "reason"),
    [
        ("npc Tarn is immune", f"Tarn: {POST}", "is immune"),
        ("npc Tarn is rival to Borealis", f"Tarn: {POST}", "Borealis's rival"),
        ("npc Tarn is distant to Borealis", f"Tarn: {POST}", "Borealis's ally"),
        ("npc Tarn is hostile to Aurelia", f"Tarn: {POST}", "hostile to you"),
        ("npc Tarn is gone", f"Tarn: {POST}", "no NPC"),
        ("grant Aurelia No Meta-Actions", f"Tarn: {POST}", "cannot take meta-actions"),
        ("", "Tarn: an envoy calls", "needs the link"),
        ("", f"Borealis: {POST}", "only its wayward military"),
        ("", f"Tarn (significant 5): {POST}", "needs 9 influence"),
        ("", f"Tarn (minor, significant): {POST}", "both minor and significant"),
    ],
)
def test_refusals(standing, order, reason):
    assert reason in refused(with_npc(standing), f"meta {order}")


def test_each_repeat_in_a_year_costs_one_more():
    box = with_npc("npc Tarn is small")
    verdicts = done(box, f"meta Tarn: {POST}\nmeta Tarn: {POST}")
    box.run(turns=3)
    verdicts += done(box, f"meta Tarn: {POST}")
    assert [verdict.price["influence"] for verdict in verdicts] == [2, 3, 2]


def test_one_that_the_gm_refuses_is_refunded_and_forgotten():
    box = with_npc()
    done(box, f"meta Tarn: {POST}")
    box.gm("refuse Aurelia: they would never")
    assert stock(box, "influence") == 8
    assert done(box, f"meta Tarn: {POST}")[0].price == {"influence": 4}
