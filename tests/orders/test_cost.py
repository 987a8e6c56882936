"""No line costs much, however it is written and however many names its power has. Work is counted."""

from collections import Counter

import pytest
from rapidfuzz import process

from tests.support import AURELIA, BOREALIS, Sandbox
from turnwright.common import names
from turnwright.events.orders import OrderJudged
from turnwright.orders.grammar import MOST_STEPS, Grammar
from turnwright.orders.line_reader import MOST_LOOKUPS
from turnwright.processors.turn import rehearse

HOSTILE = [
    "transfer 1 " + "a from b to " * 7 + "y (5 credits).",
    "transfer 1 " + "a from b to " * 300 + "y",
    "send 1 " + "of x to " * 7 + "y (5 credits).",
    "build 1 " + "of the a in " * 12 + "y (5 credits).",
    "offer Borealis 1 credits" + " in x" * 700 + " secret.",
    "offer " + "1 a to b for 1 c as d in " * 6 + " secret.",
    "offer Borealis " + "1 credits and " * 250 + "1 x.",
    "move " + "a to " * 25 + "b and move " + "a to " * 25 + "b (x).",
    "halt " + " ".join(f"w{n}" for n in range(35)) + " of",
]


@pytest.fixture(scope="module")
def crowded():
    designs = ", ".join(f'"Ship {n} of the line" = "Small Warship"' for n in range(300))
    forces = "\n".join(f'forces."Fleet {n} of the realm".batches = {{}}' for n in range(300))
    start = 'name = "Aurelia"\nratings = { population = 10, economy = 20 }'
    return Sandbox(f"{start}\ndesigns = {{ {designs} }}\n{forces}", BOREALIS)


@pytest.fixture
def work(monkeypatch):
    counts = Counter()

    def count(owner, name, kind, amount=lambda *_, **__: 1):
        real = getattr(owner, name)

        def counting(*arguments, **options):
            counts[kind] += amount(*arguments, **options)
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, counting)

    count(Grammar, "has_shape", "shapes")
    count(names, "find", "searches")
    count(names, "nearest", "suggestions")
    count(
        process,
        "extractOne",
        "slow comparisons",
        lambda _, keys, **how: len(keys) if how["score_cutoff"] > 1 else 0,
    )
    return counts


def judge(game, line, work):
    game.submit(line)
    work.clear()
    events = rehearse("Aurelia", game.game.context)
    return [event.verdict for event in events if isinstance(event, OrderJudged)]


@pytest.mark.parametrize(
    "before", ["", "every turn: ", "every turn: if credits < 0: ", "cancel every turn: "]
)
@pytest.mark.parametrize("line", HOSTILE, ids=lambda line: line[:25])
def test_the_work_on_a_hostile_line_is_bounded(crowded, work, before, line):
    [verdict] = judge(crowded, before + line, work)
    assert verdict.status in ("refused", "skipped")
    assert work["shapes"] <= 2 * MOST_STEPS
    assert work["searches"] <= 5 * MOST_LOOKUPS
    assert work["suggestions"] <= 3
    assert work["slow comparisons"] <= 200


@pytest.mark.parametrize(
    ("line", "ruling", "status"),
    [
        ("send 5 credits to Borealis", "retire Borealis: gone", "refused"),
        ("send 5 credits to Bori", "nickname Borealis as Bori", "pending"),
    ],
)
def test_a_line_is_looked_up_again_only_when_the_names_change(work, line, ruling, status):
    game = Sandbox(AURELIA, BOREALIS)
    [before] = judge(game, "send 5 credits to Borealis", work)
    assert (judge(game, "send 5 credits to Borealis", work), work["searches"]) == ([before], 0)
    judge(game, line, work)
    game.gm(ruling)
    assert [verdict.status for verdict in judge(game, line, work)] == [status]


def test_a_standing_order_is_read_no_more_often_than_any_other(crowded, work):
    judge(crowded, HOSTILE[0], work)
    once = work["searches"]
    judge(crowded, f"every turn: {HOSTILE[0]}", work)
    assert 0 < work["searches"] == once


def test_a_line_has_at_most_twenty_conditions(crowded, work):
    verdicts = [judge(crowded, f"if {' and '.join(['credits >= 0'] * n)}: pass", work)[0] for n in (20, 21)]
    assert [verdict.status for verdict in verdicts] == ["done", "refused"]


@pytest.mark.parametrize(
    "line",
    [
        "offer Borealis 10 credits now and 5 ether now and 3 credits a turn and 2 ether a year for 7 credits "
        "after 4 turns and 1 ether a turn for 2 years as the Pact for a Road to the Stars as Agreed in May "
        "in secret: " + "as for a deal to be in force, " * 120,
        "form Guard at the Gate at the Road to the Sea\n"
        "rename Fleet 1 of the realm to Road to Ruin as Seen from the Gate to the Sea",
    ],
    ids=["offer", "names"],
)
def test_a_long_honest_line_is_within_the_bound(crowded, work, line):
    assert not [verdict for verdict in judge(crowded, line, work) if "too many words" in verdict.message]
    assert judge(crowded, line, work)[-1].status != "refused"
