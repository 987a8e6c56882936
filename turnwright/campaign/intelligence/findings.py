"""Taking note of a power's figures."""

from collections.abc import Callable, Collection
from contextlib import suppress
from decimal import Decimal

from turnwright.campaign.custom_orders.figures import rules_of
from turnwright.campaign.intelligence.events import Finding, Findings
from turnwright.common.numbers import exact
from turnwright.formulas import Undefined
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView

ReadFigure = Callable[[Power, str, AnyView], Decimal]  # given a power and a figure's path


def figures_by_name(power: Power, view: AnyView) -> dict[str, str]:
    """The path of each of a power's figures, under a name that no other has."""
    paths = dict(rules_of(view).figure_paths)
    for path in sorted(power.figures.keys() - paths.values()):
        name = path.partition(".")[2] or path
        paths[path.replace(".", "_") if name in paths else name] = path
    return paths


def findings_on(
    power: Power, paths: Collection[str], source: str, read: ReadFigure, view: AnyView
) -> Findings:
    """A derived figure that has no value is found to be 0, which is how its own power is shown it."""
    findings = {}
    for name, path in figures_by_name(power, view).items():
        if path in paths:
            value = Decimal(0)
            with suppress(Undefined):
                value = read(power, path, view)
            findings[name] = Finding(exact(value), view.turn, source)
    return findings
