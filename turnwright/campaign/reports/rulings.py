"""What the GM has said to a power, and has ruled for it."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import groupby

from turnwright.campaign.actions.events import ActionAnswered, AnswerGiven
from turnwright.campaign.settlement.events import MendSettled
from turnwright.common.wording import goods
from turnwright.events.base import Event
from turnwright.events.figures import Changed
from turnwright.events.game import Told
from turnwright.events.rulings import HouseRuleGiven, RulingsGiven
from turnwright.reports.model import Item

AnyRuling = RulingsGiven | AnswerGiven | HouseRuleGiven | MendSettled


def from_the_gm(events: Iterable[Event], derived: Container[str]) -> Iterator[Item]:
    """The GM's words, and under each reason what was ruled for it."""
    said = (e for e in events if isinstance(e, ActionAnswered | Told) or (e.cause and e.cause.reason))
    for reason, together in groupby(said, lambda event: event.cause.reason if event.cause else ""):
        effects: Counter[str] = Counter()
        for event in together:
            if isinstance(event, ActionAnswered):
                yield _answer(event)
            elif isinstance(event, Told):
                yield Item(event.text)
            elif not (isinstance(event, Changed) and event.field in derived):
                effects[event.tell()] += 1
        if effects:
            told = (
                f"{text.removesuffix('.')} ({n} times)." if n > 1 else text for text, n in effects.items()
            )
            yield Item(reason, "\n".join(told))


def _answer(event: ActionAnswered) -> Item:
    action = event.action
    refund = f", with {goods(action.cost)} refunded" if action.cost and not event.approved else ""
    return Item(f"Action {action.id} was {event.outcome}{refund}: {action.text}", event.reply)
