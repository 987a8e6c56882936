"""What a system supplies so that its players can design units from menus."""

from collections.abc import Callable, Iterable
from typing import Any, Generic

from turnwright.common.frozen import Frozen
from turnwright.orders.forms import expand
from turnwright.orders.grammar import Order
from turnwright.projections.rulebook import R, Rulebook
from turnwright.projections.state import P, Power, W, World
from turnwright.projections.view import GameView
from turnwright.reports.model import Document

Quote = tuple[dict[str, Any], Document]  # for programs, and for people


class Menu(Frozen):
    """One choice in a design. A design is the chosen wordings that are not empty, with commas between."""

    label: str
    options: dict[str, str]  # each wording, and how it is shown
    note: str = ""


class Designer(Frozen, Generic[W, P, R]):
    menus: Callable[[GameView[W, P, R]], Iterable[Menu]]  # the first is what the design starts from
    quote: Callable[[str, P, GameView[W, P, R]], Quote]  # of a design, as this power would build it
    order: type[Order]  # the order that adopts a design, whose arguments are the name and then the design

    @property
    def wording(self) -> str:
        """That order, with `{name}` and `{design}` in it."""
        form = expand(self.order.forms[0])[0]
        name, design = form.arguments
        return form.fill({name.field: "{name}", design.field: "{design}"})


AnyDesigner = Designer[World, Power, Rulebook]
