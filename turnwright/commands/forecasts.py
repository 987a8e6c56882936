"""What each power's orders would come to if the turn ran now.

A rehearsal is slow, and follows only from what its power knows. So its outcome is kept under a digest of just
that, and no rewind, mend or other server can make it stale.
"""

import threading
from collections import OrderedDict
from hashlib import sha256
from typing import NamedTuple

import msgspec

from turnwright.campaign.actions.events import ActionFiled
from turnwright.events.orders import Action, OrderJudged
from turnwright.processors.context import AnyContext
from turnwright.processors.turn import rehearse

_MOST_BYTES = 16_000_000  # of all that are kept, of which the longest unused go first
_LEAST_BYTES = 500  # what one with no action takes


class Forecast(NamedTuple):
    lines: int
    refused: int
    actions: tuple[Action, ...]  # those that the orders would file

    @property
    def size(self) -> int:
        return _LEAST_BYTES + sum(_LEAST_BYTES + len(action.text.encode()) for action in self.actions)


class _Kept:
    def __init__(self) -> None:
        self._forecasts = OrderedDict[bytes, Forecast]()
        self._size = 0
        self._guard = threading.Lock()

    def get(self, key: bytes) -> Forecast | None:
        with self._guard:
            if key in self._forecasts:
                self._forecasts.move_to_end(key)
            return self._forecasts.get(key)

    def add(self, key: bytes, forecast: Forecast) -> None:
        with self._guard:
            if key not in self._forecasts:
                self._forecasts[key] = forecast
                self._size += forecast.size
            while self._size > _MOST_BYTES:
                self._size -= self._forecasts.popitem(last=False)[1].size


_kept = _Kept()


class Forecasts:
    """Those of one state, which must not change while this is in use."""

    def __init__(self, context: AnyContext) -> None:
        self._context = context
        self._world = sha256(msgspec.json.encode(context.world))

    def of(self, power: str) -> Forecast:
        known = self._world.copy()
        known.update(msgspec.json.encode(self._context[power]))
        if (forecast := _kept.get(known.digest())) is None:
            _kept.add(known.digest(), forecast := self._rehearsed(power))
        return forecast

    def _rehearsed(self, power: str) -> Forecast:
        events = rehearse(power, self._context)
        statuses = [event.verdict.status for event in events if isinstance(event, OrderJudged)]
        actions = tuple(event.action for event in events if isinstance(event, ActionFiled))
        return Forecast(len(statuses), statuses.count("refused"), actions)
