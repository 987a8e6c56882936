"""How much each benchmark does, and the folder in which they all work."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path

from benchmarks import campaign
from turnwright.store import Store


@dataclass(frozen=True)
class Sizes:
    events: int  # to append and rebuild
    commit: int
    turns: tuple[int, int]
    nations: tuple[int, int]
    timed_turns: int  # run one after another, to be compared with a release's
    carried: tuple[int, int]  # events
    map: tuple[int, int]  # places and powers
    trials: int
    best_of: int
    hosted: tuple[int, int]  # games on one server
    looked_back: tuple[int, int]  # turns behind a nation's page
    at_the_desk: tuple[int, int]  # nations
    players: int
    last_minute: float  # seconds
    repeats: int  # of what takes seconds
    quick_repeats: int  # of what takes less
    battles: tuple[int, ...]  # in a match of the tournament: at first, and each time that it is in doubt
    every_design: int  # 1 takes all of them, 2 every other one, and so on
    games: tuple[int, int]  # how many the computer plays, and the turns of each


FULL = Sizes(
    events=200_000,
    commit=1_000,
    turns=(10, 1_000),
    nations=(100, 1_000),
    timed_turns=8,
    carried=(100_000, 1_000_000),
    map=(5_000, 100),
    trials=1_000,
    best_of=5,
    hosted=(50, 500),
    looked_back=(20, 200),
    at_the_desk=(10, 100),
    players=200,
    last_minute=60,
    repeats=3,
    quick_repeats=21,
    battles=(12, 40, 200),
    every_design=1,
    games=(40, 32),
)
QUICK = Sizes(
    events=500,
    commit=100,
    turns=(2, 6),
    nations=(2, 6),
    timed_turns=2,
    carried=(300, 600),
    map=(12, 3),
    trials=2,
    best_of=1,
    hosted=(1, 2),
    looked_back=(2, 3),
    at_the_desk=(2, 3),
    players=3,
    last_minute=0.1,
    repeats=1,
    quick_repeats=1,
    battles=(1,),
    every_design=50,
    games=(1, 1),
)


class Bench:
    def __init__(self, folder: Path, sizes: Sizes) -> None:
        self.folder, self.sizes = folder, sizes
        self._numbers = count(1)
        self._grown: dict[int, str] = {}

    def new_path(self, suffix: str = ".db") -> str:
        return str(self.folder / f"{next(self._numbers)}{suffix}")

    def grown(self, events: int) -> str:
        """A store to read, whose campaign of four nations has just passed so many events."""
        if events not in self._grown:
            path = self.new_path()
            if shorter := max((size for size in self._grown if size < events), default=None):
                with Store.open(self._grown[shorter]) as store:
                    store.backup(Path(path))
            with Store.open(path, create=True) as store:
                if not shorter:
                    campaign.start(store, nations=4, mapped=True)
                campaign.play_until(store, events)
            self._grown[events] = path
        return self._grown[events]
