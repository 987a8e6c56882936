"""The page's tables are the rulebook's. `python -m tests.lords_of_ether.test_docs` prints them afresh."""

import re

import pytest

from tests.docs.runner import DOCS
from tests.docs.test_orders import kinds_of
from turnwright.commands.editions import edition
from turnwright.systems.lords_of_ether.rulebook import CATALOGUES

PAGE = DOCS / "lords-of-ether.md"
BOARD = edition("lords-of-ether").rehearsal(()).table


def table(catalogue):
    lines = ["| Name | For | SP | Effect |", "|---|---|--:|---|"]
    for name, each in sorted(BOARD.rules.catalogue(catalogue).items()):
        prices = " or ".join(map(str, dict.fromkeys([each.price, *each.price_with.values()])))
        notes = [
            each.text,
            each.needs and f"A transtellar needs {each.needs}.",
            each.price_with and f"Dearer with {', '.join(each.price_with)}.",
            each.group and f"One {each.group} at most.",
            each.excludes and f"Not with {' or '.join(each.excludes)}.",
            each.ruling and "(A ruling.)",
        ]
        cells = [
            name,
            each.only or "both",
            "varies" if each.refund else prices,
            " ".join(filter(None, notes)),
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


@pytest.mark.parametrize("catalogue", CATALOGUES)
def test_the_page_has_each_table_as_the_rulebook_does(catalogue):
    assert f"\n\n{table(catalogue)}\n\n" in PAGE.read_text(encoding="utf-8") + "\n"


@pytest.mark.parametrize(
    ("heading", "book"), [("Orders", BOARD.engine.orders), ("The GM's orders", BOARD.engine.rulings)]
)
def test_each_of_the_game_s_own_orders_has_an_example(heading, book):
    section = PAGE.read_text(encoding="utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    examples = [
        each for cell in re.findall(r"(?m)^\| (`.+?) \|", section) for each in re.findall("`(.+?)`", cell)
    ]
    assert [example for example in examples if not kinds_of(example, book)] == []
    shown = {kind for example in examples for kind in kinds_of(example, book)}
    own = [kind for kind in book.handlers if "lords_of_ether" in kind.__module__]
    assert [kind.__name__ for kind in own if kind not in shown] == []


if __name__ == "__main__":
    print(*(f"### {name.capitalize()}\n\n{table(name)}" for name in CATALOGUES), sep="\n\n")  # noqa: T201
