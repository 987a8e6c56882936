"""Load on logistics, and ether by tempo."""

import math
from decimal import Decimal
from itertools import islice

from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure, total
from turnwright.common.problems import Refusal
from turnwright.events.base import Step
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.after_ether.events import TempoSet
from turnwright.systems.after_ether.orders.player import SetTempo
from turnwright.systems.after_ether.processors.income import coming_output
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.state import EtherContext, Force, Nation

ORDERS = Orders()

_ETHER_FORECAST_QUARTERS = 40


@ORDERS.on
def set_tempo(order: SetTempo, context: EtherContext) -> Outcome:
    nation = context[order.power]
    rate = tempo_rate(order.tempo, order.rate, context.rules)
    yield TempoSet(nation.name, order.force, order.tempo, rate)
    ether = ether_for(ether_load(nation.military.forces[order.force], nation), rate, context.rules)
    return Receipt(f"{figure(ether)} ether a quarter, at rate {rate}", worth={"ether": ether})


def tempo_rate(name: str, rate: Decimal | int | None, rules: Rules) -> int:
    tempo = rules.tempo[name]
    if rate is not None and rate not in range(tempo.least, tempo.most + 1):
        span = (
            f"a whole number from {tempo.least} to {tempo.most}" if tempo.least < tempo.most else tempo.least
        )
        raise Refusal(f"the rate of {name} tempo is {span}")
    return tempo.usual if rate is None else int(rate)


def ether_load(force: Force, nation: Nation, unless_built: Turn = "") -> Decimal:
    batches = (batch for batch in force.batches.values() if batch.built != unless_built)
    return total(nation.military.designs[batch.design].ether_load for batch in batches)


def ether_for(load: Decimal, rate: int, rules: Rules) -> int:
    return math.ceil(load * rate / rules.upkeep.ether_per)


def pay_ether(nation: Nation, context: EtherContext) -> Events:
    rules = context.rules
    for force in nation.military.forces.values():
        load = ether_load(force, nation, unless_built="" if rules.upkeep.new_batches_burn else context.turn)
        rate = next(
            (r for r in range(force.rate, 0, -1) if ether_for(load, r, rules) <= nation["stock.ether"]), 0
        )
        steps = [
            Step("ether", f"footprint {figure(load)} × rate {rate} ÷ {rules.upkeep.ether_per}, rounded up")
        ]
        if load and rate < force.rate:
            short = f"{force.name} could not pay for rate {force.rate}, and ran at rate {rate}"
            steps.insert(0, Step("tempo", short))
            yield Warned(nation.name, f"Out of ether: {short}.", for_gm=True)
        yield from change(
            nation, "stock.ether", -ether_for(load, rate, rules), f"Upkeep of {force.name}", *steps
        )


def review(nation: Nation, context: EtherContext) -> Events:
    """Warn of what the coming quarters hold, if nothing changes."""
    load, logistics = nation["load"], nation.rating("logistics")
    if load > logistics:
        message = f"Overload: a load of {figure(load)} is above logistics of {figure(logistics)}."
        yield Warned(
            nation.name, message, for_gm=True, working=(Step("overload", "the penalty is the GM's to set"),)
        )
    burnt = sum(
        ether_for(ether_load(force, nation), force.rate, context.rules)
        for force in nation.military.forces.values()
    )
    if not burnt:
        return
    held = nation["stock.ether"]
    for turn, income in islice(coming_output(nation, context, "ether", _ETHER_FORECAST_QUARTERS), 1, None):
        held += income - burnt
        if held < 0:
            flow = f"these tempos burn {figure(burnt)} a quarter, and {figure(income)} comes in"
            yield Warned(nation.name, f"Ether will run out in {turn}: {flow}.")
            break
