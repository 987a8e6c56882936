"""What is remembered of a line or a post never outlives the names that it was read against."""

import pytest

from tests.support import Sandbox
from turnwright.common.memo import last_result, memoized
from turnwright.common.problems import Refusal


def test_one_line_means_what_the_names_of_its_moment_make_it():
    line = "build 1 Strikers into Vanguard"
    before, _, after = Sandbox().run(f"{line}\nform Vanguard\n{line}")
    assert (before.status, after.status) == ("refused", "done")


def test_one_post_is_judged_afresh_for_another_power_and_another_turn():
    game, post = Sandbox(), "Orders for Aurelia, 1001-Q1\nexpand trade 1"
    game.submit(post)
    with pytest.raises(Refusal, match="not Borealis"):
        game.submit(post, "Borealis")
    game.run()
    with pytest.raises(Refusal, match="the open turn is 1001-Q2"):
        game.submit(post)


def test_a_post_is_sorted_afresh_once_a_name_in_it_exists():
    game, post = Sandbox(), "build 1 Strikers into [b]Guard"
    assert "[b]" not in game.run(post)[0].understood
    game.run("form \\[b\\]Guard")
    assert game.run(post)[0].understood.endswith("into [b]Guard")


def test_only_short_texts_are_remembered():
    read = []
    remembering = memoized(read.append)
    for text in ("short", "long" * 100) * 2:
        remembering(text)
    assert read == ["short", "long" * 100, "long" * 100]


def test_the_last_result_is_kept_only_for_the_very_same_thing():
    copy, one, other = last_result(list), [1], [1]
    first = copy(one)
    assert copy(one) is first
    assert copy(other) is not first
