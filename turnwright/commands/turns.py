"""Running turns, or previewing them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.permissions import Permission
from turnwright.commands.reports import proof
from turnwright.commands.results import Progress, Result, power_named, silently
from turnwright.common import limits
from turnwright.common.calendar import Turn
from turnwright.common.problems import Problem, Refusal, Unavailable
from turnwright.common.versions import check_version, version_of
from turnwright.events import dice
from turnwright.events.game import SeedDrawn
from turnwright.events.orders import OrderJudged, OrdersRead
from turnwright.game import Rehearsal, atomic, playing, reading, rehearsal_of
from turnwright.processors.table import AnyTable
from turnwright.reports.bulletin import flags
from turnwright.reports.model import Bullets, Document, Item, Section
from turnwright.reports.presenter import Chronicle

if TYPE_CHECKING:
    from turnwright.store import Store


class TurnsRun(TypedDict):
    game: str
    ran: list[Turn]
    turn: Turn
    dry_run: bool
    missing: list[str]


@command(Permission.GM, for_turn=True, atomic=False)
def run(
    grant: Grant, game: str, turns: int = 1, progress: Progress = silently, version: str | None = None
) -> Result[TurnsRun]:
    """Each turn happens wholly and once, or not at all. `version` is of the orders that the GM has seen."""

    def chronicles() -> Iterator[Chronicle]:
        ran: list[str] = []
        for _ in progress(range(turns), turns, "Running turns"):
            try:
                chronicle = _run_and_record(grant.store, game, version)
            except Refusal as refusal:
                if not ran:
                    raise
                done = f"{_span(ran)} ran before that, and {'stand' if ran[1:] else 'stands'}"
                kind = Unavailable if isinstance(refusal, Unavailable) else Refusal
                raise kind(*refusal.problems, done) from refusal
            ran.append(chronicle.turn)
            yield chronicle

    with reading(grant.store, game) as history:
        presenter = history.system.presenter
    return _as_result(chronicles(), turns, presenter.summary)


@query(Permission.GM)
def preview(
    grant: Grant, game: str, turns: int = 1, power: str | None = None, progress: Progress = silently
) -> Result[TurnsRun]:
    """What a run would do, on dice that are thrown away."""
    with reading(grant.store, game) as history:
        rehearsal = rehearsal_of(history)
    power = power and power_named(power, rehearsal.table)
    rehearsal.table.state.desk.kept_seeds.clear()
    rehearsal.play(SeedDrawn(history.turn, dice.random_seed()))
    steps = progress(range(turns), turns, "Trying turns")
    note = "A preview: nothing was recorded."
    presenter = history.system.presenter
    chronicles = (replace(_run_one(rehearsal, history.name), proof=note) for _ in steps)
    return _as_result(
        chronicles, turns, partial(presenter.report, power) if power else presenter.summary, dry_run=True
    )


def version_of_orders(table: AnyTable) -> str:
    return version_of([power.posts_for(table.turn) for power in table.state.in_play()])


@atomic
def _run_and_record(store: "Store", game: str, version: str | None) -> Chronicle:
    with playing(store, game, this_turn=True) as played:
        if version is not None:
            why = "orders have come in since you looked, so nothing was run; look at them, and run it again"
            check_version(version, version_of_orders(played.table), why)
        chronicle = _run_one(played, played.log.name)
    assert played.head is not None
    return replace(chronicle, proof=proof(played.head))


def _run_one(game: Rehearsal, name: str) -> Chronicle:
    before = game.table.copy()
    return Chronicle(name, before.turn, before, game.run_turn(), game.table)


def _as_result(
    chronicles: Iterator[Chronicle], turns: int, write: Callable[[Chronicle], Document], dry_run: bool = False
) -> Result[TurnsRun]:
    if turns > limits.TURNS:
        raise Refusal(f"at most {limits.TURNS:,} turns can be run at once", code="over_limit")
    ran, warnings, earlier = [], list[Problem](), list[Problem]()
    for chronicle in chronicles:
        earlier += warnings
        ran.append(chronicle.turn)
        warnings = list(_warnings(chronicle))
        missing = [e.power for e in chronicle.events if isinstance(e, OrdersRead) and not e.posts]
        if chronicle.after.world.ended:
            break
    document = write(chronicle)
    outlook = "it is over" if chronicle.after.world.ended else f"{chronicle.after.turn} is open"
    notes = [Item(str(warning), tone="warning") for warning in (*earlier, *_late_orders(chronicle))]
    span = _span(ran)
    subtitle = f"{chronicle.game}: " + (f"a preview of {span}" if dry_run else f"ran {span}, and {outlook}")
    document = Document(
        document.title, [*document.blocks, Section("Also", [Bullets(notes)])], subtitle, document.footer
    )
    absent = [Problem(f"{name} sent no orders for {ran[-1]}, and carried on") for name in missing]
    unanswered = [
        Problem(f"{power.name}'s action {action.id} waits for your answer: {action.text}")
        for power in chronicle.after.state.in_play()
        for action in power.actions.values()
    ]
    data: TurnsRun = {
        "game": chronicle.game,
        "ran": ran,
        "turn": chronicle.after.turn,
        "dry_run": dry_run,
        "missing": missing,
    }
    return Result(data, document, warnings=[*earlier, *warnings, *absent, *unanswered], self_explanatory=True)


def _span(ran: list[str]) -> str:
    return f"{ran[0]} to {ran[-1]}" if len(ran) > 1 else ran[0]


def _warnings(chronicle: Chronicle) -> Iterator[Problem]:
    yield from (Problem(f"{chronicle.turn}, {flag}") for flag in flags(chronicle.events))
    for event in chronicle.events:
        if isinstance(event, OrderJudged) and event.verdict.status == "refused":
            yield Problem(
                f"{chronicle.turn}, {event.power}, {event.cause} was refused: {event.verdict.message}"
            )
    yield from _late_orders(chronicle)


def _late_orders(chronicle: Chronicle) -> Iterator[Problem]:
    if chronicle.turn in chronicle.before.world.dice_known:
        for power in chronicle.before.state.in_play():
            if any(post.late for post in power.posts_for(chronicle.turn)):
                yield Problem(f"{power.name} sent orders after the dice of {chronicle.turn} had been shown")
