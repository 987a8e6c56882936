"""What the orders that a rulebook defines may come to, by their dice and on their targets."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

import msgspec
from msgspec.structs import replace

from turnwright.campaign.computer.drafts import Draft, outlook_in, play, with_made_up_dice
from turnwright.campaign.computer.rivals import Rival
from turnwright.campaign.custom_orders.state import Attempts
from turnwright.campaign.deals.state import PowerDeals
from turnwright.campaign.intelligence.events import FiguresLearnt
from turnwright.campaign.intelligence.state import Intelligence
from turnwright.campaign.map.state import Frontier, holdings_of
from turnwright.campaign.projects.state import Projects
from turnwright.campaign.standing_orders.state import StandingOrders
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import exact, total
from turnwright.processors.context import AnyContext
from turnwright.projections.state import Power

_THROWS = 8
_NEWS_AFTER = 4  # turns, after which a figure is worth finding out again


class Outcome(Frozen):
    """The average of those throws of the dice that differ only in figures."""

    chance: float
    view: AnyContext  # the power's own, with its orders settled
    targets: Mapping[str, tuple[AnyContext, AnyContext]]  # each one's supposed view, before and after
    news: float  # the chance that it learns something that it did not know


def outcomes(draft: Draft, rivals: Mapping[str, Rival]) -> Iterator[Outcome]:
    if not (waiting := Attempts.of(draft.own).waiting):
        yield Outcome(1, draft.view.copy(), {}, 0)
        return
    supposed = draft.view.copy()
    targets = list(dict.fromkeys(each.target for each in waiting if each.target in rivals))
    supposed.state.powers |= {name: _supposed(rivals[name], draft) for name in targets}
    alike: dict[bytes, list[tuple[AnyContext, bool]]] = {}
    for number in range(_THROWS):
        view = with_made_up_dice(supposed, number)
        events = play(outlook_in(view).custom_orders(view), view)
        is_news = any(_is_news(each, draft) for each in events if isinstance(each, FiguresLearnt))
        own_land = list(holdings_of(view.world, draft.power))
        apart_from_figures = msgspec.json.encode(
            [replace(view[draft.power].published(), figures={}), own_land]
        )
        alike.setdefault(apart_from_figures, []).append((view, is_news))
    for throws in alike.values():
        view = _average([each for each, _ in throws])
        changes = {name: (supposed.copy(seen_by=name), view.copy(seen_by=name)) for name in targets}
        own = view.copy(seen_by=draft.power)
        Intelligence.of(own[draft.power]).known.clear()  # so that outcomes which are otherwise alike match
        yield Outcome(len(throws) / _THROWS, own, changes, sum(news for _, news in throws) / len(throws))


def _supposed(rival: Rival, draft: Draft) -> Power:
    """In all that is not known of it, a rival is taken to be like the power itself before its orders."""
    like = (draft.steps[0].before if draft.steps else draft.view).copy()[draft.power]
    intentions = {part.key: part() for part in (Attempts, PowerDeals, Projects, StandingOrders, Frontier)}
    return replace(like, name=rival.name, figures={**like.figures, **rival.figures}, **intentions)


def _is_news(learnt: FiguresLearnt, draft: Draft) -> bool:
    known, calendar = Intelligence.of(draft.own).known.get(learnt.about, {}), draft.view.calendar
    oldest = calendar.ordinal(draft.view.turn) - _NEWS_AFTER
    return any(name not in known or calendar.ordinal(known[name].turn) < oldest for name in learnt.findings)


def _average(views: Sequence[AnyContext]) -> AnyContext:
    """The first of them, with every figure changed to the mean of all."""
    for name, power in views[0].state.powers.items():
        for path in power.figures:
            mean: Decimal = total(each[name][path] for each in views) / len(views)
            power.figures[path] = exact(round(mean, 2))
    return views[0]
