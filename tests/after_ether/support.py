"""Short ways to set a nation up, and to say what should come of an order."""

import pytest

from tests.support import BOREALIS, Sandbox
from turnwright.commands.actors import Actor
from turnwright.commands.rules.rulebooks import quote
from turnwright.common.problems import Refusal

RATINGS = {"population": 100, "economy": 400, "trade": 100, "industry": 200, "ether": 60, "logistics": 1000}


def sheet(extra="", name="Aurelia", credits=5000, ether_stock=0, **ratings):
    """A sheet whose home is Prime. `extra` is more TOML."""
    figures = ", ".join(f"{rating} = {value}" for rating, value in (RATINGS | ratings).items())
    stock = f"stock = {{ credits = {credits}, ether = {ether_stock} }}"
    return f'name = "{name}"\nhome = "Prime"\nratings = {{ {figures} }}\n{stock}\n{extra}'


def game(extra="", start="1001", settings=None, **figures):
    """Aurelia, from `sheet`, with Borealis for a neighbour."""
    return Sandbox(sheet(extra, **figures), BOREALIS, start=start, **settings or {})


def fleet(batches, designs="", extra="", **options):
    """A game in which Aurelia has these batches in Fleet."""
    return game(f"{extra}\ndesigns = {{ {designs} }}\nforces.Fleet.batches = {{ {batches} }}", **options)


def done(box, orders, power="Aurelia"):
    """Run a turn in which no line may be refused."""
    verdicts = box.run(orders, power)
    assert [verdict.status in ("done", "pending") for verdict in verdicts] == [True] * len(
        orders.strip().splitlines()
    ), verdicts
    return verdicts


def refused(box, orders):
    """Run a turn in which only the last line is refused, and give the reason."""
    *before, last = box.run(orders)
    assert all(verdict.status != "refused" for verdict in before), before
    assert last.status == "refused", last
    return last.message


def rule(box, lines):
    return box.gm(f"because: a test\n{lines}")


def ruling_refused(box, lines):
    with pytest.raises(Refusal) as refusal:
        rule(box, lines)
    return str(refusal.value)


def priced(design, *traits, settings=None, **aptitudes):
    levels = {name: str(level) for name, level in aptitudes.items()}
    return quote(Actor.owner(), design, levels, traits, list((settings or {}).items()), None).data


def force(box, name="Fleet", power="Aurelia"):
    return box.show(power)["forces"][name]


def stock(box, name, power="Aurelia"):
    return box.show(power)["stock"][name]


def paid(box):
    return [project["paid"] for project in box.show()["projects"]]
