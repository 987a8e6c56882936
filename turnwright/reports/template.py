"""The orders file that a player starts from. It is all comments, so it passes a check as it is."""

from collections.abc import Iterable

from turnwright.common.calendar import Turn
from turnwright.common.wording import goods
from turnwright.orders.title import title_for
from turnwright.projections.board import AnyBoard
from turnwright.projections.state import Power
from turnwright.reports import deals
from turnwright.reports.extras import Extras


def template(power: Power, board: AnyBoard, extras: Extras) -> str:
    comments = [
        "Write one order a line, below. A line that begins with # is a comment.",
        "If you post a story too, put the orders in an orders block.",
        "",
        f"You hold {goods(power.group('stock')) or 'nothing'}, before income.",
        *(f"Standing, so no need to repeat it: {text}" for text in power.standing),
        *extras.hints(power, board),
        *deals.hints(power, board),
        *(f"e.g.  cancel every turn: {text}" for text in power.standing[:1]),
    ]
    return orders_file(power.name, board.turn, comments)


def orders_file(power: str, turn: Turn, comments: Iterable[str]) -> str:
    """A title and some comments, with room to write below."""
    on_one_line = (text.replace("\n", " ") for text in comments)  # a standing action may have paragraphs
    return "\n".join([title_for(power, turn), "", *(f"# {text}".rstrip() for text in on_one_line), "", ""])
