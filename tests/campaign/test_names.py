"""Any name survives sheets, orders, the GM's orders, the template and every format."""

import html
import json
import re

import pytest

from tests.support import BOREALIS, Sandbox
from turnwright.reports.formats import FORMATS

NAMES = [
    "Road to Ruin",
    "Guard at Dawn",
    "88 Flak",
    "A, B and C",
    "Lancer (II)",
    "O'Neil's \"Best\"",
    "*Star* [b]Guard",
    "<script>",
    "銀河帝国",
    "Éire & Söhne, S.A.",
    "Death in 5 credits",
    "[orders]",
    "Q3 1002",
    "Tom | Jerry = 2",
    "@everyone",
    "The Most Serene and Holy Republic of the Nine Stars in the Deep for Ever",
]
TEMPLATE_IN = {
    "text": r"(Orders for .*)\nEvent \d",
    "markdown": r"(```.*```)",
    "discord": r"(```\nOrders for .*```)",
    "bbcode": r"(\[code\].*\[/code\])",
    "wiki": r"(<pre>.*</pre>)",
    "html": r"(<pre>.*</pre>)",
}


def sheet(name):
    """A power with a design and a force of its own name."""
    quoted = json.dumps(name, ensure_ascii=False)
    return f"""
        name = {quoted}
        ratings = {{ population = 9, economy = 400, trade = 100, industry = 200, ether = 9, logistics = 900 }}
        designs = {{ {quoted} = "Medium Warship" }}
        forces.{quoted} = {{ location = "Home", batches = {{ {quoted} = 2 }} }}
    """


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_orders(name):
    sandbox = Sandbox(sheet(name), BOREALIS)
    sandbox.submit(f"send 7 credits to {name.upper()}.", "Borealis")
    orders = f"{name}, 1001-Q1\nbuild 1 {name} into {name}\ntempo {name} patrol\nscrap 1 {name} from {name}"
    verdicts = sandbox.run(orders, name)
    assert [verdict.status for verdict in verdicts] == ["done"] * 3, verdicts
    shown = sandbox.show(name)
    assert shown["batches"] == {name: 1}
    assert [(project["design"], project["into"]) for project in shown["projects"]] == [(name, name)]
    assert shown["stock"]["credits"] == 500 + 7


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_the_orders_of_the_gm(name):
    sandbox = Sandbox(sheet(name), BOREALIS)
    sandbox.gm(
        f"""because: a test
        give {name} 50 credits
        take 20 credits from {name}.
        give {name} 3 batches of {name} into {name}: a gift to the {"very " * 500} rich
        lose {name} 1 {name} from {name}
        modify {name} trade -10% for 2 turns
        tell {name}: hello"""
    )
    shown = sandbox.show(name)
    assert (shown["stock"]["credits"], shown["batches"], shown["effective"]["trade"]) == (30, {name: 4}, 90)


@pytest.mark.parametrize("name", NAMES)
def test_the_template_passes_its_check_when_copied_from_any_report(tw, name):
    tw.start(sheet(name), BOREALIS)
    tw(["submit", "g", name, "-"], f"every turn: build 1 {name} into {name}")
    tw("run g")
    templates = [tw(["template", "g", name]).out]
    for style in FORMATS:
        report = tw(["report", "g", name, "--format", style]).out
        assert name in as_read(report.partition("Accounts")[0], style)
        assert style != "html" or "<script" not in report
        templates.append(re.search(TEMPLATE_IN[style], report, re.DOTALL)[1])
    for template in templates:
        answer = tw.json(["check", "g", name, "-"], f"{template}\npass")
        assert [order["understood"] for order in answer["orders"]] == ["pass"]
        assert [warning for warning in answer["warnings"] if warning["line"]] == []


def as_read(text, style):
    """The text with a format's escapes undone."""
    text = " ".join(text.replace("\u200b", "").split())
    if style in ("markdown", "discord"):
        return re.sub(r"\\(\W|_)", r"\1", text)
    return html.unescape(text) if style in ("wiki", "html") else text
