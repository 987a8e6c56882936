"""A real server, whose players all leave their orders to the last minute"""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any
from urllib.parse import quote, urlsplit
from uuid import uuid4

import msgspec

from benchmarks import campaign
from benchmarks.bench import Bench
from benchmarks.campaign import GAME, nation
from benchmarks.measuring import as_time, require
from tests import postgres
from tests.server.support import serving
from turnwright.commands import deadlines
from turnwright.commands.actors import Actor
from turnwright.commands.people import seating
from turnwright.game import reading
from turnwright.store import Store

_Waits = defaultdict[str, list[float]]


@dataclass(frozen=True)
class _Player:
    link: str
    power: str
    post: str

    def ask(self, path: str, body: dict[str, Any] | None = None) -> None:
        link = urlsplit(self.link)
        headers = {
            "Authorization": f"Bearer {link.path.rpartition('/')[2]}",
            "Content-Type": "application/json",
            "Idempotency-Key": str(uuid4()),
        }
        connection = HTTPConnection(link.netloc)
        try:
            connection.request(
                "POST" if body else "GET", quote(path), body and msgspec.json.encode(body), headers
            )
            response = connection.getresponse()
            answer = response.read()
        finally:
            connection.close()
        require(response.status == 200, f"{path} was answered with {response.status}: {answer[:300]!r}")

    def steps(self, place: dict[str, Any]) -> list[tuple[str, Callable[[], None]]]:
        page = f"/games/{GAME}/powers/{self.power}"
        check = ("check", lambda: self.ask(f"/api{page}/check", {"text": self.post}))
        submit = ("submit", lambda: self.ask(f"/api{page}/orders", {"text": self.post} | place))
        return [("open the editor", lambda: self.ask(f"{page}/orders")), check, check, submit]


def measure(bench: Bench) -> Iterator[str]:
    yield from _rush(bench, "SQLite", bench.new_path())
    try:
        with _durable_postgres() as url:
            yield from _rush(bench, "PostgreSQL", url)
    except postgres.Unavailable as reason:
        yield f"Not measured: {reason}"


@contextmanager
def _durable_postgres() -> Iterator[str]:
    """The tests' server does not wait for the disk, and this one must."""
    with postgres.running() as server, server.database() as url:
        import psycopg

        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET fsync = on")
            connection.execute("SELECT pg_reload_conf()")
        yield url


def _rush(bench: Bench, database: str, location: str) -> Iterator[str]:
    count, minute = bench.sizes.players, bench.sizes.last_minute
    with Store.open(location, create=True) as store:
        campaign.start(store, count)
        with serving(location) as server:
            players = [_seated(store, number, count, server["url"]) for number in range(count)]
            _take_turn(store, players[:1], 0, slice(None))  # a server's first requests are slow
            waits = _take_turn(store, players, minute, slice(None))
            yield f"{database}: {count} players in {minute:g} s, and every post recorded"
            yield from (f"  {step:16} {_spread(times)}" for step, times in waits.items())
            campaign.play(store, 1)
            (times,) = _take_turn(store, players, 0, slice(-1, None)).values()
            yield f"{database}: {count} players who submit at one instant, and every post recorded"
            yield f"  {'submit':16} {_spread(times)}"


def _seated(store: Store, number: int, count: int, url: str) -> _Player:
    link = seating.invite(
        Actor.owner(store), GAME, f"Player {number + 1}", "player", nation(number), url
    ).data["link"]
    return _Player(link, nation(number), campaign.post(number, count))


def _take_turn(store: Store, players: list[_Player], within: float, steps: slice) -> _Waits:
    """Each player comes at a random moment, whether or not those before have been answered."""
    deadlines.extend(
        Actor.owner(store), GAME, "1 hour"
    )  # each post must then be weighed against the clock, too
    with reading(store, GAME) as history:
        place = history.place
    waits: _Waits = defaultdict(list)
    chance, began = random.Random(1), time.monotonic()

    def visit(player: _Player, moment: float) -> None:
        time.sleep(max(0, began + moment - time.monotonic()))
        for name, step in player.steps(place._asdict())[steps]:
            asked = time.monotonic()
            step()
            waits[name].append(time.monotonic() - asked)

    with ThreadPoolExecutor(len(players)) as pool:
        list(pool.map(visit, players, [chance.uniform(0, within) for _ in players]))
    with reading(store, GAME) as history:
        context = history.context()
    for player in players:
        posts = [post.text for post in context[player.power].posts_for(place.turn)]
        require(posts == [player.post], f"{player.power}'s post was lost")
    return waits


def _spread(times: list[float]) -> str:
    times = sorted(times)
    middle, most = (as_time(times[int(share * len(times))]) for share in (0.5, 0.95))
    return f"median {middle:>9}, 95% within {most:>9}, slowest {as_time(times[-1]):>9}"
