"""What the ratings yield each quarter."""

import math
from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure
from turnwright.common.wording import label
from turnwright.events.base import Step
from turnwright.processors.accounts import change
from turnwright.processors.context import Events
from turnwright.systems.after_ether.state import EtherContext, EtherView, Nation

_SOURCES = {"credits": ("economy", "trade"), "ether": ("ether",), "ip": ("industry",)}


def collect_income(nation: Nation, context: EtherContext) -> Events:
    share = context.rules.income.share
    for stock, ratings in _SOURCES.items():
        steps = [Step("modifiers", str(each)) for each in nation.modifiers if each.rating in ratings]
        uses = {f"effective.{rating}": nation.rating(rating) for rating in ratings}
        text = " + ".join(f"{label(field)} {figure(value)}" for field, value in uses.items())
        text += f", × {figure(share)}" if share != 1 else ""
        yielded = sum(uses.values()) * share
        amount = math.floor(yielded) if stock == "credits" else yielded
        steps.append(Step("income", text + (", rounded down" if amount != yielded else ""), uses))
        yield from change(nation, f"stock.{stock}", amount, "Income", *steps)


def coming_output(
    nation: Nation, view: EtherView, rating: str, quarters: int
) -> Iterator[tuple[Turn, Decimal]]:
    """What a rating will yield from the open turn on, as modifiers lapse and expansion comes into service."""
    field, lapsed = f"ratings.{rating}", set[Turn]()
    expanded = nation[field] + (nation.expansion[rating].points if rating in nation.expansion else 0)
    next_year = replace(nation, figures={field: expanded})
    for ahead in range(quarters):
        turn = view.calendar.add(view.turn, ahead)
        then = nation if ahead <= view.calendar.left_in_year(view.turn) else next_year
        yield turn, then.rating(rating, lapsed) * view.rules.income.share
        lapsed.add(turn)
