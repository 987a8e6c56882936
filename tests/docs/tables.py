"""The tables in the docs that come from the rulebooks and the code. `make docs` writes them afresh.

A page asks for one with the lines `<!-- table: NAME -->` and `<!-- end -->`.
"""

import re
from collections import defaultdict
from functools import cache

from msgspec import to_builtins

from tests.docs.runner import DOCS
from turnwright import kit
from turnwright.commands.actors import Actor
from turnwright.commands.rules.editions import edition
from turnwright.commands.rules.rulebooks import rules_of
from turnwright.common.numbers import figure
from turnwright.common.toml_writing import as_toml
from turnwright.common.wording import goods
from turnwright.server import api
from turnwright.systems.after_ether.rulebook import AREAS

_MARKED = re.compile(r"(<!-- table: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
_PREFIXED = re.compile(r"((?:/api(?:/games/{game}(?:/powers/{power})?)?)?)(.*)")

TABLES = {}  # by name, what yields a table's headings and then its rows


def table(rows):
    TABLES[rows.__name__] = rows
    return rows


@cache
def rules(name):
    return edition(name).in_memory(()).context.rules


@table
def expansion():
    yield (
        "Area",
        "Credits a point",
        "More for each point of `logistics_rating`",
        "IP a point",
        "Flat purchase",
    )
    for area in AREAS:
        each = getattr(rules("after-ether").expansion, area)
        flat = f"{each.flat.points} for {goods({'credits': each.flat.credits, 'ip': each.flat.ip})}"
        yield area, *map(figure, (each.credits, each.per_logistics_rating, each.ip)), flat


@table
def thresholds():
    terms = rules("after-ether").expansion
    yield "The year's expansion, up to", "With a growth token", "Multiplies its credits by"
    for usual, raised, factor in zip(
        terms.thresholds, terms.token_thresholds, terms.multipliers, strict=True
    ):
        yield f"{usual:.0%}", f"{raised:.0%}", figure(factor)


@table
def tempos():
    yield "Tempo", "Rate", "If none is given"
    for name, each in rules("after-ether").tempo.items():
        yield name, " to ".join(map(str, dict.fromkeys([each.least, each.most]))), each.usual


@table
def mobs():
    yield "Type", "Speed", "Range", "Vision", "AP", "Tactics, by the power that they need"
    for name, each in rules("mobs").types.items():
        tactics = "; ".join(f"{power}: {tactic}" for power, *_, tactic in each.chart if tactic)
        by_scale = (" / ".join(map(str, distance)) for distance in (each.speed, each.range))
        yield name, *by_scale, each.vision, each.ap, tactics


@table
def weapons():
    yield "Weapon", "Damage", "Short, medium and long range, in hexes", "Minimum range"
    for name, each in rules("battle-armor").weapons.items():
        damage = f"{each.damage} for each of {each.missiles} missiles" if each.missiles > 1 else each.damage
        yield name, damage, ", ".join(map(str, each.range)), each.minimum or ""


@table
def published_figures():
    usual, published = (
        rules_of(Actor.owner(), name).data["settings"] for name in ("battle-armor", "battle-armor-published")
    )
    yield "Setting", "Default", "Published"
    for key in usual:
        if usual[key] != published[key]:
            yield f"`{key}`", as_toml(usual[key]), as_toml(published[key])


@table
def levels():
    book = rules("troop-quality")
    yield "Level", "Removes", "Is the base quality of"
    for level, bonus in to_builtins(book.levels).items():
        troops = [name for name, each in book.troops.items() if each.quality == level]
        yield level, f"1d{book.removal.die}{bonus:+}".removesuffix("+0"), ", ".join(troops)


@table
def attacks():
    book = rules("attack-types")
    burst, area = book.burst, book.area
    terms = {
        "A": ("none", "the target must be adjacent"),
        "F": (f"{burst.ammo}, and no fewer", f"each win lands 1d{burst.die}-{burst.less} rounds"),
    }
    yield "Type", "Rolls", "Ammunition", "Notes"
    for kind, rolls in to_builtins(book.rolls).items():
        yield f"`{kind}`", rolls, *terms.get(kind, ("1 a roll", ""))
    blast = f"one damage roll for all within the radius. A miss lands 1d{area.scatter} hexes off"
    yield "`AOE`", f"1, against {area.ar}", 1, blast


@table
def routes():
    found = defaultdict(list)
    for route in (route for router in api.ROUTERS for route in router.routes):
        under, rest = _PREFIXED.fullmatch(route.path).groups()
        for method in route.methods:
            found[under or "/", method].append(rest)
    yield "Under", "Method", "Routes"
    for (under, method), rests in sorted(found.items()):
        yield f"`{under}`", method, ", ".join(f"`{rest}`" if rest else "itself" for rest in sorted(rests))


@table
def kit_names():
    yield "In `turnwright.kit`", "Names"
    for kind, is_type in (("types", True), ("functions", False)):
        yield kind, ", ".join(f"`{name}`" for name in kit.__all__ if name[0].isupper() == is_type)


def markdown(name):
    head, *rows = TABLES[name]()
    first, *rest = (f"| {' | '.join(map(str, row))} |\n" for row in (head, *rows))
    return "".join([first, "|---" * len(head), "|\n", *rest])


def refreshed(text):
    return _MARKED.sub(lambda found: f"{found[1]}\n{markdown(found[2])}\n{found[3]}", text)


def asked_for(text):
    return [found[2] for found in _MARKED.finditer(text)]


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        page.write_text(refreshed(page.read_text(encoding="utf-8")), encoding="utf-8")
