"""How the orders that a rulebook defines read and change a power's figures."""

from decimal import Decimal

from turnwright.campaign.custom_orders.rules import OrdersRulebook
from turnwright.common import limits
from turnwright.events.base import Step
from turnwright.formulas import Reference
from turnwright.processors.accounts import change_to
from turnwright.processors.context import AnyContext, Events
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


class Figures:
    """This serves a game that has only stocks and ratings. One whose rulebook allows more overrides it."""

    def value(self, power: Power, path: str, view: AnyView) -> Decimal:
        """A figure as a formula takes it: a rating has its modifiers."""
        group, _, name = path.partition(".")
        return power.rating(name) if group == "ratings" else power[path]

    def posted(self, name: str, path: str, view: AnyView) -> Decimal:
        """A public figure of another power, as everyone knew it when the turn opened."""
        raise NotImplementedError

    def answer(self, reference: Reference, power: Power, place: str, view: AnyView) -> Decimal:
        """What a function such as `PLACES()` gives."""
        raise NotImplementedError

    def spendable(self, power: Power, path: str, view: AnyView) -> Decimal:
        return power[path]

    def add(
        self, power: Power, path: str, by: Decimal, memo: str, context: AnyContext, *working: Step
    ) -> Events:
        most = Decimal(limits.AMOUNT)
        after = max(-most, min(power[path] + by, most))
        return change_to(power, path, after, memo, *working)

    def hold(self, power: Power, path: str, context: AnyContext) -> Events:
        """Bring a figure back within its limits, once every change to it has been made."""
        if path.startswith("ratings.") and power[path] < 0:
            yield from change_to(power, path, 0, "A rating cannot go below 0")

    def grant(self, power: Power, trait: str, context: AnyContext) -> Events:
        raise NotImplementedError

    def add_items(
        self, power: Power, item: str, count: int, place: str, memo: str, context: AnyContext
    ) -> Events:
        """Give as many as there is room for, or with a count below 0 take as many as there are."""
        raise NotImplementedError


PLAIN = Figures()


def rules_of(view: AnyView) -> OrdersRulebook:
    rules = view.rules
    assert isinstance(rules, OrdersRulebook)
    return rules


def known_path(name: str, view: AnyView) -> str:
    """The path of a figure that the rulebook names, and which was therefore checked when that was read."""
    path = rules_of(view).path_of(name)
    assert path
    return path
