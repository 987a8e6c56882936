"""What each power's orders would come to if the turn ran now.

A rehearsal is slow, and follows only from what its power knows. So its outcome is kept under a digest of just
that, and no rewind, mend or other server can make it stale.
"""

from hashlib import sha256
from typing import NamedTuple

import msgspec

from turnwright.campaign.actions.events import ActionFiled
from turnwright.common.cache import Cache
from turnwright.events.orders import Action, OrderJudged
from turnwright.history import History
from turnwright.processors.context import AnyContext
from turnwright.processors.turn import rehearse


class Forecast(NamedTuple):
    lines: int
    refused: int
    actions: tuple[Action, ...]  # those that the orders would file


_KEPT = Cache[Forecast](16_000_000, lambda forecast: len(msgspec.json.encode(forecast)))


def forecasts_in(history: History) -> "Forecasts":
    return history.read_once("forecasts", lambda: Forecasts(history.shared_context()))


class Forecasts:
    """Those of one state, which must not change while this is in use."""

    def __init__(self, context: AnyContext) -> None:
        self._context = context
        self._world = sha256(msgspec.json.encode(context.world))
        self._found: dict[str, Forecast] = {}

    def of(self, power: str) -> Forecast:
        if power not in self._found:
            known = self._world.copy()
            known.update(msgspec.json.encode(self._context[power]))
            self._found[power] = _KEPT.get(known.digest(), lambda: self._rehearsed(power))
        return self._found[power]

    def _rehearsed(self, power: str) -> Forecast:
        events = rehearse(power, self._context)
        statuses = [event.verdict.status for event in events if isinstance(event, OrderJudged)]
        actions = tuple(event.action for event in events if isinstance(event, ActionFiled))
        return Forecast(len(statuses), statuses.count("refused"), actions)
