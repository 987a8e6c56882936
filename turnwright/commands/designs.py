"""Designing units for a power in a game."""

from typing import TYPE_CHECKING

from turnwright.commands.answer import Answer, power_named, said
from turnwright.common.problems import Refusal
from turnwright.game import reading
from turnwright.history import History
from turnwright.reports.designer import Designer

if TYPE_CHECKING:
    from turnwright.store import Store


def menus(store: "Store", game: str) -> Answer:
    with reading(store, game) as history:
        designer, board = designer_of(history), history.table()
    return Answer({"menus": list(designer.menus(board)), "order": designer.wording}, said())


def quote(store: "Store", game: str, power: str, design: str) -> Answer:
    with reading(store, game) as history:
        designer, board = designer_of(history), history.table()
    return Answer(*designer.quote(design, board[power_named(power, board)], board))


def designer_of(history: History) -> Designer:
    if history.system.designer is None:
        raise Refusal(f"{history.name} has no designs to price")
    return history.system.designer
