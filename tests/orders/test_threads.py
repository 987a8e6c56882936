"""A pasted thread is split by author, and a post with no sound order changes nothing."""

import pytest

from tests.support import AURELIA, BOREALIS

A, B = "expand trade by 1", "expand trade by 2"


def understood(answer):
    return {
        each["power"]: [
            line["understood"]
            for post in each["posts"]
            for line in post["orders"]
            if line["status"] != "ignored"
        ]
        for each in answer["powers"]
    }


def sent(tw):
    return [each["power"] for each in tw.json("status g")["powers"] if each["sent"]]


@pytest.mark.parametrize(
    "thread",
    [
        f"GM — 5:00 PM\n{B}\nAurelia — 6:02 PM\n{A}\nZed — 6:03 PM\nnice!\nBorealis — 6:05 PM\n{B}",
        f"[04/05/2026, 18:02] Al (Aurelia): {A}\n[04/05/2026, 18:03] Borealis: {B}",
        f"Aurelia — 6:02 PM\n{A}\n>>> old\nexpand trade 9\nBorealis — 6:05 PM\n{B}",
        f"Post by Aurelia » Mon May 04, 2026 6:02 pm\n{A}\n\nby Borealis » Mon May 04, 2026 7:02 pm\n{B}",
        f"Aurelia\nElder\nMay 4, 2026\n#2\n{A}\nLike Reply\nBorealis\nMember\nMay 5, 2026\n#3\n{B}",
        f"aurelia\n2h\n{A}\n\nborealis\nMay 4\n{B}",
        f"**Aurelia:**\n{A}\n\nBorealis: {B}",
        f"Orders for Aurelia, 1001-Q1\n{A}\nOrders for Borealis, 1001-Q1\n{B}",
        f"From a@example.org Mon May 4 18:02:00 2026\nFrom: Aurelia <a@example.org>\n\n{A}\n\n"
        f"From b@example.org Mon May 4 19:02:00 2026\nFrom: Borealis <b@example.org>\n\n{B}",
    ],
)
def test_a_thread_is_split_by_author(tw, thread):
    assert understood(tw.start().json("thread g -", thread)) == {"Aurelia": [A], "Borealis": [B]}


def test_nothing_is_recorded_while_an_author_is_in_doubt(tw):
    tw.start(AURELIA, *(BOREALIS.replace("Borealis", f"{side} Korvia") for side in ("North", "South")))
    tw("invite g Ann --power Aurelia")
    thread = f"Ann — 6:02 PM\n{A}\nKorvia — 6:03 PM\n{B}\nZed — 6:04 PM\n{B}"
    doubts = tw.json("thread g - --adopt", thread, status=1)["problems"]
    assert [doubt["line"] for doubt in doubts] == [4, 6]
    assert "North Korvia or South Korvia" in doubts[0]["message"]
    settled = "thread g - --author 'Korvia=South Korvia' --author Zed=-"
    assert understood(tw.json(settled, thread)) == {"Aurelia": [A], "South Korvia": [B]}
    assert sent(tw) == []
    tw(f"{settled} --adopt", thread)
    assert sent(tw) == ["Aurelia", "South Korvia"]


def test_the_gm_says_which_of_a_power_s_posts_count(tw):
    old = "Orders for Aurelia, 1000-Q4\nexpand trade 9"
    thread = "\n".join(f"Aurelia — 6:02 PM\n{post}" for post in (old, A, B))
    assert "at lines 5 and 7" in tw.start()("thread g -", thread, status=1).text
    assert understood(tw.json("thread g - --keep Aurelia=all", thread)) == {"Aurelia": [A, B]}
    assert understood(tw.json("thread g - --keep Aurelia=last", thread)) == {"Aurelia": [B]}


@pytest.mark.parametrize("post", ["Thanks, all good!", "expand trad", f"> {B}", "# later", " "])
def test_a_post_with_no_sound_order_leaves_the_earlier_ones(tw, post):
    tw.start()("submit g Aurelia -", A)
    assert "the earlier orders stand" in tw("submit g Aurelia -", post, status=1).text
    tw("run g")
    assert A in tw("report g Aurelia").text


def test_a_power_whose_every_line_was_refused_is_waited_for(tw):
    assert "still waited for" in tw.start()("submit g Aurelia -", "expand trad", status=1).text
    assert tw.json("status g")["waiting"] == ["Aurelia", "Borealis"]
    tw("submit g Aurelia -", f"expand trad\n{A}", status=1)
    assert sent(tw) == ["Aurelia"]
