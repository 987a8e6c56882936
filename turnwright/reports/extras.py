"""What a game system adds to the reports that all campaigns share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from turnwright.common.calendar import Turn
from turnwright.reports.model import Block


@dataclass(frozen=True)
class Extras:
    """Each function is given a power and the board, or the board alone."""

    details: Callable[[Any, Any], Mapping[str, Any]]  # fields of `show` for a power
    sections: Callable[[Any, Any], Iterable[Block]]
    world_details: Callable[[Any], Mapping[str, Any]]
    world_sections: Callable[[Any], Iterable[Block]]
    forecast: Callable[[Any, Any], Mapping[str, Turn]]  # when each project is due
    hints: Callable[[Any, Any], Iterable[str]]  # for the template
