"""Passing intelligence on to another power."""

from collections import defaultdict

from msgspec.structs import replace

from turnwright.campaign.intelligence import events
from turnwright.campaign.intelligence.events import Dispatch, Findings
from turnwright.campaign.intelligence.state import Intelligence
from turnwright.common.problems import Refusal
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.player import PowerOrder
from turnwright.processors.arguments import owned, read_power
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt

ORDERS = Orders()

SUBJECT = ArgumentType[AnyContext](read_power, choices=owned(lambda power, _: Intelligence.of(power).known))


class ShareIntelligence(PowerOrder):
    forms = ("share intelligence on|about {subject} with {recipient}",)
    also = (
        "share [our|my] intelligence|intel on|about {subject} with {recipient}",
        "pass|send|give [our|my] intelligence|intel on|about {subject} to {recipient}",
        "pass|send|give {recipient} [our|my] intelligence|intel on|about {subject}",
    )
    subject: str
    recipient: str


@ORDERS.on
def share(order: ShareIntelligence, context: AnyContext) -> Outcome:
    if not (findings := Intelligence.of(context[order.power]).known.get(order.subject)):
        raise Refusal(f"you have no intelligence on {order.subject}")
    if order.recipient == order.subject:
        raise Refusal(f"intelligence on {order.subject} can be shared only with a third power")
    yield events.IntelligenceShared(order.power, Dispatch(order.recipient, order.subject, dict(findings)))
    return Receipt("it arrives once every power has acted")


def deliver(context: AnyContext) -> Events:
    """A finding that is passed on replaces only an older one."""
    arriving: defaultdict[tuple[str, str], Findings] = defaultdict(dict)
    ordinal = context.calendar.ordinal
    for power in context.state.in_play():
        for dispatch in Intelligence.of(power).dispatches:
            known = Intelligence.of(context[dispatch.to]).known.get(dispatch.about, {})
            news = arriving[dispatch.to, dispatch.about]
            for name, finding in dispatch.findings.items():
                held = news.get(name) or known.get(name)
                if not held or ordinal(held.turn) < ordinal(finding.turn):
                    news[name] = replace(finding, source=power.name)
        if Intelligence.of(power).dispatches:
            yield events.DispatchesDelivered(power.name)
    for (recipient, about), findings in sorted(arriving.items()):
        if findings:
            yield events.FiguresLearnt(recipient, about, findings)
