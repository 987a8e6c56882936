"""The frame of the orders file that a player starts from."""

from collections.abc import Iterable

from turnwright.common.calendar import Turn
from turnwright.orders.title import title_for


def orders_file(power: str, turn: Turn, comments: Iterable[str]) -> str:
    """A title and some comments, with room to write below."""
    on_one_line = (text.replace("\n", " ") for text in comments)  # a standing action may have paragraphs
    return "\n".join([title_for(power, turn), "", *(f"# {text}".rstrip() for text in on_one_line), "", ""])
