"""The orders that a rulebook defines, in a power's template and in the GM's summary."""

from collections.abc import Iterator, Sequence

from turnwright.campaign.custom_orders.events import AttemptWorkedOut
from turnwright.campaign.custom_orders.figures import rules_of
from turnwright.campaign.custom_orders.orders import rivals_of
from turnwright.campaign.custom_orders.rules import custom_orders_in
from turnwright.campaign.custom_orders.wording import pattern_of
from turnwright.campaign.display import AnyDisplay
from turnwright.campaign.map.state import holdings_of, owners_of
from turnwright.common.wording import label, listed
from turnwright.events.base import Event
from turnwright.orders.forms import expand
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Bullets, Item, Section


def _hints(power: Power, view: AnyView) -> Iterator[str]:
    if not (orders := custom_orders_in(view.rules)):
        return
    abroad = [place for place, holder in owners_of(view.world).items() if holder != power.name]
    blanks = {
        "target": next(iter(rivals_of(power.name, view)), "POWER"),
        "item": next(iter(rules_of(view).item_names), "ITEM"),
        "amount": "10",
    }
    yield from ("", "This game's own orders:")
    for order in orders.values():
        cost = listed(
            f"{each} {label(name)}" if each.text.isdecimal() else f"({each}) {label(name)}"
            for name, each in order.cost.items()
        )
        blanks["place"] = min(
            abroad if order.needs_target else holdings_of(view.world, power.name), default="PLACE"
        )
        yield f"e.g.  {expand(pattern_of(order.form))[0].fill(blanks)}  # {cost or 'free'}"


def workings(events: Sequence[Event]) -> Section:
    """For the GM alone."""
    items = [
        Item(event.tell(), "\n".join(f"{step.rule}: {step.text}" for step in event.working))
        for event in events
        if isinstance(event, AttemptWorkedOut)
    ]
    return Section("The game's own orders", [Bullets(items)])


DISPLAY = AnyDisplay(hints=_hints)
