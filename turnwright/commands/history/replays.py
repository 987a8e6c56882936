"""Playing a game again, under the same rules or others."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypedDict

from turnwright.audit.corrections import Correction, play_again
from turnwright.audit.differences import Difference, difference_blocks, power_differences
from turnwright.audit.replay import Comparison, Divergence, Reversal
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.history.forks import battles_told, branch, copy_battles, set_apart
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Progress, Result, silently
from turnwright.commands.rules.editions import Settings, edition
from turnwright.common.problems import Refusal
from turnwright.events.envelope import Entry
from turnwright.events.revision import RulesChanged
from turnwright.game import InMemoryGame, in_memory, reading
from turnwright.history import History
from turnwright.projections.rulebook import load_rules
from turnwright.projections.settings import lost_entries
from turnwright.reports.model import Block, Bullets, Document, Facts, Item, Paragraph, Section

if TYPE_CHECKING:
    from turnwright.store import Store


class ComparisonView(TypedDict):
    first_difference: Divergence | None
    failed: list[Reversal]
    allowed: list[Reversal]


_Start = TypedDict("_Start", {"from": int})


class Replay(_Start, ComparisonView):
    game: str
    identical: bool
    differences: list[Difference]
    into: str | None
    battles: list[str]


@query(Permission.GM)
def replay(
    grant: Grant,
    game: str,
    start: str | None = None,
    settings: Settings = (),
    rules: str | Source | None = None,
    progress: Progress = silently,
) -> Result[Replay]:
    return _replay(grant.store, game, start, settings, rules, None, progress)


@command(Permission.STORE_OWNER, atomic=False)
def replay_into(
    grant: Grant,
    game: str,
    into: str,
    start: str | None = None,
    settings: Settings = (),
    rules: str | Source | None = None,
    progress: Progress = silently,
) -> Result[Replay]:
    """Keep the replay as a new game."""
    return _replay(grant.store, game, start, settings, rules, into, progress)


def _replay(
    store: "Store",
    game: str,
    start: str | None,
    settings: Settings,
    rules: str | Source | None,
    into: str | None,
    progress: Progress,
) -> Result[Replay]:
    with reading(store, game) as history:
        base = history.junction(start)
        if not history.stands(base):
            raise Refusal(f"event {base} has been undone by a rewind; `fork` can make a game of it")
        suppositions = []
        if settings or rules:
            trial = in_memory(history, base)
            supposed = _supposition(history, trial, settings, rules)
            trial.play(supposed)  # if it is refused, there is nothing to replay
            suppositions.append(Correction(supposed, base + 1))
        again = play_again(history, base, suppositions, watching(history, base, progress))
        comparison = again.comparison
        differences = power_differences(history.context(), again.context, history.system.presenter)
    battles = [] if into is None else _keep(store, history, base, comparison, into, progress)
    identical = comparison.first is None and not differences
    blocks: list[Block] = [
        Paragraph(
            "The replay is identical to the record." if identical else "The replay differs from the record."
        ),
        *comparison_blocks(comparison),
        Section("The effect today", list(difference_blocks(differences, "Recorded", "Replayed"))),
        Paragraph("No power ends up any different." if not identical and not differences else ""),
        Paragraph(f"The replay is now the game {into}." if into else ""),
        Paragraph(battles_told(battles)),
    ]
    data: Replay = {
        "game": history.name,
        "from": base,
        "identical": identical,
        "differences": differences,
        "into": into,
        "battles": battles,
        **comparison_view(comparison),
    }
    return Result(data, Document(f"{history.name}, replayed from event {base}", blocks))


def _keep(
    store: "Store", replayed: History, base: int, comparison: Comparison, name: str, progress: Progress
) -> list[str]:
    """Make a game of a replay, and give the names of its battles."""
    with store.atomically() as one, reading(one, replayed.name) as now:
        history = History(now.log, replayed.head.seq)
        with one.create(name) as log:
            copy = branch(history, base, log, progress)
            comparison.record_in(copy)
            set_apart(copy, history, base)
        return copy_battles(one, history, log.name)


def watching(
    history: History, after: int, progress: Progress
) -> Callable[[Iterable[Entry]], Iterable[Entry]]:
    return lambda entries: progress(entries, history.head.seq - after, "Replaying")


def comparison_view(comparison: Comparison) -> ComparisonView:
    return {"first_difference": comparison.first, "failed": comparison.failed, "allowed": comparison.allowed}


def comparison_blocks(comparison: Comparison) -> Iterator[Block]:
    if first := comparison.first:
        title = f"The first difference: event {first.event}, in {first.turn}"
        if first.power:
            title += f", for {first.power}"
        yield Section(
            title,
            [Facts([("Recorded", first.recorded or "nothing"), ("Replayed", first.replayed or "nothing")])],
        )
    yield Section("What would have been refused", [Bullets(list(map(_reversal, comparison.failed)))])
    yield Section(
        "What would no longer have been refused", [Bullets(list(map(_reversal, comparison.allowed)))]
    )


def _reversal(reversal: Reversal) -> Item:
    line = f", line {reversal.line}" if reversal.line else ""
    return Item(f"{reversal.turn}, {reversal.power or 'the GM'}{line}: {reversal.text}", reversal.message)


def _supposition(
    history: History, game: InMemoryGame, settings: Settings, rules: str | Source | None
) -> RulesChanged:
    if rules is None:
        return RulesChanged(tuple(settings))
    other, world = edition(rules), game.context.world
    if other.system is not history.system:
        raise Refusal(
            f"{history.name} is a game of {history.system.name}, and that rulebook is for {other.system.name}"
        )
    if world.roster and (lost := lost_entries(world.rulebook, other.text)):
        raise Refusal(
            f"that rulebook lacks {lost[0]}, which may be in use by then; replay from the beginning"
        )
    load_rules(game.context.rulebook, other.text, {}).check_follows(game.context.rules, bool(world.roster))
    return RulesChanged((*other.settings, *settings), other.text, other.edited)
