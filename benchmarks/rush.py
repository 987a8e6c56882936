"""A real server, whose players all leave their orders to the last minute"""

import json
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median
from typing import Any

from benchmarks import campaign
from benchmarks.bench import Bench
from benchmarks.campaign import GAME, nation
from benchmarks.measuring import Ratio, as_time, by_turns, require
from benchmarks.processes import started_by
from benchmarks.serving import Caller, serving
from benchmarks.versions import TODAY, release
from tests import postgres
from turnwright.store import Store

_TARGET = 3

_Waits = defaultdict[str, list[float]]
_Step = tuple[str, str, dict[str, Any] | None]  # what it is called, its path, and its body


def measure(bench: Bench) -> Iterator[str | Ratio]:
    count = bench.sizes.players
    with serving(started_by(TODAY, bench, count)) as host:
        today = _Table(host, count)
        yield from _last_minute(bench, "SQLite", today)
        try:
            with _on_postgres(count) as table:
                yield from _last_minute(bench, "PostgreSQL", table)
        except postgres.Unavailable as reason:
            yield f"Not measured: {reason}"
        old = release()
        with serving(started_by(old, bench, count), old) as old_host:
            sides = (partial(_longest_wait, table) for table in (_Table(old_host, count), today))
            then, now = map(median, by_turns(bench.sizes.repeats, *sides))
    yield Ratio(f"{count} at one instant, longest wait: {old.name} / today", then, now, as_time, _TARGET)


class _Table:
    """A campaign with a player for each nation."""

    def __init__(self, host: Caller, count: int) -> None:
        self._host = host
        self._players = [host.invite(nation(number)) for number in range(count)]
        for _, path, body in self._steps(0, host.place()):  # a server's first requests are slow
            self._players[0].ask(path, body)

    def take_turn(self, within: float, only_submit: bool = False) -> _Waits:
        """Each player comes at a random moment, whether or not those before have been answered."""
        self._host.ask(f"/api/games/{GAME}/run", self._host.place())
        place = self._host.place()
        # With a deadline, each post must be weighed against the clock too.
        self._host.ask(f"/api/games/{GAME}/clock/extensions", {"by": "1 hour"} | place)
        waits: _Waits = defaultdict(list)
        count, chance, began = len(self._players), random.Random(1), time.monotonic()

        def visit(number: int, moment: float) -> None:
            time.sleep(max(0, began + moment - time.monotonic()))
            steps = self._steps(number, place)
            for name, path, body in steps[-1:] if only_submit else steps:
                waits[name].append(self._players[number].wait_for(path, body))

        with ThreadPoolExecutor(count) as pool:
            list(pool.map(visit, range(count), [chance.uniform(0, within) for _ in range(count)]))
        for number, player in enumerate(self._players):
            kept = json.loads(player.ask(f"/api/games/{GAME}/powers/{nation(number)}/orders"))["posts"]
            require(kept == [campaign.post(number, count)], f"{nation(number)}'s post was lost")
        return waits

    def _steps(self, number: int, place: dict[str, Any]) -> list[_Step]:
        page = f"/games/{GAME}/powers/{nation(number)}"
        post = {"text": campaign.post(number, len(self._players))}
        check: _Step = ("check", f"/api{page}/check", post)
        submit: _Step = ("submit", f"/api{page}/orders", post | place)
        return [("open the editor", f"{page}/orders", None), check, check, submit]


def _longest_wait(table: _Table) -> float:
    return max(table.take_turn(0, only_submit=True)["submit"])


def _last_minute(bench: Bench, database: str, table: _Table) -> Iterator[str]:
    count, minute = bench.sizes.players, bench.sizes.last_minute
    waits = table.take_turn(minute)
    yield f"{database}: {count} players in {minute:g} s, and every post recorded"
    yield from (f"  {step:16} {_spread(times)}" for step, times in waits.items())
    times = table.take_turn(0, only_submit=True)["submit"]
    yield f"{database}: {count} players who submit at one instant, and every post recorded"
    yield f"  {'submit':16} {_spread(times)}"


@contextmanager
def _on_postgres(count: int) -> Iterator[_Table]:
    """The tests' server does not wait for the disk, and this one must."""
    with ExitStack() as stack:
        url = stack.enter_context(stack.enter_context(postgres.running()).database())
        import psycopg

        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET fsync = on")
            connection.execute("SELECT pg_reload_conf()")
        with Store.open(url, create=True) as store:
            campaign.start(store, count)
        yield _Table(stack.enter_context(serving(url)), count)


def _spread(times: list[float]) -> str:
    times = sorted(times)
    middle, most = (as_time(times[int(share * len(times))]) for share in (0.5, 0.95))
    return f"median {middle:>9}, 95% within {most:>9}, slowest {as_time(times[-1]):>9}"
