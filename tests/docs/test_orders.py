"""The orders reference has an example of every kind of order, and no example that is not one."""

import re

import pytest

from tests.docs.runner import DOCS
from turnwright.orders.clauses import read_clauses
from turnwright.systems.after_ether.processors.campaign import CAMPAIGN

BOOKS = pytest.mark.parametrize(
    ("heading", "book"),
    [("A player's orders", CAMPAIGN.orders), ("The GM's orders", CAMPAIGN.rulings)],
    ids=["player", "gm"],
)


def examples(heading):
    """What stands as code in the first column of the tables under a heading."""
    page = (DOCS / "orders.md").read_text(encoding="utf-8")
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    cells = re.findall(r"(?m)^\| (`.+?) \|", section)
    return [example for cell in cells for example in re.findall("`(.+?)`", cell)]


def kinds_of(example, book):
    order = read_clauses(example).order
    return {kind for kind in book.handlers if book.grammar.fits(order, {kind}.__contains__)}


@BOOKS
def test_every_kind_of_order_has_an_example(heading, book):
    shown = {kind for example in examples(heading) for kind in kinds_of(example, book)}
    assert [kind.__name__ for kind in book.handlers if kind not in shown] == []


@BOOKS
def test_every_example_has_the_shape_of_an_order(heading, book):
    assert [example for example in examples(heading) if not kinds_of(example, book)] == []
