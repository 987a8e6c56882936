"""What all requests to one server share."""

import math
import time

from fastapi import HTTPException
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from msgspec import field

from turnwright.commands.playtests.background import Playtests
from turnwright.common import limits
from turnwright.common.frozen import Frozen
from turnwright.server.queueing import Queue
from turnwright.store import Store

HEAVY = 30  # what a request counts as, if it goes through a whole log or tries a battle many times


class Site(Frozen):
    store: Store
    base_url: str | None = None  # where people reach it, if not where each request says
    requests_a_minute: int = limits.REQUESTS_A_MINUTE
    queue: Queue = field(default_factory=Queue)
    playtests: Playtests = field(default_factory=Playtests)
    _limiter: FixedWindowRateLimiter = field(default_factory=lambda: FixedWindowRateLimiter(MemoryStorage()))

    def count(self, caller: str, cost: int = 1) -> None:
        limit = RateLimitItemPerMinute(self.requests_a_minute)
        if not self._limiter.hit(limit, caller, cost=cost):
            wait = max(1, math.ceil(self._limiter.get_window_stats(limit, caller).reset_time - time.time()))
            message = f"that is more than {limit.amount:,} requests in a minute; try again in {wait} seconds"
            raise HTTPException(429, message, {"Retry-After": str(wait)})
