"""Pages of a real server, where there is ten times as much behind them"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from statistics import median

from benchmarks import campaign
from benchmarks.bench import Bench
from benchmarks.campaign import GAME, SYSTEM, nation
from benchmarks.measuring import Ratio, as_time, by_turns
from benchmarks.serving import Caller, serving
from turnwright.commands.actors import Actor
from turnwright.commands.games import setup
from turnwright.commands.people import seating
from turnwright.store import Store

_TARGET = 1.5
_DESK_TARGET = 2
_PLAYERS = 3  # in each of many games

_View = Callable[[], float]


def measure(bench: Bench) -> Iterator[Ratio]:
    yield from _with_many_games(bench)
    yield from _after_many_turns(bench)
    yield from _with_many_nations(bench)


def _with_many_games(bench: Bench) -> Iterator[Ratio]:
    few, many = bench.sizes.hosted
    with _served(bench, _host_games, many) as big, _served(bench, _host_games, few) as small:
        pages = [("the first page", "/", "You are its GM"), ("People", "/games/game 1/people", "Player 1")]
        for name, path, showing in pages:
            views = (partial(host.wait_for, path, showing=showing) for host in (big, small))
            yield _compared(bench, f"{name}: {many} games / {few}", _TARGET, *views)


def _after_many_turns(bench: Bench) -> Iterator[Ratio]:
    few, many = bench.sizes.looked_back
    with _served(bench, _play_turns, many) as old, _served(bench, _play_turns, few) as young:
        players, page = [host.invite(nation(0)) for host in (old, young)], f"/games/{GAME}/powers/{nation(0)}"
        pages = [
            ("the nation page", page, "<polyline"),
            ("a first page of explain", f"{page}/explain?field=credits", "standing order"),
        ]
        for name, path, showing in pages:
            views = (partial(player.wait_for, path, showing=showing) for player in players)
            yield _compared(bench, f"{name}: after {many} turns / {few}", _TARGET, *views)


def _with_many_nations(bench: Bench) -> Iterator[Ratio]:
    few, many = bench.sizes.at_the_desk
    with _served(bench, _send_orders, many) as big, _served(bench, _send_orders, few) as small:
        views = _desk(big, many), _desk(small, few)
        yield Ratio(
            f"the desk, a server's first view: {many} nations / {few}", views[0](), views[1](), as_time
        )
        yield _compared(bench, f"the desk, after a new post: {many} nations / {few}", _DESK_TARGET, *views)


def _desk(host: Caller, nations: int) -> _View:
    """Before each view, another player changes their orders."""
    players, place = cycle(enumerate([host.invite(nation(each)) for each in range(nations)])), host.place()
    hours = iter(range(2, 1_000))

    def view() -> float:
        number, player = next(players)
        news = f"survey the shoals for {next(hours)} hours"
        post = campaign.post(number, nations).replace("survey the shoals", news)
        player.ask(f"/api/games/{GAME}/powers/{nation(number)}/orders", {"text": post} | place)
        return host.wait_for(f"/games/{GAME}/desk", showing=news)

    return view


def _compared(bench: Bench, what: str, target: float, *views: _View) -> Ratio:
    more, fewer = map(median, by_turns(bench.sizes.quick_repeats, *views))
    return Ratio(what, more, fewer, as_time, at_most=target)


@contextmanager
def _served(bench: Bench, fill: Callable[[Store, int], None], size: int) -> Iterator[Caller]:
    path = bench.new_path()
    with Store.open(path, create=True) as store:
        fill(store, size)
    with serving(path) as host:
        yield host


def _host_games(store: Store, count: int) -> None:
    owner = Actor.owner(store)
    for game in (f"game {number + 1}" for number in range(count)):
        setup.new(owner, game, SYSTEM.name, start="1")
        for number in range(_PLAYERS):
            seating.invite(owner, game, f"Player {number + 1}", "player", None, "http://localhost")


def _play_turns(store: Store, count: int) -> None:
    campaign.start(store, nations=4)
    campaign.play(store, count - 1)


def _send_orders(store: Store, nations: int) -> None:
    campaign.start(store, nations)
    campaign.send_posts(store, nations)
