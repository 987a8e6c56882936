"""The GM's orders that come from a form. Their fields are data, so no text in them is read as an order."""

from turnwright.common.registry import Registry
from turnwright.events.base import Cause, Event
from turnwright.events.orders import RulingJudged
from turnwright.events.rulings import AnswerGiven, HouseRuleGiven
from turnwright.orders import gm
from turnwright.processors.orders import verdict_on
from turnwright.processors.ruling_files import carry_out_ruling
from turnwright.processors.table import AnyTable, Events
from turnwright.processors.turn import check_joined

INPUTS = Registry("given")


@INPUTS.on
def answer(given: AnswerGiven, table: AnyTable) -> Events:
    check_joined(given.name, table)
    kind, verb = (gm.Approve, "approve") if given.approved else (gm.Refuse, "refuse")
    order = kind(given.name, given.reply, given.action.id, meant=given.action.text)
    return _whole(given, order, f"{verb} {given.name} {given.action.id}: {given.reply}", table)


@INPUTS.on
def set_house_rule(given: HouseRuleGiven, table: AnyTable) -> Events:
    order = gm.Set(given.key, given.value, reason=given.reason)
    return _whole(given, order, f"set {given.key} = {given.value}", table)


def _whole(given: Event, order: gm.Ruling, echo: str, table: AnyTable) -> Events:
    """The order is tried on a copy of the table, so that a refusal comes before the first event."""
    trial, cause = table.copy(), Cause("ruling", echo, reason=order.reason)
    outcomes = list(trial.apply(_judged(order, cause, trial)))
    yield given
    yield from outcomes


def _judged(order: gm.Ruling, cause: Cause, table: AnyTable) -> Events:
    receipt = yield from carry_out_ruling(order, cause, table)
    yield RulingJudged(verdict_on(cause.text, receipt), cause=cause)
