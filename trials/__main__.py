"""`python -m trials` runs every trial, and `python -m trials --help` lists them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from traceback import print_exc
from typing import Any

import click

from trials import bot, crowd, fuzz, limits, mishaps, savings, simulator
from trials.mishaps.disks import NoSmallDisk
from trials.simulator.session import Tally
from turnwright.systems import all_systems

_SYSTEMS = {system.name: system for system in all_systems()}


@click.group(invoke_without_command=True)
@click.pass_context
def trials(context: click.Context) -> None:
    """Try to break Turnwright. With no command, in every way. Exits 1 if anything broke."""
    context.obj = []
    if context.invoked_subcommand is None:
        for command in trials.commands.values():
            context.invoke(command, names=())


@trials.result_callback()
@click.pass_obj
def _verdict(failed: list[str], _: object) -> None:
    if failed:
        raise click.ClickException(f"faults in: {'; '.join(failed)}")


def _names(choices: Mapping[str, object] | Sequence[str]) -> Callable[[Any], Any]:
    return click.argument("names", nargs=-1, type=click.Choice(list(choices)))


def _seeds(count: int) -> Callable[[Any], Any]:
    first = click.option("--first", default=0, help="The first seed.")
    return lambda command: first(click.option("--count", default=count, help="How many seeds.")(command))


@contextmanager
def _trying(what: str) -> Iterator[None]:
    """A fault is shown, and the trials go on."""
    try:
        yield
    except Exception:
        click.echo(f"FAULT in {what}", err=True)
        print_exc()
        click.get_current_context().obj.append(what)


def _show(what: str, counts: Mapping[str, int]) -> None:
    click.echo(f"{what}: " + ", ".join(f"{count:,} {name}" for name, count in counts.items()))


@trials.command("games")
@_names(_SYSTEMS)
@_seeds(10)
@click.option("--moves", default=simulator.MOVES, help="The length of each game.")
def play_games(names: Sequence[str], first: int, count: int, moves: int) -> None:
    """Play random games of each system."""
    for name in names or _SYSTEMS:
        system, tally = _SYSTEMS[name], Tally()
        for seed in range(first, first + count):
            with _trying(f"{name}, seed {seed}"):
                simulator.simulate(name, seed, moves, tally)
        books = (system.combat.commands if system.combat else system.engine.orders, system.engine.rulings)
        kinds = {kind for book in books for kind in book.handlers}
        reached = {f"of {len(kinds)} kinds of order carried out": len(kinds & tally.carried_out)}
        _show(name, dict(sorted(tally.counts.items())) | reached)


@trials.command("crowd")
@_seeds(10)
@click.option("--steps", default=crowd.STEPS, help="The length of each play.")
def play_together(first: int, count: int, steps: int, names: Sequence[str] = ()) -> None:
    """Have several GMs and players use the API at once."""
    _play_seeds("crowd", crowd.simulate, range(first, first + count), steps)


@trials.command("bot")
@_seeds(5)
@click.option("--steps", default=bot.STEPS, help="The length of each play.")
def play_on_discord(first: int, count: int, steps: int, names: Sequence[str] = ()) -> None:
    """Have people use the Discord bot, through a stand-in that fails."""
    _play_seeds("bot", bot.simulate, range(first, first + count), steps)


def _play_seeds(name: str, simulate: Callable[[int, int], Counter[str]], seeds: range, steps: int) -> None:
    tally = Counter[str]()
    for seed in seeds:
        with _trying(f"{name}, seed {seed}"):
            tally += simulate(seed, steps)
    _show(name, dict(sorted(tally.items())))


@trials.command("fuzz")
@_names(fuzz.TARGETS)
@_seeds(10)
@click.option("--inputs", type=int, help="For each seed. Otherwise 100, or fewer where they are slow.")
def fuzz_parsers(names: Sequence[str], first: int, count: int, inputs: int | None) -> None:
    """Give damaged input to each parser."""
    for name in names or fuzz.TARGETS:
        tally = Counter[str]()
        for seed in range(first, first + count):
            with _trying(f"{name}, seed {seed}"):
                tally += fuzz.fuzz(name, seed, inputs)
        _show(name, tally)


@trials.command("mishaps")
@_names(mishaps.MISHAPS)
@click.option("--times", type=int, help="How often each befalls. Otherwise from 30 to 240 times.")
def suffer_mishaps(names: Sequence[str], times: int | None) -> None:
    """Kill, race and starve real processes, on both databases."""
    for name in names or mishaps.MISHAPS:
        for database in mishaps.MISHAPS[name].databases:
            with _trying(what := f"{name}, on {database}"):
                try:
                    _show(what, mishaps.suffer(name, database, times))
                except NoSmallDisk as reason:
                    click.echo(f"{what}: NOT TRIED, as {reason}")


@trials.command("limits")
@_names(limits.PROBES)
def try_limits(names: Sequence[str]) -> None:
    """Try each limit, at it and past it."""
    for name in names or limits.PROBES:
        with _trying(name):
            at, past = (limits.capped(name, past) for past in (False, True))
            click.echo(f"{name}: taken in {at}; one more refused in {past}")


@trials.command("files")
def try_files(names: Sequence[str] = ()) -> None:
    """Read each kind of file as editors, forums and spreadsheets save it."""
    with _trying("files"):
        _show("files", savings.try_savings())


if __name__ == "__main__":
    trials()
