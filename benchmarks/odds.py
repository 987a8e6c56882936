"""The whole `odds` command on an example battle, best of several"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.measuring import Ratio, as_time, by_turns, require
from benchmarks.processes import Command

_BATTLE = Path(__file__).parents[1] / "turnwright" / "demo" / "battles" / "land.toml"


def measure(bench: Bench) -> Iterator[Ratio]:
    odds = ("-m", "turnwright", "odds", str(_BATTLE), "--seed=benchmark", f"--trials={bench.sizes.trials}")
    one, two = (Command(bench, *odds, f"--processes={processes}") for processes in (1, 2))
    slower, faster = map(min, by_turns(bench.sizes.best_of, one, two))
    require(one.printed == two.printed, "the odds depend on the number of processes")
    yield Ratio(f"{bench.sizes.trials:,} trials: one core / two", slower, faster, as_time, at_least=1.7)
