"""Designing units for a power in a game."""

from decimal import Decimal
from typing import TypedDict, cast

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result, untitled
from turnwright.common.problems import Refusal
from turnwright.game import reading
from turnwright.history import History
from turnwright.reports.designer import AnyDesigner, Menu


class Menus(TypedDict):
    menus: list[Menu]
    order: str


class Quote(TypedDict):
    """The price of a design. Each game system adds fields of its own."""

    cost: Decimal


@query(Permission.OWN_POWER)
def menus(grant: Grant, game: str, power: str) -> Result[Menus]:
    with reading(grant.store, game) as history:
        designer, view = designer_of(history), history.context()
    return Result({"menus": list(designer.menus(view)), "order": designer.wording}, untitled())


@query(Permission.OWN_POWER)
def quote(grant: Grant, game: str, power: str, design: str) -> Result[Quote]:
    with reading(grant.store, game) as history:
        designer, view = designer_of(history), history.context()
    data, document = designer.quote(design, view[power_named(power, view)], view)
    return Result(cast(Quote, data), document)


def designer_of(history: History) -> AnyDesigner:
    if history.system.tools.designer is None:
        raise Refusal(f"{history.name} has no designs to price")
    return history.system.tools.designer
