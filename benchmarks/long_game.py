"""Times the everyday commands in year 2 and in year 200 of one campaign, whose state keeps its size.

Run it as `python benchmarks/long_game.py [STORE]`. Without a store it uses a temporary SQLite file.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from uuid import uuid4

from turnwright.commands import branches, orders, reports, setup, state, turns
from turnwright.commands.answer import Source
from turnwright.store import Store

POWERS = ("Ash", "Birch", "Cedar", "Dogwood")
SHEET = """
name = "{name}"
ratings = {{ population = 90, economy = 300, trade = 80, industry = 100, ether = 30, logistics = 900 }}
forces.Fleet = {{ tempo = "patrol", batches = {{ "Medium Warship" = 8, Strikers = 4 }} }}
"""
STANDING = """
every turn: build 1 Dogfighters
every turn: if load > 200: scrap 1 Dogfighters
every turn: expand logistics 2
every turn: send 5 credits to {neighbour}
"""
TRIALS = 31


def commands(store: Store, game: str, year: int) -> dict[str, Callable[[], object]]:
    return {
        "show": partial(state.show, store, game, "Ash"),
        "show --as": partial(state.show, store, game, "Ash", viewer="Ash"),
        "show --at": partial(state.show, store, game, "Ash", f"{year - 1}-Q3"),
        "check": partial(orders.check, store, game, "Ash", Source("orders", "expand trade 1")),
        "report": partial(reports.report, store, game, "Ash"),
        "run": partial(turns.run, store, game),  # last, since it moves the game on
    }


def seconds(command: Callable[[], object]) -> float:
    start = perf_counter()
    command()
    return perf_counter() - start


def main(location: str) -> None:
    young, old = (f"benchmark {uuid4().hex}" for _ in range(2))
    with Store.open(location, create=True) as store:
        setup.new(store, old, "after-ether", "1")
        for name in POWERS:
            setup.join(store, old, Source("sheet", SHEET.format(name=name)))
        for index, name in enumerate(POWERS):
            orders.submit(store, old, name, Source("orders", STANDING.format(neighbour=POWERS[index - 1])))
        turns.run(store, old, 7)
        branches.fork(store, old, young, "now")
        turns.run(store, old, 4 * 198)
        events = [state.show(store, game).data["event"] for game in (young, old)]
        lines = [f"{events[0]:,} events in year 2, and {events[1]:,} in year 200. Medians of {TRIALS}:"]
        early, late = commands(store, young, 2), commands(store, old, 200)
        for name in early:  # the two are timed by turns, so that a busy moment falls on both
            pairs = [(seconds(early[name]), seconds(late[name])) for _ in range(TRIALS)]
            then, now = (1000 * median(times) for times in zip(*pairs, strict=True))
            lines.append(f"{name:10} {then:6.1f} ms {now:6.1f} ms {now / then:5.2f}x")
    sys.stdout.write("\n".join(lines) + "\n")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(sys.argv[1] if len(sys.argv) > 1 else str(Path(folder, "benchmark.db")))
