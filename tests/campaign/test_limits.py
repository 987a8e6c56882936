"""Input past a limit is refused with that limit, and no input gives anything but a refusal or a result."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import AURELIA, BOREALIS, Sandbox
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.events.game import OrdersSubmitted
from turnwright.orders.forms import expand
from turnwright.systems.after_ether import SYSTEM


def lines(pattern, count):
    return "\n".join(pattern.format(number) for number in range(1, count + 1))


@pytest.mark.parametrize(
    ("orders", "limit"),
    [
        ("action: " + "a" * limits.LINE_LENGTH, limits.LINE_LENGTH),
        ("form " + "a" * (limits.NAME_LENGTH + 1), limits.NAME_LENGTH),
        ("form " + "a" * (limits.NAME_LENGTH * 10), limits.NAME_LENGTH),
        (f"send {limits.AMOUNT + 1} credits to Borealis", limits.AMOUNT),
        (f"send {'9' * 100} credits to Borealis", limits.AMOUNT),
        (f"if credits > 0.{'1' * (limits.DECIMALS + 1)}: pass", limits.DECIMALS),
        (f"build {limits.BATCHES_PER_LINE + 1} batches of Lancer", limits.BATCHES_PER_LINE),
        (lines("build 1,000 batches of Lancer", limits.PROJECTS // 1000 + 1), limits.PROJECTS),
        (lines("every turn: if credits > {}: pass", limits.STANDING_ORDERS + 1), limits.STANDING_ORDERS),
        (lines("action: plot {}", limits.OPEN_ACTIONS + 1), limits.OPEN_ACTIONS),
        (lines("form Fleet {}", limits.FORCES), limits.FORCES),
        (lines("design Mark {}: Dogfighters", limits.DESIGNS), limits.DESIGNS),
    ],
    ids=lambda value: str(value)[:30],
)
def test_only_the_line_that_passes_a_limit_is_refused(sandbox, orders, limit):
    [refused] = [verdict for verdict in sandbox.run(orders) if verdict.status == "refused"]
    assert f"{limit:,}" in refused.message


@pytest.mark.parametrize(
    ("posts", "limit"),
    [
        (["\n" * (limits.FILE_LINES + 1)], limits.FILE_LINES),
        (["pass\n" * limits.ORDER_LINES, "pass"], limits.ORDER_LINES),
        (["pass"] * (limits.POSTS + 1), limits.POSTS),
        (["# " + "a" * (limits.FILE_BYTES // 2)] * 2, limits.FILE_BYTES),
    ],
    ids=["lines", "orders", "posts", "bytes"],
)
def test_the_post_that_passes_a_limit_is_refused_whole(sandbox, posts, limit):
    *sound, last = (OrdersSubmitted("Aurelia", "1001-Q1", text, add=True) for text in posts)
    for post in sound:
        sandbox.game.play(post)
    with pytest.raises(Refusal, match=f"{limit:,}"):
        sandbox.game.play(last)


def test_the_gm_has_limits_too(game):
    for command, stdin, limit in [
        (f"run g --turns {limits.TURNS + 1}", "", limits.TURNS),
        ("gm g -", f"modify Aurelia trade +1 for {limits.TURNS + 1} turns: x", limits.TURNS),
        (f"roll g {limits.DICE + 1}d6 --for luck", "", limits.DICE),
        (f"roll g d{limits.SIDES + 1} --for luck", "", limits.SIDES),
        (f"new h --rules after-ether --start {limits.YEAR + 1}", "", limits.YEAR),
    ]:
        assert f"{limit:,}" in game(command, stdin, status=1).text


def test_a_line_of_keywords_is_refused_and_not_guessed_at(sandbox):
    [verdict] = sandbox.run("enchant 1 " + "a in b with c by " * 200 + "d")
    assert "too many words" in verdict.message


def test_a_spelling_is_suggested_for_the_fault_that_is_told_and_not_for_every_cut(sandbox, monkeypatch):
    sought = []
    monkeypatch.setattr(names, "nearest", lambda text, _: sought.append(text))
    [verdict] = sandbox.run("transfer 1 " + "a from b to " * 12 + "d")
    assert verdict.message == "there is no design 'a' (there is: Lancer)"
    assert sought == ["a", "a"]  # for the message, and for the corrected line


def test_a_story_full_of_orders_gives_few_warnings(sandbox):
    sandbox.run("[orders]pass[/orders]\n" + lines("send {} credits to Borealis", 2000))
    assert len(sandbox.warnings()) < 300
    assert any("more lines" in warning for warning in sandbox.warnings())


NAMES = ["Aurelia", "Borealis", "Lancer", "Home Fleet", "credits", "ether", "trade", "Dogfighters", "*x*"]
NUMBERS = ["0", "1", "2", "-3", "+30%", "1,000", "1.5", "999999999999", "٣", "²"]
SCRAPS = [*NAMES, *NUMBERS, *':#()".,=\n', "to", "[orders]", "[s]", "if", ">=", "every turn:", "1001-Q1"]
scraps = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=8).map(" ".join)


def files_for(book):
    """Lines in the shapes of real orders, whose arguments hold anything, among lines with no shape."""
    argument = st.sampled_from(NAMES) | st.sampled_from(NUMBERS) | scraps
    shaped = [
        st.fixed_dictionaries({each.field: argument for each in form.arguments}).map(form.fill)
        for kind in book.handlers
        for pattern in kind.forms
        for form in expand(pattern)
    ]
    return st.lists(st.tuples(st.sampled_from(["", "", "every turn: "]), st.one_of(*shaped, scraps))).map(
        lambda parts: "\n".join(map("".join, parts))
    )


@settings(max_examples=60)
@given(files_for(SYSTEM.engine.orders), files_for(SYSTEM.engine.rulings))
def test_after_any_orders_and_rulings_the_turn_runs(orders, rulings):
    sandbox = Sandbox()
    with suppress(Refusal):
        sandbox.submit(orders)
    with suppress(Refusal):
        sandbox.gm(f"because: x\n{rulings}")
    sandbox.run(turns=2)
    assert sandbox.game.context.turn == "1001-Q3"


@given(st.integers(0, len(AURELIA)), st.integers(0, 12), scraps)
def test_any_damaged_sheet_joins_whole_or_not_at_all(start, length, scrap):
    sandbox = Sandbox(BOREALIS)
    with suppress(Refusal):
        sandbox.join(AURELIA[:start] + scrap + AURELIA[start + length :])
    sandbox.run()
    assert sandbox.game.context.state.powers.keys() == sandbox.game.context.world.roster.keys()
