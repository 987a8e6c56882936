"""Orders in the making, tried on a copy of what one power knows."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal

from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.events.base import Event
from turnwright.orders.forms import Form, expand
from turnwright.orders.grammar import Order
from turnwright.processors.context import AnyContext, Outlook
from turnwright.processors.reading import OrderLine
from turnwright.projections.state import Power


class Move(Frozen):
    """An order, with the words for each argument of the form that it is written in."""

    order: Order
    form: Form
    texts: Mapping[str, str]

    def line(self, power: Power, view: AnyContext) -> str | None:
        """Names are quoted if the line would otherwise be read as something else, or not at all."""
        quoted = {field: text if text.isdecimal() else f'"{text}"' for field, text in self.texts.items()}
        for line in (self.form.fill(self.texts), self.form.fill(quoted)):
            with suppress(Refusal):
                if OrderLine(line, power, view).read()[0].order == self.order:
                    return line
        return None


class Step(Frozen):
    move: Move
    paid: Mapping[str, Decimal]  # by stock
    before: AnyContext


class Draft(Frozen):
    """The open turn, stopped after the orders so far. Another order gives a new draft."""

    power: str
    view: AnyContext
    steps: tuple[Step, ...] = ()

    @classmethod
    def blank(cls, power: str, view: AnyContext) -> "Draft":
        opened = view.copy()
        play(outlook_in(view).through_orders(opened), opened)
        return cls(power, opened)

    @property
    def own(self) -> Power:
        return self.view[self.power]

    def allows(self, move: Move) -> bool:
        """An order is refused before its first event or not at all, so this changes nothing."""
        try:
            next(self.view.orders.carry_out(move.order, self.view), None)
        except Refusal:
            return False
        return True

    def after(self, move: Move) -> "Draft | None":
        """None if the order would be refused."""
        if not self.allows(move):
            return None
        view = self.view.copy()
        play(view.orders.carry_out(move.order, view), view)
        left = view[self.power].group("stock")
        paid = {
            stock: had - left[stock] for stock, had in self.own.group("stock").items() if had > left[stock]
        }
        return Draft(self.power, view, (*self.steps, Step(move, paid, self.view)))

    def ordering(self, kind: type[Order], **texts: str) -> "Draft | None":
        """As `after`, for the order that has just these arguments."""
        forms = reversed(expand(kind.forms[0]))  # the barest first
        form = next(each for each in forms if {argument.field for argument in each.arguments} == set(texts))
        grammar = self.view.orders.grammar
        found: dict[str, object] = {"power": self.power}
        try:
            for argument in (form.arguments[index] for index in grammar.reading_order(form)):
                read = grammar.argument_types[argument.type].read
                found[argument.field] = read(texts[argument.field], self.view, found)
        except Refusal:
            return None
        return self.after(Move(kind(**found), form, texts))


def outlook_in(view: AnyContext) -> Outlook:
    assert view.engine.outlook, "only a campaign has computer players"
    return view.engine.outlook


def play(events: Iterable[Event], view: AnyContext) -> list[Event]:
    return list(view.apply(events))


def with_made_up_dice(view: AnyContext, number: int) -> AnyContext:
    """A copy in which dice are thrown, and not averaged. They have nothing to do with the game's."""
    copy = view.copy()
    copy.state.gm.seed = f"{number} {view.turn}".encode().hex()
    return copy
