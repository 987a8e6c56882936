"""The events of intelligence."""

from decimal import Decimal

from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure
from turnwright.common.wording import label, listed
from turnwright.events.base import PowerEvent, Value


class Finding(Value):
    value: Decimal
    turn: Turn  # when it was true, which may be long before it was passed on
    source: str


Findings = dict[str, Finding]  # by the name of a figure


class FiguresLearnt(PowerEvent, tag="figures_learnt"):
    about: str
    findings: Findings

    def tell(self) -> str:
        facts = listed(
            f"{label(name)} {figure(each.value)} in {each.turn}" for name, each in self.findings.items()
        )
        sources = listed(dict.fromkeys(each.source for each in self.findings.values()))
        return f"Intelligence on {self.about}, from {sources}: {facts}."


class Dispatch(Value):
    to: str
    about: str
    findings: Findings


class IntelligenceShared(PowerEvent, tag="intelligence_shared"):
    routine = True
    dispatch: Dispatch

    def tell(self) -> str:
        return f"Sent what is known of {self.dispatch.about} to {self.dispatch.to}."


class DispatchesDelivered(PowerEvent, tag="dispatches_delivered"):
    routine = True

    def tell(self) -> str:
        return "The intelligence that was shared has arrived."
