"""The whole `show` command on the demo, beside Python importing SQLAlchemy and no more"""

from collections.abc import Iterator
from statistics import median

from benchmarks.bench import Bench
from benchmarks.measuring import Ratio, as_time, by_turns, require
from benchmarks.processes import Command
from turnwright import demo
from turnwright.store import Store

_POWER = "Lantern League"


def measure(bench: Bench) -> Iterator[Ratio]:
    with Store.open(location := bench.new_path(), create=True) as store:
        demo.play(store, "demo")
    show = Command(bench, "-m", "turnwright", "show", "demo", _POWER, "--db", location)
    sides = (show, Command(bench, "-c", "import sqlalchemy"))
    by_turns(1, *sides)  # each writes its bytecode
    ours, least = map(median, by_turns(bench.sizes.quick_repeats, *sides))
    require(show.printed.startswith(_POWER), "`show` showed something else")
    yield Ratio("show / import sqlalchemy", ours, least, as_time, at_most=1.7)
