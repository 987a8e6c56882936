"""Trying orders on a copy of what one power knows, as if no rival did anything."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnwright.events.base import Event
from turnwright.events.game import OrdersSubmitted, TurnOpened
from turnwright.events.orders import OrderJudged, Verdict
from turnwright.processors.context import AnyContext


@dataclass(frozen=True)
class Trial:
    view: AnyContext  # with the next turn open
    verdicts: list[Verdict]


def post_of(lines: Sequence[str], power: str, view: AnyContext) -> OrdersSubmitted:
    """It replaces any posts with no sound order, which may have used up the turn's limit."""
    return OrdersSubmitted(power, view.turn, "\n".join(lines or ["pass"]), by_computer=True)


def tried(lines: Sequence[str], power: str, view: AnyContext) -> Trial | None:
    """The open turn with these orders, unless one of them would not be carried out."""
    trial = view.copy()
    list(trial.apply([post_of(lines, power, view)]))
    judged = {
        event.cause.line or 0: event.verdict
        for event in pass_turn(trial)
        if isinstance(event, OrderJudged) and event.cause
        if event.cause.kind == "order"
    }
    verdicts = [judged[line] for line in sorted(judged)]
    if len(verdicts) < len(lines) or any(each.status not in ("done", "pending") for each in verdicts):
        return None
    return Trial(trial, verdicts)


def pass_turn(view: AnyContext) -> list[Event]:
    events = list(view.apply(view.engine.outlook(view)))
    return [*events, *view.apply([TurnOpened(view.calendar.add(view.turn, 1), "")])]
