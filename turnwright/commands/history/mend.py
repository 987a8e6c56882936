"""Correcting one past input, and seeing what follows from that."""

from typing import TYPE_CHECKING, Literal

from turnwright import __version__
from turnwright.audit.corrections import Correction, Replayed, correction_of, play_again
from turnwright.audit.differences import (
    Difference,
    all_differences,
    difference_blocks,
    in_both,
    in_words,
    own_differences,
)
from turnwright.audit.replay import Comparison, note_reversals
from turnwright.audit.settlement import amends, obstacles, rebased, ruled_for
from turnwright.campaign.settlement.events import Amends, MendSettled
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.games.setup import sheet_input
from turnwright.commands.history.replays import ComparisonView, comparison_blocks, comparison_view, watching
from turnwright.commands.history.rewinds import go_back
from turnwright.commands.history.seeds import keep_dice
from turnwright.commands.history.slips import in_force, slip_named, stories_changed
from turnwright.commands.inputs import Source, checked_reason
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Progress, Result, silently
from turnwright.commands.war.campaign_sync import follow_campaign
from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Problem, Refusal
from turnwright.common.versions import check_version
from turnwright.events.base import PowerEvent
from turnwright.events.corrections import MendShown, Slip
from turnwright.events.game import OrdersSubmitted, SheetSubmitted, TurnCalled
from turnwright.events.orders import Warned
from turnwright.events.revision import Mended
from turnwright.game import Game, atomic, in_memory, reading, revising
from turnwright.history import History
from turnwright.processors.context import AnyContext
from turnwright.processors.turn import rehearse
from turnwright.reports.model import Block, Bullets, Document, Item, Paragraph, Section

if TYPE_CHECKING:
    from turnwright.store import Store

Remedy = Literal["preview", "adopt", "settle"]

_CLOSING = {
    "preview": "Nothing was changed.",
    "adopt": "This is now the game's history. The turns that it replaced stay in the log, as undone.",
    "settle": "The past stands, and the difference has been made up today.",
}
_CHOICE = "--adopt makes this the game's history; --settle keeps the past, and makes up the difference today."


class _Mend(Frozen):
    """A correction that has been worked out, and not yet made."""

    slip: Slip
    text: str
    reason: str
    base: int  # the last event before the slip
    today: AnyContext
    replayed: Replayed
    wanted: AnyContext  # today's state as a settlement would leave it
    drift: list[Difference]  # what a replay would change with no correction, since the code has changed
    obstacles: list[str]  # to a settlement
    amends: tuple[Amends, ...]


class MendOutcome(ComparisonView):
    game: str
    power: str
    remedy: Remedy
    differences: list[Difference]
    settlement: str
    unsettled: list[Difference]
    obstacles: list[str]
    drift: list[Difference]


@query(Permission.GM, for_turn=True)
def preview(
    grant: Grant,
    game: str,
    power: str,
    source: Source,
    turn: str | None,
    reason: str,
    progress: Progress = silently,
    version: str | None = None,
) -> Result[MendOutcome]:
    """What `mend` would change."""
    return _mend(grant.store, game, power, source, turn, reason, "preview", progress, version)


@command(Permission.GM, for_turn=True)
def mend(
    grant: Grant,
    game: str,
    power: str,
    source: Source,
    turn: str | None,
    reason: str,
    remedy: Literal["adopt", "settle"],
    progress: Progress = silently,
    version: str | None = None,
) -> Result[MendOutcome]:
    """With a turn, the source is the power's orders for it. Without one, it is its sheet.

    `version` is that of the text from which the correction started.
    """
    return _mend(grant.store, game, power, source, turn, reason, remedy, progress, version)


@atomic
def _mend(
    store: "Store",
    game: str,
    power: str,
    source: Source,
    turn: str | None,
    reason: str,
    remedy: Remedy,
    progress: Progress,
    version: str | None,
) -> Result[MendOutcome]:
    reason = checked_reason(reason, "a correction needs a reason")
    with (reading if remedy == "preview" else revising)(store, game) as history:
        today = history.context()
        slip = slip_named(power, turn, history)
        now = in_force(slip, history)
        stale = f"this did not start from the latest text of {slip}, so nothing was done"
        check_version(version, now.version, stale, text=source.text, recorded=now.text)
        correction = correction_of(slip, source.text, history)
        warnings = [*_try(correction, source, history), *now.overruled_by(source.text)]
        worked_out = _work_out(slip, source.text, reason, correction, today, history, progress)
        warnings += stories_changed(slip, source.text, history, is_settled=remedy == "settle")
        if remedy == "adopt":
            _adopt(worked_out, history)
        elif remedy == "settle":
            _settle(worked_out, history)
    if remedy == "adopt":
        follow_campaign(store, game)
    if slip.turn:
        warnings.append(Problem(f"these orders change {slip.turn} after its dice were shown"))
    return _as_result(worked_out, remedy, history, warnings)


def _work_out(
    slip: Slip,
    text: str,
    reason: str,
    correction: Correction,
    today: AnyContext,
    history: History,
    progress: Progress,
) -> _Mend:
    system, base = history.system, correction.before - 1
    replayed = play_again(history, base, [correction], watching(history, base, progress))
    _compare_open_orders(today, replayed.context, replayed.comparison)
    wanted, drift = replayed.context, []
    calls = (entry.event for entry in history.entries(base, kinds=["turn_called"]))
    if any(isinstance(call, TurnCalled) and call.version != __version__ for call in calls):
        unmended = play_again(history, base, watched=watching(history, base, progress)).context
        if drift := all_differences(today, unmended, system.presenter):
            wanted = wanted if system.combat else rebased(today, unmended, wanted)
    found = obstacles(system, today, wanted)
    made_up = () if found else amends(today, wanted, reason, system.presenter)
    return _Mend(slip, text, reason, base, today, replayed, wanted, drift, found, made_up)


def _adopt(mend: _Mend, history: History) -> None:
    # A derived figure is worked out anew each turn, so the next turn would change it anyway.
    lasting = [each for each in mend.drift if each.field not in mend.today.rules.derived]
    if lasting and not history.system.combat:
        raise Refusal(
            "an earlier Turnwright ran these turns, so a replay would change more than you corrected, "
            f"such as {lasting[0].power or 'the game'}'s {lasting[0].field}; settle it today instead"
        )
    game = go_back(history, mend.base, mend.reason)
    turn = game.context.turn
    mend.replayed.comparison.record_in(game)
    keep_dice(game, history, mend.today)
    game.play(Mended(turn, mend.reason))
    for name in in_both(mend.today, game.context):
        changes = in_words(own_differences(name, mend.today, game.context, history.system.presenter))
        slip = mend.slip if name == mend.slip.power else None
        if changes or slip:
            game.play(MendShown(name, changes, slip, cause=ruled_for(mend.reason)))


def _settle(mend: _Mend, history: History) -> None:
    """Record a settlement, even one that changes nothing, so that the next mend starts from its text."""
    if mend.obstacles:
        raise Refusal(*(f"this cannot be settled today: {why}" for why in mend.obstacles))
    settled = MendSettled(mend.slip, mend.text, mend.reason, mend.amends, mend.replayed.issued)
    Game(history.system, mend.today.copy(), history.log).play(settled)


def _as_result(mend: _Mend, remedy: Remedy, history: History, warnings: list[Problem]) -> Result[MendOutcome]:
    comparison = mend.replayed.comparison
    differences = all_differences(mend.today, mend.wanted, history.system.presenter)
    effect = list(difference_blocks(differences, "As played", "Corrected"))
    drift = list(difference_blocks(mend.drift, "As played", "Replayed"))
    settling = remedy != "adopt"
    blocks: list[Block] = [
        *comparison_blocks(comparison),
        Section("The effect today", effect or [Paragraph("None.")]),
        Section("What this version of Turnwright would change, even with no correction", drift),
        Section(
            "Why it cannot be settled today", [Bullets([Item(why) for why in mend.obstacles if settling])]
        ),
        Paragraph(_CLOSING[remedy]),
    ]
    data: MendOutcome = {
        "game": history.name,
        "power": mend.slip.power,
        "remedy": remedy,
        "differences": differences,
        "settlement": "".join(map(_told, mend.amends)) if settling else "",
        "unsettled": differences if settling and mend.obstacles else [],
        "obstacles": mend.obstacles,
        "drift": mend.drift,
        **comparison_view(comparison),
    }
    return Result(
        data,
        Document(f"{mend.slip}, corrected", blocks),
        warnings=warnings,
        advice=_CHOICE if remedy == "preview" else "",
    )


def _told(event: Amends) -> str:
    return f"{event.power}: {event.tell()}\n" if isinstance(event, PowerEvent) else f"{event.tell()}\n"


def _try(correction: Correction, source: Source, history: History) -> list[Problem]:
    """Try the corrected file in its place, and return its warnings. A file that is unsound is refused."""
    trial, given = in_memory(history, correction.before - 1), correction.given
    if isinstance(given, SheetSubmitted) and not names.same(
        named := sheet_input(source).power, [given.power]
    ):
        raise Refusal(Problem(f"this is the sheet of {named}, not of {given.power}", file=source.name))
    with source.blamed():
        trial.play(given)
    events = rehearse(given.power, trial.context) if isinstance(given, OrdersSubmitted) else []
    warned = ((event.cause, event.message) for event in events if isinstance(event, Warned))
    return [
        Problem(message, cause.line, source.name)
        for cause, message in warned
        if cause and cause.kind == "order"
    ]


def _compare_open_orders(today: AnyContext, mended: AnyContext, comparison: Comparison) -> None:
    """The open turn's orders have not run, so they are rehearsed in both histories."""
    for power in today.state.in_play():
        if power.posts_for(today.turn) and power.name in mended.state.powers:
            note_reversals(today.turn, rehearse(power.name, today), rehearse(power.name, mended), comparison)
