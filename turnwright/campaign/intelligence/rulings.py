"""The GM's order that reveals one power's figures to another."""

import re
from collections.abc import Iterable

from turnwright.campaign.intelligence.events import FiguresLearnt
from turnwright.campaign.intelligence.findings import ReadFigure, figures_by_name, findings_on
from turnwright.common import names
from turnwright.common.numbers import figure
from turnwright.common.wording import label, listed
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.gm import REASON, Ruling
from turnwright.processors.arguments import Found, owned, owner
from turnwright.processors.context import AnyContext
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power


def _words(power: Power, context: AnyContext) -> Iterable[str]:
    return map(label, figures_by_name(power, context))


def _read_figures(text: str, context: AnyContext, found: Found) -> tuple[str, ...]:
    known = {label(name): name for name in figures_by_name(owner(context, found), context)}
    parts = [text] if names.same(text, known) else re.split(r",? and |, ?", text)
    return tuple(known[names.choose(part.replace("_", " "), known, "figure")] for part in parts)


FIGURES = ArgumentType[AnyContext](
    _read_figures, r"[^:]+", show=lambda chosen: listed(map(label, chosen)), choices=owned(_words)
)


class Reveal(Ruling):
    forms = (
        "reveal {power} {figures} to {recipient:confidant}" + REASON,
        "reveal {figures} of {power} to {recipient:confidant}" + REASON,
    )
    power: str
    figures: tuple[str, ...]
    recipient: str


def reveal(read: ReadFigure, order: Reveal, context: AnyContext) -> Outcome:
    power = context[order.power]
    paths = figures_by_name(power, context)
    findings = findings_on(power, [paths[name] for name in order.figures], "the GM", read, context)
    yield FiguresLearnt(order.recipient, order.power, findings)
    told = listed(f"{label(name)} {figure(each.value)}" for name, each in findings.items())
    return Receipt(f"{order.recipient} learns {told}, and {order.power} is not told")
