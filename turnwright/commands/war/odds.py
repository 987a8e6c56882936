"""The odds of a battle, or of one round of given orders."""

import gc
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import takewhile
from multiprocessing import get_context
from typing import Any, NotRequired, TypedDict, cast

from turnwright.battles import odds as simulation
from turnwright.battles.combat import Combat, Orders, UnitLine
from turnwright.battles.engine import as_known_to
from turnwright.battles.odds import Tally
from turnwright.battles.odds_report import odds_blocks, odds_view
from turnwright.battles.orders import read_line
from turnwright.battles.state import BattleContext, battlefield_of
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import viewer_named
from turnwright.commands.results import Progress, Result, silently
from turnwright.commands.rules.editions import Settings
from turnwright.commands.war.battles import as_battle, battle_in_memory, check_fights, combat_of
from turnwright.common import limits
from turnwright.common.cores import cores
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Problem, Refusal
from turnwright.common.wording import counted
from turnwright.events import dice
from turnwright.events.base import Cause
from turnwright.game import InMemoryGame, in_memory, reading
from turnwright.processors.posts import read_lines
from turnwright.reports.model import Document
from turnwright.systems import system_named

_BATCH = 10  # trials that a process does at a time: few, so that none is left working alone at the end
_WORTH_A_POOL = 200  # fewer trials are done sooner than other processes could start


class Trials(Frozen):
    count: int = 1000
    seed: str | None = None  # for repeatable odds. The battle's own seed is never used.
    processes: int | None = None
    seconds: float | None = None  # after which no more trials begin. They are then made in this process.

    def check(self) -> None:
        if not 1 <= self.count <= limits.TRIALS:
            raise Refusal(f"there can be 1 to {limits.TRIALS:,} trials", code="over_limit")

    def shortfall(self, made: int) -> Iterator[Problem]:
        if made < self.count:
            yield Problem(f"there was time for only {made:,} of the {self.count:,} trials")


class Odds(TypedDict):
    """`draws`, `rounds` and each side's `wins` are given only if the battle was played out."""

    trials: int
    sides: dict[str, dict[str, Any]]
    units: dict[str, dict[str, Any]]
    draws: NotRequired[float]
    rounds: NotRequired[dict[str, Any]]


@query(Permission.PLAYER_OR_GM)
def of_battle(
    grant: Grant, game: str, orders: Source | None, trials: Trials, progress: Progress = silently
) -> Result[Odds]:
    with reading(grant.store, game) as history:
        battle = in_memory(history)
    return odds(battle, game, orders, trials, grant.viewer, progress)


@query(Permission.GAME_CREATOR)
def of_file(
    grant: Grant,
    file: Source,
    rules: str | Source | None,
    settings: Settings,
    orders: Source | None,
    trials: Trials,
    side: str | None = None,
    progress: Progress = silently,
) -> Result[Odds]:
    return odds(battle_in_memory(file, rules, settings), file.name, orders, trials, side, progress)


def odds(
    battle: InMemoryGame,
    name: str,
    orders: Source | None,
    trials: Trials,
    viewer: str | None = None,
    progress: Progress = silently,
) -> Result[Odds]:
    """The odds of a battle. For a `viewer`, they are of the battle as that side sees it."""
    combat = combat_of(battle.system, name)
    trials.check()
    if orders is None:
        check_fights(combat, "give ORDERS, for the odds of one round")
    context = _start(as_battle(battle.context), viewer_named(viewer, battle.context), combat)
    lines, warnings = _read_orders(orders, context) if orders else (None, [])
    work = partial(
        _batch,
        battle.system.name,
        context.engine.projection.dump(context.state),
        lines,
        trials.seed or dice.random_seed(),
    )
    tally = Tally()
    for part in _shared_out(work, trials, progress):
        tally.add(part)
    warnings += _skipped(tally, orders.name if orders else None)
    warnings += trials.shortfall(tally.trials)
    if viewer:
        guess = "enemies out of sight are left out, and what you cannot see of the rest is guessed"
        warnings.append(Problem(guess))
    data = odds_view(tally, played_out=orders is None)
    if not combat.fights:
        data["sides"] = {}
    tried = "one round" if orders else "the battle, played by doctrine"
    document = Document(
        f"The odds of {name}", list(odds_blocks(data)), f"{counted(tally.trials, 'trial')} of {tried}"
    )
    return Result(cast(Odds, data), document, warnings=warnings)


def _start(context: BattleContext, viewer: str | None, combat: Combat[Any]) -> BattleContext:
    if context.world.ended:
        raise Refusal(context.world.ended)
    start = as_known_to(viewer, context, combat) if viewer else context.copy()
    if len({unit.side for unit in battlefield_of(start).units.values() if not unit.out}) < 2:
        raise Refusal(f"{viewer} can see no enemy to reckon with" if viewer else "only one side is left")
    battlefield_of(start).table_dice.clear()
    for side in start.state.powers.values():
        side.units.clear()  # trials do not track what each side can see
    return start


def _read_orders(source: Source, context: BattleContext) -> tuple[Orders, list[Problem]]:
    """Lines for all sides. One that names no unit is skipped like any other illegal line."""
    units, sides = battlefield_of(context).units, context.world.roster
    with source.blamed():
        post = read_lines(source.text, context.orders, units)
        if post.problems:
            raise Refusal(*post.problems)
    orders: dict[str, list[UnitLine]] = {side: [] for side in sides}
    warnings = []
    for each in (line for line in post.lines if line.role == "order"):
        try:
            line = read_line(Cause("order", each.text, each.number), units, sides)
            orders[line.side].append(line)
        except Refusal as refusal:
            warnings.append(Problem(f"skipped: {refusal}", each.number, source.name))
    return orders, warnings


def _shared_out(
    work: Callable[[Iterable[int]], Tally], trials: Trials, progress: Progress
) -> Iterator[Tally]:
    """Each trial's dice depend on its number alone, so the odds are the same on any number of cores."""
    if trials.seconds is not None:
        end = time.monotonic() + trials.seconds
        yield work(takewhile(lambda number: number == 0 or time.monotonic() < end, range(trials.count)))
        return
    batches = [range(first, min(first + _BATCH, trials.count)) for first in range(0, trials.count, _BATCH)]
    processes = min(trials.processes or cores(), len(batches))
    if processes == 1 or trials.count < _WORTH_A_POOL:
        yield from progress(map(work, batches), len(batches), "Trying the battle")
        return
    # A fork would share the store's connections. A new process must be told how often to collect garbage.
    pool = ProcessPoolExecutor(processes, get_context("spawn"), gc.set_threshold, gc.get_threshold())
    try:
        yield from progress(pool.map(work, batches), len(batches), "Trying the battle")
    finally:
        pool.shutdown(cancel_futures=True)


def _batch(system_name: str, state: bytes, orders: Orders | None, seed: str, numbers: Iterable[int]) -> Tally:
    system = system_named(system_name)
    context = as_battle(system.engine.context(system.engine.projection.load(state)))
    return simulation.trials(combat_of(system, system_name), context, orders, seed, numbers)


def _skipped(tally: Tally, file: str | None) -> Iterator[Problem]:
    for line, reasons in tally.skipped.items():
        share = "" if reasons.total() == tally.trials else f" in {reasons.total():,} of the trials"
        yield Problem(f"skipped{share}: {reasons.most_common(1)[0][0]}", line, file)
