"""One game of a playtest, and what is noted of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from turnwright.campaign.computer.drafts import Draft
from turnwright.campaign.computer.moves import options
from turnwright.campaign.computer.rivals import rivals_of
from turnwright.campaign.control.state import Control
from turnwright.campaign.custom_orders.events import AttemptMade
from turnwright.campaign.custom_orders.orders import CustomOrder
from turnwright.campaign.custom_orders.rules import custom_orders_in
from turnwright.campaign.ending.state import Ending, leaders
from turnwright.campaign.map.state import holdings_of
from turnwright.campaign.projects.events import ProjectsStarted
from turnwright.commands.playtests.plans import Plan
from turnwright.common.calendar import Turn
from turnwright.events.base import Event
from turnwright.events.orders import OrderJudged
from turnwright.processors.context import AnyContext

_CHARTED = ("stock", "ratings", "derived")
_TURNS_BETWEEN_LOOKS = 3  # at what is on offer. Few calendars have a multiple of it, so every season is seen.
_EVERY_OPTION = 1000


@dataclass
class NationRecord:
    temperament: str
    traits: list[str]
    start: str | None  # the first place that it held
    scores: list[float] = field(default_factory=list)  # after each turn. It keeps its last if it is out.
    bought: Counter[str] = field(default_factory=Counter)  # items, and orders that the rulebook defines
    wins: float = 0  # joint winners share one


@dataclass
class GameRecord:
    nations: dict[str, NationRecord]
    for_sale: list[str]
    on_offer: set[str] = field(default_factory=set)  # what some nation was seen to be able to buy
    turns: list[Turn] = field(default_factory=list)
    figures: list[dict[str, float]] = field(default_factory=list)  # means: at the start, and after each turn
    refused: list[str] = field(default_factory=list)


def play(plan: Plan, number: int) -> GameRecord:
    game = plan.set_up(number)
    context = game.context
    record = GameRecord(
        {power.name: _founded(power.name, context) for power in context.state.in_play()},
        [*context.rules.item_names, *custom_orders_in(context.rules)],
        figures=[_mean_figures(context)],
    )
    while len(record.turns) < plan.turns and not context.world.ended:
        if (len(record.turns) + number) % _TURNS_BETWEEN_LOOKS == 0:
            record.on_offer.update(_on_offer(context))
        record.turns.append(context.turn)
        _note_orders(game.run_turn(), record)
        _note_scores(context, record)
        record.figures.append(_mean_figures(context))
    winners = _winners(context)
    for name in winners:
        record.nations[name].wins = 1 / len(winners)
    return record


def _founded(power: str, context: AnyContext) -> NationRecord:
    own, places = context[power], holdings_of(context.world, power)
    traits = list(own.public_fields().get("traits", ()))
    return NationRecord(Control.of(own).temperament, traits, next(iter(places), None))


def _on_offer(context: AnyContext) -> Iterator[str]:
    for power in context.state.in_play():
        draft = Draft.blank(power.name, context.copy(seen_by=power.name))
        targets = [rival.name for rival in rivals_of(power.name, context)]
        for order in (each.smallest.order for each in options(draft, targets, _EVERY_OPTION)):
            if name := order.rule if isinstance(order, CustomOrder) else getattr(order, "design", ""):
                yield name


def _note_orders(events: Iterable[Event], record: GameRecord) -> None:
    for event in events:
        if isinstance(event, ProjectsStarted):
            record.nations[event.power].bought[event.plan.design] += len(event.ids)
        elif isinstance(event, AttemptMade):
            record.nations[event.power].bought[event.attempt.order] += 1
        elif isinstance(event, OrderJudged) and event.verdict.status == "refused":
            record.refused.append(event.tell())


def _note_scores(context: AnyContext, record: GameRecord) -> None:
    for name, nation in record.nations.items():
        if nation.scores and not context.world.roster[name]:
            nation.scores.append(nation.scores[-1])
        elif (score := context.engine.hooks.score(context[name], context)) is not None:
            nation.scores.append(float(score))


def _mean_figures(context: AnyContext) -> dict[str, float]:
    powers = context.state.in_play()
    paths = (path for power in powers for path in power.figures if path.partition(".")[0] in _CHARTED)
    return {path: sum(float(power[path]) for power in powers) / len(powers) for path in dict.fromkeys(paths)}


def _winners(context: AnyContext) -> tuple[str, ...]:
    """A game that is cut short goes to the highest score."""
    if context.world.ended:
        return Ending.of(context.world).winners
    scores = ((power.name, context.engine.hooks.score(power, context)) for power in context.state.in_play())
    return leaders({name: score for name, score in scores if score is not None})
