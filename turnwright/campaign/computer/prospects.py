"""Where a draft of orders would leave a power, some turns from now."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from turnwright.campaign.computer.drafts import outlook_in, play
from turnwright.campaign.computer.rivals import total_strength
from turnwright.campaign.deals.state import DealState, breaches_of, deals_of
from turnwright.campaign.map.state import holdings_of
from turnwright.events.game import TurnOpened
from turnwright.events.orders import Warned
from turnwright.processors.context import AnyContext
from turnwright.projections.state import Power

TURNS_PLAYED = 4  # after the open one, and as many again to see the trend
_TRENDS_ADDED = 2  # how many times over the trend is carried on, in place of playing more turns
_TURNS_OF_DEBT = 60  # for which a payment without end is counted

Figures = dict[str, float]
Position = dict[str, Figures]  # under `score`, `stocks`, `land`, `forces` and `troubles`


def position_of(power: str, view: AnyContext) -> Position:
    own, hooks = view[power], view.engine.hooks
    score = hooks.score(own, view)
    aims = {path: value for path, value in own.figures.items() if path.partition(".")[0] in hooks.aims}
    return {
        "score": {path: float(value) for path, value in (aims if score is None else {"": score}).items()},
        "stocks": {name: float(value) for name, value in own.group("stock").items()},
        "land": {"": len(holdings_of(view.world, power))},
        "forces": {"": total_strength(own, view)},
        "troubles": {"": sum(each.times for each in breaches_of(own).values() if each.by == power)},
    }


def turns_left(view: AnyContext) -> int | None:
    """After the open one. None if the game has no last turn."""
    last = view.engine.hooks.last_turn(view)
    return max(0, view.calendar.ordinal(last) - view.calendar.ordinal(view.turn)) if last else None


@dataclass
class Forecaster:
    """Plays on with no more orders. Many drafts come to the same thing, which is played only once."""

    turns_left: int | None
    _known: dict[bytes, Position] = field(default_factory=dict)

    def prospects(self, power: str, view: AnyContext, broken_deal: str = "") -> Position:
        """`view` is the power's own after its orders, and is used up. A `broken_deal` ends with this turn."""
        play(outlook_in(view).after_orders(view), view)
        _open_next(view)
        deals_of(view[power]).pop(broken_deal, None)
        key = msgspec.json.encode([view[power], list(holdings_of(view.world, power))])
        if key not in self._known:
            self._known[key] = self._played_on(power, view)
        return self._known[key]

    def _played_on(self, power: str, view: AnyContext) -> Position:
        left = TURNS_PLAYED * (2 + _TRENDS_ADDED) if self.turns_left is None else self.turns_left
        positions, warnings = [], 0
        for _ in range(2):
            for _ in range(min(left, TURNS_PLAYED)):
                events = play(outlook_in(view).idle_turn(view), view)
                warnings += sum(isinstance(each, Warned) and each.for_gm for each in events)
                _open_next(view)
                left -= 1
            positions.append(position_of(power, view))
        earlier, later = positions
        # What the rules leave the GM to punish, such as an overload, counts as a breach does.
        later["troubles"][""] += warnings / TURNS_PLAYED
        trends = min(_TRENDS_ADDED, left / TURNS_PLAYED)
        for group in ("score", "stocks"):
            for name, value in later[group].items():
                later[group][name] = value + trends * (value - earlier[group].get(name, 0))
        for stock, amount in self._debts(view[power]).items():
            later["stocks"][stock] = later["stocks"].get(stock, 0) - amount
        return later

    def _debts(self, power: Power) -> Figures:
        """What it has still to pay before the game ends."""
        debts: Figures = defaultdict(float)
        for deal_state in (each for each in deals_of(power).values() if each.struck):
            last = max(_last_ages(deal_state, power.name), default=0)
            if self.turns_left is not None:
                last = min(last, self.turns_left + deal_state.paid)
            for stock, amount in deal_state.owed(power.name, last).items():
                debts[stock] += float(amount)
        return debts


def _last_ages(deal_state: DealState, payer: str) -> Iterator[int]:
    for payment in deal_state.deal.payments(payer, deal_state.terms):
        endless = max(payment.after, deal_state.paid) + _TURNS_OF_DEBT
        yield endless if payment.last is None else payment.last


def _open_next(view: AnyContext) -> None:
    play([TurnOpened(view.calendar.add(view.turn, 1), "")], view)
