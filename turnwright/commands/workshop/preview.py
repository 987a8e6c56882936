"""Trying a GM's own rules on a sample nation, in memory."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TypedDict

from turnwright.campaign.ending.events import GameEnded, PowerEliminated
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.games.setup import admit
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result
from turnwright.commands.rules.editions import Settings, edition
from turnwright.commands.workshop.amend import enact
from turnwright.common import limits
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, heading
from turnwright.events.base import Event, audience_of
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged, Verdict, Warned
from turnwright.game import InMemoryGame, in_memory, reading
from turnwright.reports.model import Bullets, Document, Item, Section, Table


class TurnOutlook(Frozen):
    """The nation after a turn, or with no turn as it begins. Its figures are by their paths."""

    turn: Turn | None
    figures: dict[str, Decimal]
    news: Sequence[str] = ()
    warnings: Sequence[str] = ()
    faults: Sequence[str] = ()  # the formulas that had no value


class Outlook(TypedDict):
    power: str
    turns: list[TurnOutlook]
    faults: list[str]  # why these figures are not those that the rules were meant to give


@query(Permission.GAME_CREATOR)
def preview(
    grant: Grant,
    rules: str | Source,
    sheet: Source | None = None,
    orders: Source | None = None,
    turns: int = 10,
    seed: str = "preview",
    settings: Settings = (),
) -> Result[Outlook]:
    """The orders are given every turn. With no sheet, the nation and its orders are the rulebook's sample."""
    chosen = edition(rules)
    if chosen.system.combat:
        raise Refusal(f"{chosen.system.name} is a system of battles, which `odds` tries out")
    game = chosen.in_memory(settings)
    game.open_first_turn(seed)
    if sheet is None:
        if chosen.system.tools.workshop is None:
            raise Refusal(f"{chosen.system.name} has no sample nation, so give a sheet")
        sample = chosen.system.tools.workshop.sample(game.context)
        sheet, orders = (
            Source("the sample sheet", sample.sheet),
            orders or Source("the sample orders", sample.orders),
        )
    return _looking_ahead(game, admit(game, sheet), orders, turns)


@query(Permission.GM)
def preview_in_game(
    grant: Grant,
    game: str,
    power: str,
    rules: Source,
    orders: Source | None = None,
    turns: int = 10,
    seed: str = "preview",
) -> Result[Outlook]:
    """A real power's future if the rules were amended, on dice that are thrown away."""
    with reading(grant.store, game) as history:
        trial = in_memory(history)
    if turns * len(trial.context.state.powers) > limits.TURNS:
        raise Refusal(
            f"a preview plays at most {limits.TURNS:,} turns, counting each power's", code="over_limit"
        )
    trial.context.state.gm.kept_seeds.clear()
    trial.open_first_turn(f"thrown away: {seed}")
    enact(trial, rules, "")
    return _looking_ahead(trial, power_named(power, trial.context), orders, turns)


def _looking_ahead(game: InMemoryGame, power: str, orders: Source | None, turns: int) -> Result[Outlook]:
    if not 1 <= turns <= limits.PREVIEW_TURNS:
        raise Refusal(f"a preview runs from 1 to {limits.PREVIEW_TURNS} turns", code="over_limit")
    moments, verdicts = [TurnOutlook(None, _figures(game, power))], defaultdict[str, list[Verdict]](list)
    for _ in range(turns):
        turn, events = game.context.turn, _played(game, power, orders)
        moments.append(_outlook(game, power, turn, events))
        for event in events:
            if isinstance(event, OrderJudged) and event.power == power and event.cause:
                verdicts[event.cause.text].append(event.verdict)
        if game.context.world.ended or not game.context.world.roster[power]:
            break
    faults = [*dict.fromkeys(fault for each in moments for fault in each.faults), *_never_run(verdicts)]
    title = f"{power}: the next {counted(len(moments) - 1, game.context.calendar.noun)}"
    subtitle = f"Under {game.context.rules.title}, on one throw of the dice"
    broken = Section("The preview is broken", [Bullets([Item(fault, tone="warning") for fault in faults])])
    data: Outlook = {"power": power, "turns": moments, "faults": faults}
    return Result(data, Document(title, [broken, *_blocks(moments)], subtitle))


def _never_run(verdicts: Mapping[str, list[Verdict]]) -> Iterator[str]:
    """An order may be too dear in some turns. One that is refused in all of them tries nothing."""
    for text, judged in verdicts.items():
        if all(each.status == "refused" for each in judged):
            yield f"the order `{text}` is refused every time: {judged[0].message}"


def _played(game: InMemoryGame, power: str, orders: Source | None) -> list[Event]:
    turn = game.context.turn
    if orders and orders.text.strip():
        with orders.blamed():
            game.play(OrdersSubmitted(power, turn, orders.text))
    return game.run_turn()


def _outlook(game: InMemoryGame, power: str, turn: Turn, events: list[Event]) -> TurnOutlook:
    workshop = game.system.tools.workshop
    faults = list(workshop.failures(power, events, game.context)) if workshop else []
    own = [event for event in events if event.audience == audience_of(power)]
    ends = [event.tell() for event in events if isinstance(event, GameEnded | PowerEliminated)]
    return TurnOutlook(turn, _figures(game, power), [*_news(own), *ends], list(_warnings(own)), faults)


def _figures(game: InMemoryGame, power: str) -> dict[str, Decimal]:
    groups = game.system.presenter.world_page(game.context, None)[0]["powers"][power]
    return {f"{group}.{name}": value for group, figures in groups.items() for name, value in figures.items()}


def _news(events: list[Event]) -> Iterator[str]:
    for event in events:
        tried = isinstance(event, OrderJudged) and event.verdict.status != "skipped"
        unbidden = event.cause is not None and event.cause.kind == "phase" and not event.routine
        if tried or unbidden:
            yield event.tell()


def _warnings(events: list[Event]) -> Iterator[str]:
    """The warnings that the turn's phases gave. Those about an order are shown with its result."""
    return (e.message for e in events if isinstance(e, Warned) and e.cause and e.cause.kind == "phase")


def _blocks(moments: list[TurnOutlook]) -> Iterator[Table | Section]:
    paths = list(moments[-1].figures)
    stocks = [path for path in paths if path.startswith("stock.")]
    for group in (stocks, [path for path in paths if path not in stocks]):
        rows = [
            [m.turn or "Start", *(figure(m.figures.get(path, 0)) for path in group)] for m in moments if group
        ]
        yield Table(["After", *map(heading, group)], rows, numeric=range(1, len(group) + 1))
    items = [
        Item(m.turn, "\n".join([*m.warnings, *m.news]), "warning" if m.warnings else "plain")
        for m in moments
        if m.turn and (m.news or m.warnings)
    ]
    yield Section("What happened", [Bullets(items)])
