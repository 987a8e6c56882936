"""Recomputing the derived figures, after a turn or a change by the GM."""

from decimal import Decimal

from turnwright.campaign.forces.events import batches_of
from turnwright.campaign.forces.state import by_design
from turnwright.common.numbers import figure, total
from turnwright.events.base import Step
from turnwright.processors.accounts import change_to, opening
from turnwright.processors.context import Events
from turnwright.systems.after_ether.events import TempoSet
from turnwright.systems.after_ether.processors.designs import rate_all
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.state import EtherContext, Nation


def recompute_derived(nation: Nation, context: EtherContext) -> Events:
    yield from _open_new_aptitudes(nation, context.rules)
    yield from _keep_rates_in_range(nation, context.rules)
    yield from rate_all(nation, context)
    yield from _recount_load(nation)


def _open_new_aptitudes(nation: Nation, rules: Rules) -> Events:
    for name in rules.aptitudes:
        if f"aptitudes.{name}" not in nation.figures:
            yield opening(nation.name, f"aptitudes.{name}", 0)


def _keep_rates_in_range(nation: Nation, rules: Rules) -> Events:
    for force in nation.military.forces.values():
        tempo = rules.tempo[force.tempo]
        if (rate := min(max(force.rate, tempo.least), tempo.most)) != force.rate:
            step = Step("tempo", f"the nearest rate that {force.tempo} tempo allows")
            yield TempoSet(nation.name, force.name, force.tempo, rate, working=(step,))


def _recount_load(nation: Nation) -> Events:
    loads = [
        (name, count, nation.military.designs[name].load)
        for name, count in by_design(nation.military.batches()).items()
    ]
    if (whole := total(count * load for _, count, load in loads)) == nation["load"]:
        return
    steps = (
        Step(
            "footprint",
            f"{batches_of(count, name)} × {figure(load)}",
            {f"batches.{name}": Decimal(count), f"designs.{name}.load": load},
        )
        for name, count, load in loads
    )
    yield from change_to(nation, "load", whole, "Load recounted", *steps)
