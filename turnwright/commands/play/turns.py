"""Running turns, or previewing them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypedDict

from msgspec import structs

from turnwright.campaign.actions.state import actions_of
from turnwright.campaign.control.state import has_player
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Progress, Result, silently
from turnwright.commands.views.reports import proof
from turnwright.common import limits
from turnwright.common.calendar import Turn
from turnwright.common.problems import Problem, Refusal, Unavailable
from turnwright.common.versions import check_version, version_of
from turnwright.events import dice
from turnwright.events.game import SeedDrawn
from turnwright.events.orders import OrderJudged, OrdersRead
from turnwright.events.story import ResultsHeld
from turnwright.game import Game, InMemoryGame, atomic, in_memory, playing, reading
from turnwright.history import History
from turnwright.processors.context import AnyContext
from turnwright.reports.happenings import flags
from turnwright.reports.model import Bullets, Document, Item, Paragraph, Section
from turnwright.reports.presenter import TurnRecord
from turnwright.scheduling.clock import terms_of

if TYPE_CHECKING:
    from turnwright.store import Store


class TurnsRun(TypedDict):
    game: str
    ran: list[Turn]
    turn: Turn
    dry_run: bool
    missing: list[str]
    held: bool  # the players do not see the results yet


@command(Permission.GM, for_turn=True, atomic=False)
def run(
    grant: Grant,
    game: str,
    turns: int = 1,
    progress: Progress = silently,
    version: str | None = None,
    hold: bool | None = None,
) -> Result[TurnsRun]:
    """Each turn happens wholly and once, or not at all. `version` is of the orders that the GM has seen.

    `hold` keeps the results from the players until the update is published. None follows the game's setting.
    """
    is_held = False

    def records() -> Iterator[TurnRecord]:
        nonlocal is_held
        ran: list[str] = []
        for _ in progress(range(turns), turns, "Running turns"):
            try:
                record, is_held = _run_and_record(grant.store, game, version, hold)
            except Refusal as refusal:
                if not ran:
                    raise
                done = f"{_span(ran)} ran before that, and {'stand' if ran[1:] else 'stands'}"
                kind = Unavailable if isinstance(refusal, Unavailable) else Refusal
                raise kind(*refusal.problems, done) from refusal
            ran.append(record.turn)
            yield record

    with reading(grant.store, game) as history:
        presenter = history.system.presenter
        _check_players_have_seen(history)
    result = _as_result(records(), turns, presenter.summary)
    return _as_held(result) if is_held else result


@query(Permission.GM)
def preview(
    grant: Grant, game: str, turns: int = 1, power: str | None = None, progress: Progress = silently
) -> Result[TurnsRun]:
    """What a run would do, on dice that are thrown away."""
    with reading(grant.store, game) as history:
        trial = in_memory(history)
    return previewed(trial, history.name, turns, power, progress)


def previewed(
    trial: InMemoryGame, name: str, turns: int = 1, power: str | None = None, progress: Progress = silently
) -> Result[TurnsRun]:
    power = power and power_named(power, trial.context)
    trial.context.state.gm.kept_seeds.clear()
    trial.play(SeedDrawn(trial.context.turn, dice.random_seed()))
    steps = progress(range(turns), turns, "Trying turns")
    note = "A preview: nothing was recorded."
    presenter = trial.system.presenter
    records = (replace(_run_one(trial, name), proof=note) for _ in steps)
    return _as_result(
        records, turns, partial(presenter.report, power) if power else presenter.summary, dry_run=True
    )


def version_of_orders(context: AnyContext) -> str:
    return version_of([power.posts_for(context.turn) for power in context.state.in_play()])


def check_orders_seen(version: str | None, context: AnyContext) -> None:
    if version is not None:
        why = "orders have come in since you looked, so nothing was run; look at them, and run it again"
        check_version(version, version_of_orders(context), why)


def _check_players_have_seen(history: History) -> None:
    """After a rewind, the turn whose results are held may be run again."""
    hold, ordinal = history.log.hold(), history.calendar.ordinal
    if hold and ordinal(hold.turn) < ordinal(history.turn):
        raise Refusal(
            f"the results of {hold.turn} are held back, so no player could send orders for {history.turn}; "
            "publish the update or release them first"
        )


def _hold_if_asked(game: Game, hold: bool | None) -> bool:
    """Whether the results are now held back."""
    if game.log.hold():
        return True
    if hold is None:
        hold = terms_of(History(game.log)).hold_results
    if hold:
        game.play(ResultsHeld(game.context.turn))
    return hold


def _as_held(result: Result[TurnsRun]) -> Result[TurnsRun]:
    note = Paragraph("The players will see none of this until you publish the update.", "warning")
    document = structs.replace(result.document, blocks=[note, *result.document.blocks])
    advice = "`publish` shows them the results with your update, and `release` with none."
    return replace(result, data={**result.data, "held": True}, document=document, advice=advice)


@atomic
def _run_and_record(
    store: "Store", game: str, version: str | None, hold: bool | None
) -> tuple[TurnRecord, bool]:
    """Gives all that the answer needs. A later read could fail, and make a turn that stands seem refused."""
    with playing(store, game, this_turn=True) as played:
        check_orders_seen(version, played.context)
        is_held = _hold_if_asked(played, hold)
        record = _run_one(played, played.log.name)
    assert played.head is not None
    return replace(record, proof=proof(played.head)), is_held


def _run_one(game: InMemoryGame, name: str) -> TurnRecord:
    before = game.context.copy()
    return TurnRecord(name, before.turn, before, game.run_turn(), game.context)


def _as_result(
    records: Iterator[TurnRecord],
    turns: int,
    write: Callable[[TurnRecord], Document],
    dry_run: bool = False,
) -> Result[TurnsRun]:
    if turns > limits.TURNS:
        raise Refusal(f"at most {limits.TURNS:,} turns can be run at once", code="over_limit")
    ran, warnings, earlier = [], list[Problem](), list[Problem]()
    for record in records:
        earlier += warnings
        ran.append(record.turn)
        warnings = list(_warnings(record))
        missing = [
            e.power
            for e in record.events
            if isinstance(e, OrdersRead) and not e.posts and has_player(record.after[e.power])
        ]
        if record.after.world.ended:
            break
    document = write(record)
    outlook = "it is over" if record.after.world.ended else f"{record.after.turn} is open"
    notes = [Item(str(warning), tone="warning") for warning in (*earlier, *_late_orders(record))]
    span = _span(ran)
    subtitle = f"{record.game}: " + (f"a preview of {span}" if dry_run else f"ran {span}, and {outlook}")
    document = Document(
        document.title, [*document.blocks, Section("Also", [Bullets(notes)])], subtitle, document.footer
    )
    absent = [Problem(f"{name} sent no orders for {ran[-1]}, and carried on") for name in missing]
    unanswered = [
        Problem(f"{power.name}'s action {action.id} waits for your answer: {action.text}")
        for power in record.after.state.in_play()
        for action in actions_of(power).values()
    ]
    data: TurnsRun = {
        "game": record.game,
        "ran": ran,
        "turn": record.after.turn,
        "dry_run": dry_run,
        "missing": missing,
        "held": False,
    }
    return Result(data, document, warnings=[*earlier, *warnings, *absent, *unanswered], self_explanatory=True)


def _span(ran: list[str]) -> str:
    return f"{ran[0]} to {ran[-1]}" if len(ran) > 1 else ran[0]


def _warnings(record: TurnRecord) -> Iterator[Problem]:
    yield from (Problem(f"{record.turn}, {flag}") for flag in flags(record.events))
    for event in record.events:
        if isinstance(event, OrderJudged) and event.verdict.status == "refused":
            yield Problem(f"{record.turn}, {event.power}, {event.cause} was refused: {event.verdict.message}")
    yield from _late_orders(record)


def _late_orders(record: TurnRecord) -> Iterator[Problem]:
    if record.turn in record.before.world.dice_known:
        for power in record.before.state.in_play():
            if any(post.late for post in power.posts_for(record.turn)):
                yield Problem(f"{power.name} sent orders after the dice of {record.turn} had been shown")
