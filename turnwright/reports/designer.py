"""What a system supplies so that its players can design units from menus."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from turnwright.common.frozen import Frozen
from turnwright.orders.forms import expand
from turnwright.orders.grammar import Order
from turnwright.reports.model import Document


class Menu(Frozen):
    """One choice in a design. A design is the chosen wordings that are not empty, with commas between."""

    label: str
    options: dict[str, str]  # each wording, and how it is shown
    note: str = ""


@dataclass(frozen=True)
class Designer:
    menus: Callable[[Any], Iterable[Menu]]  # of the board; the first is what the design starts from
    quote: Callable[[str, Any, Any], tuple[dict[str, Any], Document]]  # of a design, a power and the board
    order: type[Order]  # that adopts a design. Its blanks are the name and then the design.

    @property
    def wording(self) -> str:
        """That order, with `{name}` and `{design}` in it."""
        form = expand(self.order.forms[0])[0]
        name, design = form.blanks
        return form.fill({name.field: "{name}", design.field: "{design}"})
