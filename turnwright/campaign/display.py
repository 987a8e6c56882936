"""What a mechanic adds to `show`, to the reports and to the template."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, auto
from typing import Any, Generic, TypeVar

from turnwright.campaign.phases import P_contra
from turnwright.common.frozen import Frozen
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Block, Item

V_contra = TypeVar("V_contra", bound=AnyView, contravariant=True)

ShowFields = Mapping[str, Any]


class Position(IntEnum):
    """Where a mechanic's sections stand in a report. Those at one position follow the list of mechanics."""

    PROJECTS = auto()
    HOLDINGS = auto()
    LAND = auto()
    RELATIONS = auto()
    REFERENCE = auto()
    COMMITMENTS = auto()
    WAITING = auto()


def _no_fields(*_: object) -> ShowFields:
    return {}


def _nothing(*_: object) -> tuple[()]:
    return ()


class Display(Frozen, Generic[P_contra, V_contra], kw_only=True):
    """A mechanic's fields in `show` and its sections in the reports. Each has an empty default.

    `power_fields` and `world_fields` may hold only recorded state, since `explain` traces them to events.
    """

    position: Position = Position.HOLDINGS

    power_fields: Callable[[P_contra, V_contra], ShowFields] = _no_fields
    power_sections: Callable[[P_contra, V_contra], Iterable[Block]] = _nothing
    world_fields: Callable[[V_contra], ShowFields] = _no_fields
    world_sections: Callable[[V_contra], Iterable[Block]] = _nothing
    hints: Callable[[P_contra, V_contra], Iterable[str]] = _nothing  # comments in the template

    # These override fields of the same name above: the first in `show`, which may add forecasts, and the
    # other two in `diff`.
    forecast_fields: Callable[[P_contra, V_contra], ShowFields] = _no_fields
    compared_fields: Callable[[P_contra, V_contra], ShowFields] = _no_fields
    compared_world_fields: Callable[[V_contra], ShowFields] = _no_fields

    # Given a power and the name of another: what the first sees on the second's page, even with closed books.
    rival_fields: Callable[[P_contra, str], ShowFields] = _no_fields
    rival_sections: Callable[[P_contra, str], Iterable[Block]] = _nothing

    report_sections: Callable[[P_contra, V_contra], Iterable[Block]] = _nothing  # only in a power's report
    check_sections: Callable[[P_contra, V_contra], Iterable[Block]] = _nothing  # under a check of orders
    gm_sections: Callable[[V_contra], Iterable[Block]] | None = None  # in place of `world_sections`
    # In the bulletin, in place of `world_sections`. It is given the game before the turn, and after.
    bulletin_sections: Callable[[V_contra, V_contra], Iterable[Block]] | None = None
    to_judge: Callable[[P_contra, V_contra], Iterable[Item]] = _nothing  # in the GM's summary


AnyDisplay = Display[Power, AnyView]
