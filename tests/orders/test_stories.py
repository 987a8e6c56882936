"""Which words of a post are marked for everyone to read."""

import pytest

from turnwright.common import limits
from turnwright.orders.post import read_post, story_in


def read(text):
    post = read_post(text)
    orders = [line.text for line in post.lines if line.role == "order"]
    return story_in(post.lines, "public story"), orders, [problem.line for problem in post.problems]


def test_a_public_story_keeps_its_paragraphs_and_signs_and_none_of_it_runs():
    story = '# 3 squadron: "away"\n— said the Duke.\n\n> send 5 credits to Bo\nIf it rains:'
    assert read(f"[public story]\n{story}\n[/public story]\npass") == (story, ["pass"], [])


def test_forum_markup_is_dropped_from_a_story():
    assert read("[Public Story]War came [b]early[/b].[/story]")[0] == "War came early."


@pytest.mark.parametrize(
    "text",
    [
        "A tale.\n[orders]\npass\n[/orders]",
        "[story]\nA tale.\n[/story]\npass",
        "[story]\nA tale.\n[/public story]\npass",
        "[quote=Bo][public story]A tale.[/public story][/quote]\npass",
        "> [public story]\n> A tale.\n> [/public story]\n\npass",
        "# Put it between [public story] and [/public story].\npass",
    ],
)
def test_what_its_sender_did_not_mark_as_public_is_not(text):
    assert read(text) == ("", ["pass"], [])


def test_a_story_that_is_not_closed_is_not_published():
    assert read("pass\n[public story]\nA tale.\nsecret action: poison the wells") == ("", ["pass"], [2])


def test_orders_inside_a_public_story_run_and_nothing_is_published():
    text = "[public story]\nA tale.\n[orders]\npass\n[/orders]\n[/public story]"
    assert read(text) == ("", ["pass"], [1, 6])


def test_a_story_past_the_limit_is_not_published_and_the_orders_stand():
    assert read(f"pass\n[public story]{'a' * (limits.PROSE_LENGTH + 1)}[/story]") == ("", ["pass"], [2])
