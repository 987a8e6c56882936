"""A long log and a shorter one exported, imported and verified, each in a process of its own"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.campaign import GAME
from benchmarks.measuring import Cost, Ratio, alone, as_memory, as_time, require
from turnwright.commands.actors import Actor
from turnwright.commands.history import export_import, verification
from turnwright.store import Store
from turnwright.terminal import files


def measure(bench: Bench) -> Iterator[Ratio]:
    few, many = bench.sizes.carried
    rounds = [_round_trip(bench, few)]
    long = _round_trip(bench, many)
    rounds += [_round_trip(bench, few) for _ in range(bench.sizes.repeats - 1)]
    for name, cost in long.items():
        short = sorted(costs[name] for costs in rounds)[len(rounds) // 2]
        what = f"{name}: {many:,} events / {few:,}"
        yield Ratio(f"{what}, time", cost.seconds, short.seconds, as_time, at_most=12)
        yield Ratio(f"{what}, memory", cost.memory, short.memory, as_memory, at_most=1.5)


def _round_trip(bench: Bench, events: int) -> dict[str, Cost]:
    export, copy = bench.new_path(".jsonl"), bench.new_path()
    Store.open(copy, create=True).close()  # so that making the schema is no part of the import
    steps = {
        "export": partial(_export, bench.grown(events), export),
        "import": partial(_import, export, copy),
        "verify": partial(_verify, copy),
    }
    done = {name: alone(step) for name, step in steps.items()}
    require(len({head for head, _ in done.values()}) == 1, "the copy does not have the original's head")
    for path in (export, copy):
        Path(path).unlink()
    return {name: cost for name, (_, cost) in done.items()}


def _export(location: str, export: str) -> object:
    with Store.open(location) as store:
        return export_import.export(Actor.owner(store), GAME, partial(files.write, export)).data["head"]


def _import(export: str, location: str) -> object:
    with Store.open(location) as store, files.opened(export) as lines:
        return export_import.import_game(Actor.owner(store), lines, export).data["head"]


def _verify(location: str) -> object:
    with Store.open(location) as store:
        return verification.verify(Actor.owner(store), GAME).data.get("head")
