"""The GM's orders that come from a form. Their fields are data, so no text in them is read as an order."""

from turnwright.events.base import Cause, Event
from turnwright.events.orders import RulingJudged
from turnwright.events.rulings import HouseRuleGiven
from turnwright.orders import gm
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Inputs
from turnwright.processors.ruling_files import carry_out_ruling
from turnwright.processors.rulings import Set
from turnwright.processors.verdicts import verdict_on

INPUTS = Inputs()


@INPUTS.on
def set_house_rule(given: HouseRuleGiven, context: AnyContext) -> Events:
    order = Set(given.key, given.value, reason=given.reason)
    return rule_from_form(given, order, f"set {given.key} = {given.value}", context)


def rule_from_form(given: Event, order: gm.Ruling, echo: str, context: AnyContext) -> Events:
    """Carry out a ruling. It is tried on a copy of the state, so any refusal precedes the first event."""
    trial, cause = context.copy(), Cause("ruling", echo, reason=order.reason)
    outcomes = list(trial.apply(_judged(order, cause, trial)))
    yield given
    yield from outcomes


def _judged(order: gm.Ruling, cause: Cause, context: AnyContext) -> Events:
    receipt = yield from carry_out_ruling(order, cause, context)
    yield RulingJudged(verdict_on(cause.text, receipt), cause=cause)
