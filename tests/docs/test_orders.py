"""Every order of a campaign has an example, on its own page or a common one, and every example is one."""

import re

import pytest

from tests.docs.runner import DOCS
from turnwright.commands.rules.editions import edition
from turnwright.orders.forms import usage

HEADINGS = {"orders": "(?:A player's orders|Orders)", "rulings": "The GM's orders"}


def examples(page, heading):
    """What stands as code in the first column of the tables under a heading."""
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    section = re.split(f"\n## {heading}\n", text)[1].split("\n## ")[0]
    cells = re.findall(r"(?m)^\| (`.+?) \|", section)
    return [example for cell in cells for example in re.findall("`(.+?)`", cell)]


def kinds_of(example, book):
    order = book.bare(example)
    return {kind for kind in book.handlers if book.grammar.fits([order], {kind}.__contains__)}


@pytest.mark.parametrize("giver", HEADINGS)
@pytest.mark.parametrize("campaign", ["after-ether", "lords-of-ether", "homebrew"])
def test_the_examples_are_the_campaign_s_orders(campaign, giver):
    book = getattr(edition(campaign).in_memory(()).context.engine, giver)
    shown = {
        example: kinds_of(example, book)
        for page in ("orders", "map-rules", campaign)
        for example in examples(page, HEADINGS[giver])
    }
    assert [example for example, kinds in shown.items() if not kinds] == []
    assert [kind.__name__ for kind in book.handlers if kind not in set().union(*shown.values())] == []


@pytest.mark.parametrize("giver", HEADINGS)
@pytest.mark.parametrize("campaign", ["after-ether", "lords-of-ether", "homebrew"])
def test_a_usage_names_one_order(campaign, giver):
    """A button tells the server which order it wants by its usage."""
    book = getattr(edition(campaign).in_memory(()).context.engine, giver)
    usages = [usage(pattern) for kind in book.handlers for pattern in kind.forms]
    assert len(usages) == len(set(usages))
